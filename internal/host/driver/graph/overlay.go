package graph

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// A savedOverlay is an overlay as the go command takes it. It is written when first needed, and once for all builds.
type savedOverlay struct {
	once      sync.Once
	dir, file string // a temporary directory, and in it the description that -overlay names
	err       error
}

func (s *savedOverlay) save(overlay source.Overlay, moduleCache string) error {
	s.once.Do(func() {
		if s.dir, s.err = os.MkdirTemp("", "idlint"); s.err == nil {
			s.file = filepath.Join(s.dir, "overlay.json")
			s.err = s.write(overlay, moduleCache)
		}
	})
	return s.err
}

func (s *savedOverlay) write(overlay source.Overlay, moduleCache string) error {
	replace := map[string]string{}
	for name, content := range overlay.Files() {
		if source.Inside(name, moduleCache) { // CI may keep it in the checkout, and the go command refuses to overlay it
			continue
		}
		replace[name] = ""
		if content != nil {
			replace[name] = filepath.Join(s.dir, strconv.Itoa(len(replace)))
			if err := os.WriteFile(replace[name], content, 0o600); err != nil {
				return err
			}
		}
	}
	description, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always encode
	return os.WriteFile(s.file, description, 0o600)
}

func (s *savedOverlay) remove() { _ = os.RemoveAll(s.dir) }

// fromOutside returns the workspace and the arguments that list the packages of a build whose root only an overlay has,
// such as a module that has moved since. The go command cannot run there, so a module gets a temporary go.work.
func (l *Loader) fromOutside(b *build, packages []string) (workFile string, args []string, err error) {
	for _, name := range packages {
		if strings.HasPrefix(name, "./") {
			name = filepath.Join(b.root, name)
		}
		args = append(args, name)
	}
	if b.workFile != "off" {
		return b.workFile, args, nil
	}
	work, err := os.CreateTemp(l.saved.dir, "*.work")
	if err != nil {
		return "", nil, err
	}
	_, err = fmt.Fprintf(work, "go %s\nuse %q\n", cmp.Or(gomod.Read(l.Files, b.root).Go, "1.18"), b.root)
	return work.Name(), args, errors.Join(err, work.Close())
}
