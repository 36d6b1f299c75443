package program

import (
	"context"
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
)

// A Package is a package with its own tests, or its external tests, as one build has it.
type Package struct {
	Types    *types.Package
	Info     *types.Info
	Files    []*File
	Problems []source.Problem
}

// Around returns the packages of some directories, and all that imports connect with these in either direction.
// Each of their files that any build compiles is in one of them at least.
func (p *Program) Around(ctx context.Context, dirs []string) ([]*Package, error) {
	neighbours, importers := p.dirs.edges()
	for dir, list := range importers {
		neighbours[dir] = append(neighbours[dir], list...)
	}
	roots, err := p.roots(ctx, p.dirs, p.dirs.closure(dirs, neighbours))
	covered := map[*File]bool{}
	roots = slices.DeleteFunc(roots, func(u *unit) bool {
		before := len(covered)
		for _, f := range u.files {
			covered[f] = true
		}
		return len(covered) == before
	})
	pkgs := make([]*Package, len(roots))
	parallel.Each(roots, func(i int, u *unit) {
		pkgs[i] = &Package{Files: u.files, Info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{},
			Scopes: map[ast.Node]*types.Scope{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		}}
		pkgs[i].Types, pkgs[i].Problems = p.typeCheck(u, pkgs[i].Info)
	})
	return pkgs, err
}
