package gosql

import (
	"go/ast"
	"go/types"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// IsMigrationFolder reports whether a directory or an import path is named for migrations.
func IsMigrationFolder(dir string) bool {
	return names.Of(dir).Has("migration", "migrations", "migrate", "upgrade", "upgrades")
}

// Lists returns the package's lists of migrations that others declare, each as their symbols in order:
//
//	[]Step{{Up: migrations.CreateOrders}, {Up: migrations.AddTotals}}
func Lists(pkg *model.Package) (lists [][]string) {
	holdsMigrations := func(p *types.Package) bool { return p != pkg.Pass.Pkg && pkg.Owns(p) && IsMigrationFolder(p.Path()) }
	homes := slices.DeleteFunc(slices.Clone(pkg.Pass.Pkg.Imports()), func(p *types.Package) bool { return !holdsMigrations(p) })
	if len(homes) == 0 {
		return nil
	}
	for _, file := range pkg.Followed {
		ast.Inspect(file, func(node ast.Node) bool {
			lit, ok := node.(*ast.CompositeLit)
			if !ok || !isSequence(pkg.Info.TypeOf(lit)) {
				return true
			}
			if symbols := mentioned(pkg, lit.Elts, homes); len(symbols) > 1 {
				lists = append(lists, symbols)
			}
			return false
		})
	}
	return lists
}

func isSequence(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Slice, *types.Array:
		return true
	}
	return false
}

// mentioned returns the top-level declarations of some packages that a list's elements name.
func mentioned(pkg *model.Package, elements []ast.Expr, homes []*types.Package) (symbols []string) {
	for _, element := range elements {
		for node := range ast.Preorder(element) {
			id, _ := node.(*ast.Ident)
			if obj := pkg.Info.Uses[id]; obj != nil && slices.Contains(homes, obj.Pkg()) && obj.Pkg().Scope().Lookup(obj.Name()) == obj {
				symbols = append(symbols, obj.Pkg().Path()+"."+obj.Name())
			}
		}
	}
	return symbols
}

// Positions returns where each symbol first stands in one of the [Lists], from 1.
func Positions(list []string) map[string]int {
	position := map[string]int{}
	for i, symbol := range slices.Backward(list) {
		position[symbol] = i + 1
	}
	return position
}

// JoinListed takes the series of each package, and makes one package of those whose migrations a list names,
// in the list's order. A package whose steps have versions, or lie among files, has an order of its own.
func JoinListed(packages [][]Series, lists [][]string) [][]Series {
	for _, list := range lists {
		position := Positions(list)
		var members, others [][]Series
		for _, walks := range packages {
			listed := slices.ContainsFunc(walks[0].Steps, func(s layout.Step) bool { return position[s.Root] > 0 })
			if listed && !slices.ContainsFunc(walks[0].Steps, func(s layout.Step) bool { return s.Version != nil || s.Include != "" }) {
				members = append(members, walks)
			} else {
				others = append(others, walks)
			}
		}
		if len(members) == 0 {
			continue
		}
		dir := members[0][0].Dir
		if slices.ContainsFunc(members, func(walks []Series) bool { return walks[0].Dir != dir }) {
			dir = path.Dir(dir)
		} else if len(members) > 1 {
			continue // builds of one package
		}
		joined := inOneSeries(dir, members)
		for _, series := range joined {
			slices.SortStableFunc(series.Steps, func(a, b layout.Step) int { return position[a.Root] - position[b.Root] })
		}
		packages = append(others, joined)
	}
	return packages
}

// symbol names a root as a list in another package would: a method by its type.
func (c *code) symbol(root *declaration) string {
	if root.receiver != nil {
		return c.Pass.Pkg.Path() + "." + root.receiver.Name()
	}
	return c.Pass.Pkg.Path() + "." + root.name
}
