package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// A scope is what one run of the command would check.
type scope struct {
	dir     string
	shallow bool // the directories below are left out
}

func (s scope) patterns() []string {
	if s.shallow {
		return []string{"."}
	}
	return nil
}

func (s scope) holds(file string) bool {
	return filepath.Dir(file) == s.dir || !s.shallow && source.Inside(file, s.dir)
}

// scopes returns what is to be checked, but for the policies that the runs come upon.
// A policy is checked whole, since a value may come from any of its packages. Config is a policy that governs all, or "".
func (s *State) scopes(config string) (all []scope) {
	if config != "" {
		return []scope{{dir: resolve(filepath.Dir(config))}}
	}
	var ungoverned []scope
	for _, f := range s.folders {
		if root := policyRoot(f.path); root != "" {
			all = append(all, scope{dir: root})
		} else {
			ungoverned = append(ungoverned, scope{dir: f.path})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.documents)) {
		dir := source.OnDisk(filepath.Dir(path))
		_, inFolder := s.folderOf(path)
		switch root := policyRoot(dir); {
		case source.InModuleCache(filepath.ToSlash(dir)):
		case root != "":
			all = append(all, scope{dir: root})
		case !inFolder && filepath.Ext(path) == ".go":
			ungoverned = append(ungoverned, surroundings(dir)...)
		}
	}
	for _, inner := range ungoverned {
		if !slices.ContainsFunc(ungoverned, func(outer scope) bool { return outer != inner && !outer.shallow && source.Inside(inner.dir, outer.dir) }) {
			all = append(all, inner)
		}
	}
	return all
}

// policyRoot returns the directory of the policy that governs another, or "".
func policyRoot(dir string) string {
	file, err := policy.Find(dir)
	for _, problem := range source.Problems(err) { // two policies side by side, which their run reports
		file = problem.File
	}
	if file == "" {
		return ""
	}
	return filepath.Dir(file)
}

// surroundings returns what to check for a Go file that has neither a policy nor a folder: its module, unless that is Go's own.
// With no module it is only the file's directory, which may be the user's home.
func surroundings(dir string) []scope {
	switch module := gomod.Holding(source.Disk{}, dir); {
	case module == nil:
		return []scope{{dir, true}}
	case module.Path == "std" || module.Path == "cmd":
		return nil
	default:
		return []scope{{dir: module.Dir}}
	}
}

// mostUrgent returns the index of the innermost scope that holds a file, or else 0.
func mostUrgent(scopes []scope, file string) int {
	depth := func(s scope) int {
		if !s.holds(file) {
			return 0
		}
		return len(s.dir)
	}
	return slices.Index(scopes, slices.MaxFunc(scopes, func(a, b scope) int { return cmp.Compare(depth(a), depth(b)) }))
}
