package program

import (
	"cmp"
	"context"
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
)

// brokenImports returns a problem for each changed file that comes to import a package which does not compile in some build, where its own did.
// That package's errors are old, and so are none that [Program.Verify] would count otherwise.
func (p *Program) brokenImports(ctx context.Context, after view, changed []string) (problems []source.Problem, err error) {
	type place struct {
		*module
		build int
	}
	linkers := map[place]*linker{}
	for _, path := range changed {
		dir, file := p.dirs[filepath.Dir(path)], after.file(path)
		added := slices.DeleteFunc(slices.Clone(file.header.Imports()), func(imported string) bool {
			return slices.Contains(p.dirs.file(path).header.Imports(), imported)
		})
		if err := p.listPaths(ctx, dir.module, dir.imports(false)); err != nil {
			return nil, err
		}
		for i, build := range p.builds {
			// The imported packages are taken as they were, since their new errors are found in any case.
			l := cmp.Or(linkers[place{dir.module, i}], &linker{p, p.dirs, dir.module, build, map[*directory]*unit{}})
			linkers[place{dir.module, i}] = l
			for _, imported := range added {
				if fault := p.firstFault(l.resolve(imported)); fault != nil && build.Compiles(file.header) && p.firstFault(l.own(dir)) == nil {
					problems = append(problems, source.ProblemIn(path, "%s does not compile in every build: %s", imported, fault.Text(p.Root)))
				}
			}
		}
	}
	return slices.Compact(problems), nil
}

// firstFault returns an error of one of the repository's packages, or of those that it imports, or nil. It counts only
// the files that the main build has too, since the others may use symbols of a platform whose dependencies are not loaded.
func (p *Program) firstFault(u *unit) *source.Problem {
	if u == nil || len(u.files) == 0 {
		return nil
	}
	if _, known := p.faults[u]; !known {
		p.faults[u] = nil
		_, problems := p.typeCheck(u, &types.Info{})
		for _, problem := range problems {
			if file := p.dirs.file(problem.File); file != nil && p.builds[0].Compiles(file.header) && p.faults[u] == nil {
				p.faults[u] = &problem
			}
		}
		for _, path := range slices.Sorted(maps.Keys(u.imports)) {
			if p.faults[u] == nil {
				p.faults[u] = p.firstFault(u.imports[path])
			}
		}
	}
	return p.faults[u]
}
