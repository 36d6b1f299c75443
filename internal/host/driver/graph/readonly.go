package graph

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idlint/idlint/internal/base/source"
)

// onCopies returns the workspace and the flags with which the go command completes copies in scratch, and not the
// repository's files. It adds to go.work.sum in any workspace that is not vendored, and to go.mod and go.sum under -mod=mod.
func (l *Loader) onCopies(b *build, scratch string) (workFile string, flags []string, err error) {
	copyOf := func(name, as string) error {
		content, err := source.ReadFile(l.Files, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return errors.Join(err, os.WriteFile(filepath.Join(scratch, as), content, 0o600))
	}
	if b.workFile == "off" {
		if !strings.Contains(l.Env["GOFLAGS"], "-mod=mod") || l.Env.namesFiles() {
			return b.workFile, nil, nil
		}
		err = errors.Join(copyOf(b.manifest(), "go.mod"), copyOf(filepath.Join(b.root, "go.sum"), "go.sum"))
		return b.workFile, []string{"-modfile=" + filepath.Join(scratch, "go.mod")}, err
	}
	moved := movable(l.Files, b.workFile)
	vendored, _ := source.ReadFile(l.Files, filepath.Join(b.root, "vendor", "modules.txt"))
	if moved == nil || strings.HasPrefix(string(vendored), "## workspace") {
		return b.workFile, nil, nil
	}
	workFile = filepath.Join(scratch, "go.work")
	return workFile, nil, errors.Join(os.WriteFile(workFile, moved, 0o600), copyOf(b.workFile+".sum", "go.work.sum"))
}

// movable returns a go.work with its directories absolute, or nil if it is broken, which the go command is left to explain.
func movable(files source.Tree, name string) []byte {
	content, readErr := source.ReadFile(files, name)
	work, err := modfile.ParseWork(name, content, nil)
	if readErr != nil || err != nil {
		return nil
	}
	absolute := func(dir string) string { return modfile.AutoQuote(source.Under(filepath.Dir(name), dir)) }
	for _, use := range work.Use {
		use.Syntax.Token[len(use.Syntax.Token)-1] = absolute(use.Path)
	}
	for _, replace := range work.Replace {
		if replace.New.Version == "" {
			replace.Syntax.Token[len(replace.Syntax.Token)-1] = absolute(replace.New.Path)
		}
	}
	return modfile.Format(work.Syntax)
}
