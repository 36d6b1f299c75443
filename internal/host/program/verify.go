package program

import (
	"bytes"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
)

// Verify returns the errors that new texts for some files would cause, in their packages and in all that import these.
// An error that is there already does not count: another platform's symbols are unknown, and a test may be broken.
func (p *Program) Verify(ctx context.Context, changed map[string][]byte) ([]source.Problem, error) {
	after := p.with(changed)
	var files, edited, redeclared []string
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		dir := filepath.Dir(path)
		if old := p.dirs.file(path); old != nil {
			files, edited = append(files, path), append(edited, dir)
			if !bytes.Equal(old.declarations(), after.file(path).declarations()) {
				redeclared = append(redeclared, dir)
			}
		}
	}
	// A change to bodies and imports can harm an importer only by a cycle, which shows without a check of its types.
	_, importers := after.edges()
	affected := append(after.closure(redeclared, importers), edited...)
	faults, err := p.faultsIn(ctx, after, after.closure(edited, importers), func(u *unit) bool {
		return slices.Contains(affected, filepath.Dir(u.files[0].Path)) || slices.Contains(slices.Collect(maps.Values(u.imports)), cycle)
	})
	if err != nil {
		return nil, err
	}
	caused, err := p.brokenImports(ctx, after, files)
	if err != nil || len(faults) == 0 {
		return caused, err
	}

	faulty := map[string]bool{}
	for key := range faults {
		faulty[filepath.Dir(key.file)] = true
	}
	old, err := p.faultsIn(ctx, p.dirs, p.dirs.closure(slices.Collect(maps.Keys(faulty)), nil), func(*unit) bool { return true })
	for key, problems := range faults {
		if len(problems) > len(old[key]) {
			caused = append(caused, problems...)
		}
	}
	slices.SortFunc(caused, source.Problem.Compare)
	return caused, err
}

// declarations returns the text of all that an importer can see of a file.
func (f *File) declarations() (text []byte) {
	syntax := f.Syntax()
	for _, decl := range syntax.Decls {
		end := decl.End()
		if fn, ok := decl.(*ast.FuncDecl); ok {
			end = fn.Type.End()
		}
		if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
			text = append(text, f.Text[decl.Pos()-syntax.FileStart:min(end, syntax.FileEnd)-syntax.FileStart]...)
		}
	}
	return text
}

// A faultKey is what stays of an error when lines move.
type faultKey struct{ file, message string }

// faultsIn returns the errors of some directories in all builds, each once.
func (p *Program) faultsIn(ctx context.Context, v view, dirs []string, wanted func(*unit) bool) (map[faultKey][]source.Problem, error) {
	roots, err := p.roots(ctx, v, dirs)
	seen := map[string]bool{}
	roots = slices.DeleteFunc(roots, func(u *unit) bool {
		key := u.surroundings()
		if seen[key] || !wanted(u) {
			return true
		}
		seen[key] = true
		return false
	})
	found := make([][]source.Problem, len(roots))
	parallel.Each(roots, func(i int, u *unit) { _, found[i] = p.typeCheck(u, &types.Info{}) })
	faults := map[faultKey][]source.Problem{}
	for _, problem := range slices.Concat(found...) {
		if key := (faultKey{problem.File, problem.Message}); !slices.Contains(faults[key], problem) {
			faults[key] = append(faults[key], problem)
		}
	}
	return faults, err
}

// surroundings names the files of a unit and of its direct imports. A build that differs only further down is not checked again.
func (u *unit) surroundings() string {
	var names []string
	for _, near := range append(slices.Collect(maps.Values(u.imports)), u) {
		if near != nil {
			names = append(names, near.broken)
			for _, f := range near.files {
				names = append(names, f.Path)
			}
		}
	}
	slices.Sort(names)
	return u.path + strings.Join(names, "\x00")
}
