package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// A module resolves the imports of its own packages, and of all that they import.
type module struct {
	*gomod.Module
	own    map[string]string            // the directories of its packages, by import path
	listed map[string]*packages.Package // all others; nil for a path that the go command does not know
	units  map[*packages.Package]*unit
}

func (p *Program) moduleOf(dir string) *module {
	root := source.NearestIn(p.tree, dir, "go.mod")
	if root != "" && p.modules[root] == nil {
		p.modules[root] = &module{gomod.Read(p.tree, root), map[string]string{}, map[string]*packages.Package{}, map[*packages.Package]*unit{}}
	}
	return p.modules[root]
}

// dirOf returns the directory of the view that an import path leads to, or nil.
func (m *module) dirOf(v view, path string) *directory {
	if listed := m.listed[path]; listed != nil {
		return v[listed.Dir]
	}
	return v[m.own[path]]
}

// list asks the go command for whatever some directories import, at any depth, that it has not been asked for.
// It leaves out the tests of what they import, since another module's may need more than this one's go.mod has.
func (p *Program) list(ctx context.Context, m *module, v view, dirs []*directory) error {
	seen := map[*directory]bool{}
	for withTests := true; len(dirs) > 0; withTests = false {
		var paths []string
		for _, dir := range dirs {
			if !seen[dir] {
				seen[dir], paths = true, append(paths, dir.imports(withTests)...)
			}
		}
		if err := p.listPaths(ctx, m, paths); err != nil {
			return err
		}
		dirs = nil
		for _, path := range paths {
			if dir := m.dirOf(v, path); dir != nil {
				dirs = append(dirs, dir)
			}
		}
	}
	return nil
}

func (p *Program) listPaths(ctx context.Context, m *module, paths []string) error {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		_, asked := m.listed[path]
		return asked || m.own[path] != "" || !gomod.NamesPackage(path)
	})
	if len(paths) == 0 {
		return nil
	}
	roots, err := p.load(ctx, m, paths...)
	if err != nil {
		// The go command refuses all paths for one that go.mod lacks, as a script's or an example's may be. That one stays unknown.
		if _, broken := p.load(ctx, m, "unsafe"); broken != nil {
			return fmt.Errorf("cannot list the imports of the module in %s: %w", m.Dir, err)
		}
		if half := len(paths) / 2; half > 0 {
			return errors.Join(p.listPaths(ctx, m, paths[:half]), p.listPaths(ctx, m, paths[half:]))
		}
	}
	for _, path := range paths {
		m.listed[path] = nil
	}
	for pkg := range packages.Postorder(roots) {
		if m.listed[pkg.PkgPath] == nil {
			m.listed[pkg.PkgPath] = pkg
		}
	}
	return nil
}

func (p *Program) load(ctx context.Context, m *module, paths ...string) ([]*packages.Package, error) {
	workFile := gomod.WorkFile(p.tree, m.Dir)
	if gomod.ReadWork(p.tree, workFile).LeavesOut(m.Dir) {
		workFile = "off"
	}
	return packages.Load(&packages.Config{
		Context: ctx, Dir: m.Dir, Env: slices.Concat(os.Environ(), p.env.Platform(), []string{"GOWORK=" + workFile}),
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps,
		BuildFlags: []string{"-tags=" + strings.Join(slices.Concat(p.tags, p.env.Tags()), ",")},
	}, paths...)
}

// Importers returns a test of whether the code in a directory could import a package: its module
// provides that, it is not internal to another tree, and neither it nor its tests import the directory.
func (p *Program) Importers(ctx context.Context, path string) func(dir string) bool {
	below := map[*module]map[string]bool{}
	return func(abs string) bool {
		dir := p.dirs[abs]
		if dir == nil || !gomod.MayImport(dir.path, path) || p.listPaths(ctx, dir.module, []string{path}) != nil {
			return false
		}
		m := dir.module
		target := m.dirOf(p.dirs, path)
		if target == nil {
			return m.listed[path] != nil && len(m.listed[path].Errors) == 0
		}
		if below[m] == nil {
			below[m] = map[string]bool{}
			p.markImports(m, target, true, below[m])
		}
		return !below[m][abs]
	}
}

func (p *Program) markImports(m *module, dir *directory, withTests bool, marked map[string]bool) {
	marked[dir.abs] = true
	for _, f := range dir.files {
		if f.IsTest() && (!withTests || strings.HasSuffix(f.header.Package(), "_test")) {
			continue
		}
		for _, path := range f.header.Imports() {
			if imported := m.dirOf(p.dirs, path); imported != nil && !marked[imported.abs] {
				p.markImports(m, imported, false, marked)
			}
		}
	}
}
