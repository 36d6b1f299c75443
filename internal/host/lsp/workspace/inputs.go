package workspace

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// Inputs say which changes of the disk can matter.
type Inputs struct {
	Dirs map[string]bool // those whose entries do

	files      map[string]bool // that were read, or looked for
	extensions map[string]bool // of those
	policies   []*policy.Policy
	unknown    bool // a policy does not load, so what it reads is not known
}

// Matters reports whether a file of one of the directories is one that a check could read, and not a log or an editor's backup.
// A new one may be matched by the pattern that led to another with its extension.
func (in *Inputs) Matters(path string, isNew bool) bool {
	name := filepath.Base(path)
	if isGo(name) {
		return source.IsGoSource(name)
	}
	return in.unknown || in.files[path] || isNew && in.extensions[filepath.Ext(name)] || analyzers.MayBeSpec(name) || slices.Contains(manifests, name) ||
		name == baseline.FileName || name == ".gitignore" ||
		slices.ContainsFunc(in.policies, func(pol *policy.Policy) bool { return analyzers.WantsFile(pol, source.Relative(pol.Root, path)) })
}

// Inputs returns those of the last analysis, unless only unsaved texts have changed since it last did.
func (c *Checker) Inputs() (_ *Inputs, changed bool) {
	if c.told == c.view.disk {
		return nil, false
	}
	c.told = c.view.disk
	in := &Inputs{Dirs: map[string]bool{}, files: map[string]bool{}, extensions: map[string]bool{}}
	for s, last := range c.checks {
		in.addScope(s)
		for path := range last.marks {
			in.addFile(path)
		}
		if last.policy == nil {
			in.unknown = true
			continue
		}
		in.policies = append(in.policies, last.policy)
		for _, path := range last.policy.Inputs {
			in.addFile(path)
		}
		for path := range c.memories[s].Read() { // as of a module that replaces a dependency, or a template with a name of its own
			if filepath.Ext(path) != "" {
				in.addFile(path)
			}
		}
	}
	delete(in.extensions, "")
	return in, true
}

func (in *Inputs) addScope(s scope) {
	var mu sync.Mutex
	source.Walk(source.Disk{}, s.dir, s, func(dir source.Dir, s scope) (scope, bool) {
		mu.Lock()
		defer mu.Unlock()
		in.Dirs[dir.Path] = true
		return s, !s.shallow
	})
	// A policy or a go.work may come to lie in any directory up to the root of the checkout.
	top := source.Nearest(s.dir, ".git")
	for dir := s.dir; top != "" && len(dir) > len(top); {
		dir = filepath.Dir(dir)
		in.Dirs[dir] = true
	}
}

func (in *Inputs) addFile(path string) {
	in.Dirs[filepath.Dir(path)], in.files[path], in.extensions[filepath.Ext(path)] = true, true, true
}
