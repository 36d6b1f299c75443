package ident

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// A GeneratorUse is a place, outside the generator package, that gets an ID from it or constructs its generator.
type GeneratorUse struct {
	Node       ast.Node
	Symbol     string
	Scheme     catalog.Scheme
	Constructs bool
	Minter     bool // the call is among the package's Mints too
	// Received says that the generator is a receiver or an argument, so that it can be replaced.
	Received bool
	// Wired says that the place is where the generator has to be named: in a port's implementation, a provider of wire or fx, or a command's action.
	Wired bool
}

// GeneratorUses returns the places that use another package's generator.
func (m *Model) GeneratorUses() []GeneratorUse {
	var uses []GeneratorUse
	for _, c := range m.Calls {
		callee := c.Callee
		if callee == nil {
			uses = append(uses, m.useOfVariable(c)...)
		} else if !callee.Generator && m.isProvider(callee.Func) {
			uses = append(uses, GeneratorUse{Node: c.Expr, Symbol: callee.Symbol, Constructs: true})
		}
		if callee == nil || callee.Func == nil || !callee.Port && (!callee.Generator || callee.Func.Pkg() == m.Pass.Pkg) {
			continue
		}
		use := GeneratorUse{Node: c.Expr, Symbol: callee.Symbol, Minter: model.HasRole[catalog.Mint](callee)}
		use.Received = c.Recv != nil && m.isReceived(c.Recv) ||
			slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.isGeneratorType(m.Info.TypeOf(e)) })
		if ids := m.MintedIn(c.Result(0)); len(ids) > 0 && m.mintsItself(c) {
			use.Scheme = ids[0].Scheme()
		} else if c.Recv == nil && m.isGeneratorType(c.ResultType(0)) && !m.isFromContext(c) {
			use.Constructs = true
		} else {
			continue
		}
		uses = append(uses, use)
	}
	for _, cur := range m.Constructions {
		typ := m.Info.TypeOf(cur.Node().(ast.Expr))
		if obj := syntax.NamedType(typ); obj != nil && obj.Pkg() != m.Pass.Pkg && m.Owns(obj.Pkg()) && m.isGeneratorType(typ) {
			use := GeneratorUse{Node: cur.Node(), Symbol: obj.Pkg().Path() + "." + obj.Name(), Constructs: true}
			uses = append(uses, use)
		}
	}
	for i, use := range uses {
		uses[i].Wired = use.Constructs && (m.isProvided(use.Node) || m.isInCommandAction(use.Node)) ||
			!use.Constructs && !use.Received && m.implementsPort(use.Node)
	}
	return uses
}

// useOfVariable finds the call of a function value that another package has filled with a generator's function:
//
//	var New = uuid.NewString
//	s.newID("usr")
func (m *Model) useOfVariable(c *model.Call) []GeneratorUse {
	v := m.VariableOf(c.Expr.Fun)
	if v == nil || v.Pkg() == nil || !m.Shares(c.ResultType(0)) {
		return nil
	}
	ids := m.MintedIn(c.Result(0))
	if len(ids) == 0 || !ids[0].Has(value.Imported) {
		return nil
	}
	return []GeneratorUse{{Node: c.Expr, Symbol: v.Pkg().Path() + "." + v.Name(), Scheme: ids[0].Scheme(), Received: m.isReceived(c.Expr.Fun)}}
}

// isFromContext reports whether a call takes a generator out of a context, and so constructs none: ids.From(ctx).
func (m *Model) isFromContext(c *model.Call) bool {
	return len(c.Args) == 1 && syntax.IsType(m.Info.TypeOf(c.Args[0]), "context", "Context") && !c.Callee.Words.Has("new")
}

// isReceived reports whether a generator is anything but a generator package's own variable.
func (m *Model) isReceived(generator ast.Expr) bool {
	v := m.VariableOf(generator)
	return v == nil || v.Kind() != types.PackageVar || !m.IsGenerator(v.Pkg())
}

// mintsItself reports whether a call's fresh ID is made by the call, not merely passed through it.
func (m *Model) mintsItself(c *model.Call) bool {
	return slices.ContainsFunc(c.Result(0).Parts(model.Fresh), func(p value.Part) bool { return p.Node == c.Expr })
}

// isGeneratorType reports whether a type is a generator package's and has a method that mints.
func (m *Model) isGeneratorType(typ types.Type) bool {
	obj := syntax.NamedType(typ)
	if obj == nil || !m.IsGenerator(obj.Pkg()) || m.Class(typ).ID.Scheme != "" || m.Words(obj.Name()).IsID() {
		return false
	}
	if _, ok := catalog.Find[catalog.GeneratorType](model.RolesOf(obj, "")); ok {
		return true
	}
	return slices.ContainsFunc(syntax.MethodsOf(obj.Type()), func(fn *types.Func) bool {
		c := m.CalleeOf(fn)
		return c.Port || model.HasRole[catalog.Mint](c) || c.Sig.Results().Len() > 0 && model.HasFresh(m.DeclaredResult(c, 0, nil))
	})
}
