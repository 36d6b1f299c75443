// Package program type-checks a repository whole: with its tests, its generated code and every build.
// The driver leaves out what it can to be fast, but a rewrite must see each use and break none.
//
// Nothing is compiled. go/packages finds the dependencies, whose declarations are checked once, and
// each package is checked against the declarations of its imports. So two packages never share their
// view of a third with certainty, and an object is known by its position rather than its identity.
package program

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver/graph"
)

// A Program is the Go code below one directory. It is not safe for concurrent use.
type Program struct {
	Root string
	Fset *token.FileSet

	tree    source.Tree
	env     graph.Env
	tags    []string
	builds  []graph.Build
	dirs    view
	modules map[string]*module        // by directory
	units   map[string]*unit          // by what they are made of
	faults  map[*unit]*source.Problem // see firstFault
}

// A view holds the directories with Go files, as the tree has them or as a change would.
type view map[string]*directory

type directory struct {
	abs, path string // path is the import path
	module    *module
	files     []*File
}

// A File is one text of a Go file.
type File struct {
	Path   string
	Text   []byte
	header graph.Header
	parse  func() (*ast.File, error)
}

// Syntax returns as much of the file as parses, with comments.
func (f *File) Syntax() *ast.File {
	syntax, _ := f.parse()
	return syntax
}

// IsTest reports whether only go test compiles the file.
func (f *File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

// Open reads all the code that a change under some policies can break: that of their checkout. The tags are beside the policies'.
func Open(ctx context.Context, tree source.Tree, policies []*policy.Policy, tags []string) (*Program, error) {
	root := policies[0].Root
	for _, pol := range policies {
		tags = slices.Compact(slices.Sorted(slices.Values(slices.Concat(tags, pol.BuildTags))))
		for !source.Inside(pol.Root, root) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	root = cmp.Or(source.Nearest(root, ".git"), root)
	if holder := gomod.Holding(tree, root); holder != nil {
		root = holder.Dir
	}
	env, err := graph.ReadEnv(ctx, root)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Root: root, Fset: token.NewFileSet(), tree: tree, env: env.Standard(), tags: tags,
		dirs: view{}, modules: map[string]*module{}, units: map[string]*unit{}, faults: map[*unit]*source.Problem{},
	}
	for found := codeDirs(tree, root); len(found) > 0; found = p.hiddenImports() {
		if err := p.read(found); err != nil {
			return nil, err
		}
	}
	var headers []graph.Header
	for _, dir := range slices.Sorted(maps.Keys(p.dirs)) {
		for _, f := range p.dirs[dir].files {
			headers = append(headers, f.header)
		}
	}
	p.builds = graph.Builds(p.env, tags, headers)
	return p, nil
}

// codeDirs returns the directories that wildcards match, and those of the same modules, such as _examples, that hold a program.
func codeDirs(tree source.Tree, root string) (dirs []source.Dir) {
	var mu sync.Mutex
	source.Walk(tree, root, false, func(dir source.Dir, hidden bool) (bool, bool) {
		hidden = hidden || dir.Path != root && filepath.Base(dir.Path)[0] == '_'
		if hidden && dir.Holds("go.mod") {
			return true, false
		}
		isMain := func(name string) bool {
			text, _ := source.ReadFile(tree, filepath.Join(dir.Path, name)) // then it is no program
			return graph.ReadHeader(name, text).Package() == "main"
		}
		if !hidden || slices.ContainsFunc(dir.GoFiles(), isMain) {
			mu.Lock()
			defer mu.Unlock()
			dirs = append(dirs, dir)
		}
		return hidden, true
	})
	return dirs
}

func (p *Program) read(found []source.Dir) error {
	files, errs := make([][]*File, len(found)), make([]error, len(found))
	parallel.Each(found, func(i int, dir source.Dir) { files[i], errs[i] = p.readDir(dir) })
	for i, dir := range found {
		if len(files[i]) == 0 {
			continue
		}
		if m := p.moduleOf(dir.Path); m != nil {
			p.dirs[dir.Path] = &directory{dir.Path, m.ImportPath(dir.Path), m, files[i]}
			m.own[m.ImportPath(dir.Path)] = dir.Path
		}
	}
	return errors.Join(errs...)
}

// hiddenImports returns the directories that no wildcard matches, such as _gen or testdata, and that code of their module imports.
func (p *Program) hiddenImports() (found []source.Dir) {
	seen := map[string]bool{}
	for _, dir := range p.dirs {
		for _, path := range dir.imports(true) {
			m := dir.module
			abs := filepath.Join(m.Dir, strings.TrimPrefix(path, m.Path))
			if !source.Within(path, m.Path) || p.dirs[abs] != nil || seen[abs] {
				continue
			}
			seen[abs] = true
			if hidden := source.List(p.tree, abs); len(hidden.GoFiles()) > 0 && p.moduleOf(abs) == m {
				found = append(found, hidden)
			}
		}
	}
	return found
}

func (p *Program) readDir(dir source.Dir) (files []*File, err error) {
	for _, name := range slices.Sorted(slices.Values(append(dir.GoFiles(), dir.TestFiles()...))) {
		path := filepath.Join(dir.Path, name)
		text, err := source.ReadFile(p.tree, path)
		if err != nil {
			return nil, source.ProblemIn(path, "%v", source.Cause(err))
		}
		files = append(files, p.newFile(path, text))
	}
	return files, nil
}

func (p *Program) newFile(path string, text []byte) *File {
	parse := func() (*ast.File, error) {
		return parser.ParseFile(p.Fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
	}
	return &File{path, text, graph.ReadHeader(filepath.Base(path), text), sync.OnceValues(parse)}
}

// with returns the view in which some files have another text.
func (p *Program) with(changed map[string][]byte) view {
	after := maps.Clone(p.dirs)
	for path, text := range changed {
		if dir := after[filepath.Dir(path)]; dir != nil {
			edited := *dir
			edited.files = slices.Clone(dir.files)
			if i := slices.IndexFunc(dir.files, func(f *File) bool { return f.Path == path }); i >= 0 {
				edited.files[i] = p.newFile(path, text)
			}
			after[dir.abs] = &edited
		}
	}
	return after
}

// file returns the view's file at a path, or nil.
func (v view) file(path string) *File {
	if dir := v[filepath.Dir(path)]; dir != nil {
		if i := slices.IndexFunc(dir.files, func(f *File) bool { return f.Path == path }); i >= 0 {
			return dir.files[i]
		}
	}
	return nil
}

// imports returns the paths that any of the directory's files imports, sorted.
func (d *directory) imports(withTests bool) []string {
	var paths []string
	for _, f := range d.files {
		if withTests || !f.IsTest() {
			paths = append(paths, f.header.Imports()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// edges returns, for each directory, those that it may import, and those that may import it.
func (v view) edges() (imports, importers map[string][]string) {
	byPath := map[string][]string{}
	for _, dir := range v {
		byPath[dir.path] = append(byPath[dir.path], dir.abs)
	}
	imports, importers = map[string][]string{}, map[string][]string{}
	for _, dir := range v {
		for _, path := range dir.imports(true) {
			for _, imported := range byPath[path] {
				imports[dir.abs], importers[imported] = append(imports[dir.abs], imported), append(importers[imported], dir.abs)
			}
		}
	}
	return imports, importers
}

// closure returns the directories of the view that edges lead to from some, with these, sorted.
func (v view) closure(from []string, edges map[string][]string) []string {
	seen := map[string]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if dir := queue[0]; !seen[dir] && v[dir] != nil {
			seen[dir], queue = true, append(queue, edges[dir]...)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
