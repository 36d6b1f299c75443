package program

import (
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/host/driver/graph"
)

// A linker resolves imports for one module, in one build of one view. Dependencies are always those of the main build.
type linker struct {
	*Program
	view   view
	module *module
	build  graph.Build
	linked map[*directory]*unit
}

var cycle = &unit{broken: "import cycle"}

// roots returns the units that go vet would check for some directories, in every build, the main one first.
func (p *Program) roots(ctx context.Context, v view, dirs []string) ([]*unit, error) {
	byModule := map[string][]*directory{}
	for _, abs := range dirs {
		byModule[v[abs].module.Dir] = append(byModule[v[abs].module.Dir], v[abs])
	}
	var roots []*unit
	for _, root := range slices.Sorted(maps.Keys(byModule)) {
		if err := p.list(ctx, p.modules[root], v, byModule[root]); err != nil {
			return nil, err
		}
		for i, build := range p.builds {
			l := &linker{p, v, p.modules[root], build, map[*directory]*unit{}}
			for _, dir := range byModule[root] {
				roots = append(roots, l.withTests(dir)...)
				if i == 0 {
					roots = append(roots, l.scripts(dir)...)
				}
			}
		}
	}
	return roots, nil
}

// filesOf returns the files that the build has in a directory: of the package, of its own tests, and of its external ones.
func (l *linker) filesOf(dir *directory) (product, tests, external []*File) {
	for _, f := range dir.files {
		switch {
		case !l.build.Compiles(f.header):
		case !f.IsTest():
			product = append(product, f)
		case strings.HasSuffix(f.header.Package(), "_test"):
			external = append(external, f)
		default:
			tests = append(tests, f)
		}
	}
	return product, tests, external
}

// withTests returns a package with its own tests, and its external tests.
func (l *linker) withTests(dir *directory) (roots []*unit) {
	product, tests, external := l.filesOf(dir)
	plain := l.own(dir)
	tested := plain
	if len(tests) > 0 {
		tested = l.link(dir, dir.path, slices.Concat(product, tests), l.replacing(plain, cycle))
	}
	if len(tested.files) > 0 {
		roots = append(roots, tested)
	}
	if len(external) > 0 {
		roots = append(roots, l.link(dir, dir.path+"_test", external, l.replacing(plain, tested)))
	}
	return roots
}

// scripts returns the programs of one file that no build has, and that go run or go generate names.
func (l *linker) scripts(dir *directory) (roots []*unit) {
	for _, f := range dir.files {
		if f.header.Package() == "main" && !slices.ContainsFunc(l.builds, func(b graph.Build) bool { return b.Compiles(f.header) }) {
			roots = append(roots, l.link(dir, f.Path, []*File{f}, l.resolve))
		}
	}
	return roots
}

// replacing resolves imports as go test does, which builds all that imports the tested package anew against its test variant.
func (l *linker) replacing(old, variant *unit) func(string) *unit {
	done := map[*unit]*unit{old: variant}
	var rebuild func(*unit) *unit
	rebuild = func(u *unit) *unit {
		if u == nil || len(u.files) == 0 && u != old || old == variant {
			return u
		}
		if done[u] == nil {
			imports := map[string]*unit{}
			for path, imported := range u.imports {
				imports[path] = rebuild(imported)
			}
			switch {
			case maps.Equal(imports, u.imports):
				done[u] = u
			case variant == cycle:
				done[u] = cycle
			default:
				done[u] = l.share(&unit{path: u.path, goVersion: u.goVersion, files: u.files, imports: imports})
			}
		}
		return done[u]
	}
	return func(path string) *unit { return rebuild(l.resolve(path)) }
}

func (l *linker) link(dir *directory, path string, files []*File, resolve func(string) *unit) *unit {
	u := &unit{path: path, goVersion: dir.module.Go, files: files, imports: map[string]*unit{}}
	if len(files) == 0 {
		u.broken = "build constraints exclude all its files"
	}
	for _, f := range files {
		for _, imported := range f.header.Imports() {
			if _, known := u.imports[imported]; known {
				continue
			}
			if gomod.MayImport(dir.path, imported) {
				u.imports[imported] = resolve(imported)
			} else {
				u.imports[imported] = l.share(&unit{broken: "it is internal to another tree"})
			}
		}
	}
	return l.share(u)
}

func (l *linker) resolve(path string) *unit {
	if dir := l.module.dirOf(l.view, path); dir != nil {
		return l.own(dir)
	}
	return l.dependency(l.module.listed[path])
}

func (l *linker) own(dir *directory) *unit {
	if l.linked[dir] == nil {
		l.linked[dir] = cycle
		product, _, _ := l.filesOf(dir)
		l.linked[dir] = l.link(dir, dir.path, product, l.resolve)
	}
	return l.linked[dir]
}

func (l *linker) dependency(pkg *packages.Package) *unit {
	if pkg == nil || len(pkg.GoFiles) == 0 {
		return nil
	}
	if l.module.units[pkg] == nil {
		u := &unit{path: pkg.PkgPath, foreign: pkg.GoFiles, imports: map[string]*unit{}}
		for path, imported := range pkg.Imports {
			u.imports[path] = l.dependency(imported)
		}
		l.module.units[pkg] = l.share(u)
	}
	return l.module.units[pkg]
}
