package link

import (
	"math/big"
	"slices"

	"github.com/idlint/idlint/internal/model"
)

// A Unit is one of the repository's packages, as the flow between packages needs it.
type Unit struct {
	ID              string
	Module, Service string
	Main            bool
	Imports         []int // the indexes of the units, which all come before it
	Links           *model.Links
}

// outside is the index of the code that is no unit.
const outside = -1

// An importGraph says which packages can meet in one running program.
type importGraph struct {
	units    []Unit
	imported []big.Int // for each unit, itself and all that it imports to any depth, by index
	programs []big.Int // for each unit, the main packages that have it
}

func newImportGraph(units []Unit) *importGraph {
	g := &importGraph{units, make([]big.Int, len(units)), make([]big.Int, len(units))}
	mains := 0
	for i, u := range units {
		g.imported[i].SetBit(&g.imported[i], i, 1)
		for _, imported := range u.Imports {
			g.imported[i].Or(&g.imported[i], &g.imported[imported])
		}
		if u.Main {
			g.programs[i].SetBit(&g.programs[i], mains, 1)
			mains++
		}
	}
	for i, u := range slices.Backward(units) {
		for _, imported := range u.Imports {
			g.programs[imported].Or(&g.programs[imported], &g.programs[i])
		}
	}
	return g
}

func (g *importGraph) imports(a, b int) bool { return g.imported[a].Bit(b) == 1 }

// meet reports whether a value can get from one package to another: a main package has both.
// A package that none has is a library's, whose users may join it to any other of its module and service.
func (g *importGraph) meet(a, b int) bool {
	if a == outside {
		return true
	}
	switch one, other := &g.programs[a], &g.programs[b]; {
	case g.imports(a, b) || g.imports(b, a):
		return true
	case one.Sign() == 0 || other.Sign() == 0:
		return g.units[a].Module == g.units[b].Module && g.units[a].Service == g.units[b].Service || g.anyImports(a, b, "")
	default:
		return new(big.Int).And(one, other).Sign() != 0
	}
}

// anyImports reports whether some package, of a service if one is given, imports both of two.
func (g *importGraph) anyImports(a, b int, service string) bool {
	for i := max(a, b); i < len(g.units); i++ {
		if g.imports(i, a) && g.imports(i, b) && (service == "" || g.units[i].Service == service) {
			return true
		}
	}
	return false
}

// answersFor reports whether the package where a value starts is to answer for what a reader does with it.
// It is not if the reader imports it, or if a check of its service alone would not see the reader.
func (g *importGraph) answersFor(origin, reader int) bool {
	service := g.units[origin].Service
	return !g.imports(reader, origin) && (service == g.units[reader].Service || g.anyImports(origin, reader, service))
}
