package cachekey

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// A reach is the code that a host could analyse as somebody's own.
type reach struct {
	base string // the root of the workspace or module, wherever in it the run starts
	// policyDirs holds, for each policy in reach, at least one directory that it governs.
	policyDirs []string
	dirs       []source.Dir

	mu   sync.Mutex
	seen map[string]bool
}

// reachFrom looks through every directory whose packages the go command can name from dir: its
// module, the modules of its workspace, and those that they replace with a directory.
// What cannot be read is passed over, since the host cannot analyse it either.
func reachFrom(dir string, named []string) *reach {
	disk := source.Disk{}
	if real, err := source.Real(dir); err == nil {
		dir = real
	}
	r := &reach{base: dir, seen: map[string]bool{}}
	var modules, replaced []string
	if module := source.Nearest(dir, "go.mod"); module != "" {
		r.base, modules = module, []string{module}
	}
	if file := gomod.WorkFile(disk, dir); file != "off" {
		work := gomod.ReadWork(disk, file)
		r.base, modules, replaced = work.Dir, append(work.Use, modules...), work.Replacements()
	}
	for _, module := range modules {
		replaced = append(replaced, gomod.Read(disk, module).Replacements()...)
	}
	for _, start := range slices.Concat(modules, replaced, []string{dir}, named) {
		if start, err := source.Real(start); err == nil && !r.seen[start] {
			source.Walk(disk, start, true, r.visit)
		}
	}
	slices.Sort(r.policyDirs)
	return r
}

// visit stops at other modules.
func (r *reach) visit(dir source.Dir, start bool) (_, descend bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen[dir.Path] || dir.Holds("go.mod") && !start {
		return false, false
	}
	r.seen[dir.Path] = true
	if start || dir.Holds(policy.FileNames...) {
		r.policyDirs = append(r.policyDirs, dir.Path)
	}
	r.dirs = append(r.dirs, dir)
	return false, true
}

func (r *reach) goFiles() (files []string) {
	for _, dir := range r.dirs {
		for _, name := range dir.GoFiles() {
			files = append(files, filepath.Join(dir.Path, name))
		}
	}
	return files
}
