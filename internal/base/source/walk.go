package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/lazy"
)

// A Dir is a directory that a walk has come to.
type Dir struct {
	Path    string
	Entries []fs.DirEntry
	Err     error // why it cannot be listed
}

// Holds reports whether the directory has a file with one of the names.
func (d Dir) Holds(names ...string) bool {
	return slices.ContainsFunc(d.Entries, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) && !e.IsDir() })
}

// GoFiles returns the names of the files that the go command would consider for a package without its tests.
func (d Dir) GoFiles() []string { return d.files(IsGoSource) }

// TestFiles returns the names of the files that the go command would consider for a package's tests.
func (d Dir) TestFiles() []string {
	return d.files(func(name string) bool { return strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_' })
}

func (d Dir) files(matches func(name string) bool) []string {
	var names []string
	for _, entry := range d.Entries {
		if matches(entry.Name()) && !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// IsGoSource reports whether a base name is that of a Go file which is no test, and not hidden from the go command.
func IsGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
}

// List reads a directory.
func List(tree Tree, name string) Dir {
	entries, err := tree.ReadDir(name)
	return Dir{name, entries, err}
}

// Walk visits root and the directories below it, several at a time. Each gets the state that the visit of
// its parent returned, and is entered only if that visit said so. Walk follows no link, and leaves out
// what by custom holds none of a repository's own code.
func Walk[State any](tree Tree, root string, state State, visit func(Dir, State) (State, bool)) {
	var group sync.WaitGroup
	helpers := make(chan struct{}, runtime.GOMAXPROCS(0)) // holds a token for each goroutine of group
	var enter func(name string, state State)
	enter = func(name string, state State) {
		dir := List(tree, name)
		state, descend := visit(dir, state)
		for _, entry := range dir.Entries {
			if !descend || !entry.IsDir() || isForeign(entry.Name(), func() Dir { return dir }) {
				continue
			}
			below := filepath.Join(name, entry.Name())
			select {
			case helpers <- struct{}{}:
				group.Go(func() { enter(below, state); <-helpers })
			default:
				enter(below, state)
			}
		}
	}
	enter(root, state)
	group.Wait()
}

// isForeign reports whether a directory holds none of the repository's own code.
func isForeign(name string, parent func() Dir) bool {
	return name[0] == '.' || name == "testdata" || name == "node_modules" || isVendor(name, parent) || InModuleCache(name)
}

// isVendor reports whether a directory holds copies of dependencies.
// One called vendor does only beside a go.mod or go.work; elsewhere it may be a service.
func isVendor(name string, parent func() Dir) bool {
	return name == "vendor" && parent().Holds("go.mod", "go.work")
}

// liesBelow reports whether is accepts any directory between root and a path that is relative to it.
func liesBelow(tree Tree, root, rel string, is func(name string, parent func() Dir) bool) bool {
	for dir := path.Dir(rel); dir != "."; dir = path.Dir(dir) {
		if is(path.Base(dir), func() Dir { return List(tree, filepath.Join(root, path.Dir(dir))) }) {
			return true
		}
	}
	return false
}

var moduleVersion = lazy.Regexp(`@v\d+\.\d+\.\d+[^/]*(/|$)`)

// InModuleCache reports whether a path with forward slashes leads through a downloaded module, such as lib@v1.2.3.
func InModuleCache(name string) bool {
	return strings.Contains(name, "@") && moduleVersion().MatchString(name)
}

// Foreign reports whether a path, relative to root, lies below a directory that [Walk] leaves out.
func Foreign(tree Tree, root, rel string) bool { return liesBelow(tree, root, rel, isForeign) }

// Hidden reports whether a path, relative to root, lies below a directory in which wildcards see no package.
func Hidden(tree Tree, root, rel string) bool {
	return strings.Contains("/"+path.Dir(rel), "/_") || Foreign(tree, root, rel)
}

// Dirs returns root and the directories below it that are not [Hidden], sorted.
// If enter is not nil, it must accept each of them and all between it and root.
func Dirs(tree Tree, root string, enter func(Dir) bool) []Dir {
	var mu sync.Mutex
	var dirs []Dir
	Walk(tree, root, true, func(dir Dir, isRoot bool) (bool, bool) {
		if !isRoot && (filepath.Base(dir.Path)[0] == '_' || enter != nil && !enter(dir)) {
			return false, false
		}
		mu.Lock()
		defer mu.Unlock()
		dirs = append(dirs, dir)
		return false, true
	})
	slices.SortFunc(dirs, func(a, b Dir) int { return strings.Compare(a.Path, b.Path) })
	return dirs
}

// Vendored reports whether a path, relative to root, lies in a module's or workspace's copy of its dependencies.
func Vendored(tree Tree, root, rel string) bool { return liesBelow(tree, root, rel, isVendor) }
