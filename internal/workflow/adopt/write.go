package adopt

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
)

type file struct {
	path string
	text []byte
}

// Write writes the baselines and then the policy, and returns their absolute paths. It overwrites nothing.
// Since the policy comes last and a file that is already right may stay, an interrupted init can be run again.
func (p *Plan) Write() ([]string, error) {
	var files []file
	for _, s := range baseline.Owners(p.Policy) {
		rows := p.baselines.Services[s.Name]
		f := file{baseline.Path(p.Policy.Root, s.Path), baseline.Format(rows, s.Path)}
		if err := f.checkFree(); err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			files = append(files, f)
		}
	}
	last := file{p.Policy.File, p.draft.render()}
	if err := last.checkFree(); err != nil {
		return nil, err
	}
	var paths []string
	for _, f := range append(files, last) {
		if err := source.Write(f.path, f.text); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", f.path, err)
		}
		paths = append(paths, f.path)
	}
	return paths, nil
}

func (f file) checkFree() error {
	text, err := source.ReadFile(source.Disk{}, f.path)
	if !source.Holds(filepath.Split(f.path)) || err == nil && bytes.Equal(text, f.text) {
		return nil
	}
	return source.ProblemIn(f.path, "this file is in the way, and init overwrites nothing; move it or delete it")
}
