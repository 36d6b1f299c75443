// Package change compares two versions of a repository by their syntax, and says which of their findings lie in the same code.
//
// Code is the same if it stayed, was edited in place, renamed, moved, extracted or inlined. That is decided in two steps.
// The declarations of the changed files are paired by name, text and likeness (pair.go), unless they are about different
// things (topic.go). Then the findings are matched one to one, within a pair or along the statements that left one
// (match.go), unless their values serve different ends (same.go, record.go) or a fix has taken the old one's place (rival.go).
// Routes and columns are also matched by what they are, whatever their code (route.go). No step compares all with all.
package change

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// A Change is the difference between two versions of a repository. Its paths are relative to the repository's root.
type Change struct {
	old, now *version
	changed  map[string]bool
	packages map[string]string // the name of each package with a changed file, by import path
	renamed  map[string]bool   // the names that the changed files of only one version declare

	isPackage   map[string]bool // the values of packages
	entityWords map[string]bool // the stems in the names of the types that were given wholly new ones
}

// A version is one side of a change: the files that differ.
type version struct {
	other   *version
	tree    source.Tree
	root    string
	whole   map[string]map[string]*piece // by directory and name, the pieces of all files; filled as they are needed
	files   map[string]*file
	pieces  []*piece            // by file and position
	byName  map[symbol]*piece   // those that code can call
	unique  map[string][]*piece // by a statement's ID, the first few pieces that have it although their twin does not
	imports map[string]string   // the import path of each directory
	counts  map[string]int      // of its statements, by ID
	follows map[string]bool     // its names that the other version may have under another

	memberCalls map[string][]*piece // of callersOfField; nil until it is needed
}

// A symbol is a declaration as a call names it. A method's name is a dot and its own, without the receiver.
type symbol struct{ importPath, name string }

// Compare reads the changed files of two versions of the repository in the directory root.
func Compare(root string, old, now source.Tree, changed []string) *Change {
	c := &Change{changed: map[string]bool{}, packages: map[string]string{}, renamed: map[string]bool{}, isPackage: map[string]bool{}}
	for _, name := range changed {
		c.changed[name] = true
	}
	c.old, c.now = c.read(root, old, changed), c.read(root, now, changed)
	c.old.other, c.now.other = c.now, c.old
	before, after := c.old.declared(), c.now.declared()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		c.renamed[name] = before[name] != after[name]
	}
	for _, v := range []*version{c.old, c.now} {
		for _, p := range v.pieces {
			c.spell(v, p)
		}
	}
	c.pair()
	c.partLookAlikes()
	c.markUnique()
	return c
}

func (c *Change) read(root string, tree source.Tree, changed []string) *version {
	v := &version{files: map[string]*file{}, byName: map[symbol]*piece{}, imports: map[string]string{}, counts: map[string]int{}}
	v.tree, v.root, v.whole = tree, root, map[string]map[string]*piece{}
	modules := map[string]*gomod.Module{}
	for _, name := range changed {
		f := readFile(tree, root, name)
		if f == nil {
			continue
		}
		v.files[name], v.pieces = f, append(v.pieces, f.pieces...)
		for _, p := range f.pieces {
			p.version = v
		}
		if f.pkg == "" {
			continue
		}
		dir := path.Dir(name)
		if v.imports[dir] == "" {
			v.imports[dir] = importPath(tree, filepath.Join(root, dir), modules)
		}
		c.packages[v.imports[dir]], c.isPackage[f.pkg] = f.pkg, true
		for _, p := range f.pieces {
			v.byName[symbol{v.imports[dir], p.calledAs()}] = p
		}
	}
	return v
}

// importPath returns that of a directory, or outside a module the directory itself. It reads each module once, into known.
func importPath(tree source.Tree, dir string, known map[string]*gomod.Module) string {
	root := source.NearestIn(tree, dir, "go.mod")
	if root == "" {
		return dir
	}
	if known[root] == nil {
		known[root] = gomod.Read(tree, root)
	}
	return known[root].ImportPath(dir)
}

// hasOnce reports whether the changed files of each version have a statement just once.
func (v *version) hasOnce(s *statement) bool {
	return v.counts[s.id()] == 1 && v.other.counts[s.id()] == 1
}

func (v *version) declared() map[string]bool {
	names := map[string]bool{}
	for _, p := range v.pieces {
		maps.Copy(names, p.declares)
	}
	return names
}

// markUnique marks the statements that a piece has and its twin lacks: those that were lost, or gained.
// One that differs only in the names of variables counts as kept, unless its very text has moved to or from another piece.
func (c *Change) markUnique() {
	keep := func(old, now *statement) { old.unique, now.unique = false, false }
	compare := func(key func(*statement) string) {
		for _, p := range c.old.pieces {
			if p.twin != nil {
				pairBy(p.uniqueStatements(), p.twin.uniqueStatements(), key, keep)
			}
		}
		c.old.indexUnique()
		c.now.indexUnique()
	}
	for _, p := range slices.Concat(c.old.pieces, c.now.pieces) {
		for _, s := range p.body() {
			s.unique = true
		}
	}
	compare((*statement).exact)
	compare(func(s *statement) string {
		if !s.telling && c.old.unique[s.id()] != nil && c.now.unique[s.id()] != nil {
			return ""
		}
		return s.shape
	})
	for _, p := range slices.Concat(c.old.pieces, c.now.pieces) {
		after := ""
		for _, s := range p.body() {
			s.after = after
			if !s.unique {
				after = s.shape
			}
		}
	}
}

func (v *version) indexUnique() {
	v.unique = map[string][]*piece{}
	for _, p := range v.pieces {
		for _, s := range p.uniqueStatements() {
			if len(v.unique[s.id()]) < maxHolders {
				v.unique[s.id()] = append(v.unique[s.id()], p)
			}
		}
	}
}

// first returns the first n items of a list, or all.
func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// pairBy joins the items of two lists that have the same key, in their order, and returns those that are left.
// The zero key joins nothing.
func pairBy[T any, K comparable](left, right []T, key func(T) K, join func(l, r T)) (leftOver, rightOver []T) {
	return pairIf(left, right, key, func(_, _ T) bool { return true }, join)
}

// pairIf is pairBy for the pairs that fit. Each item on the right tries only the first few that wait under its key.
func pairIf[T any, K comparable](left, right []T, key func(T) K, fits func(l, r T) bool, join func(l, r T)) (leftOver, rightOver []T) {
	return lists.Pair(left, right, maxHolders, key, fits, join)
}
