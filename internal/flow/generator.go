package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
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
}

func (t *tracer) indexConstruction(cur *Cursor, typ types.Type) {
	if obj := NamedType(typ); obj != nil && obj.Pkg() != t.pass.Pkg && t.Owns(obj.Pkg()) && t.isGenerator(obj.Pkg()) {
		t.composites = append(t.composites, cur)
	}
}

func (t *tracer) findGeneratorUses() {
	for _, c := range t.callList {
		callee := c.callee
		if callee == nil {
			t.noteGeneratorVariable(c)
		}
		if callee == nil || callee.Func == nil || !callee.Generator && !callee.port || callee.Func.Pkg() == t.pass.Pkg {
			continue
		}
		use := GeneratorUse{Node: c.expr, Symbol: callee.Symbol, Minter: hasRole[catalog.Mint](callee)}
		use.Received = c.recv != nil && t.isReceived(c.recv) ||
			slices.ContainsFunc(c.args, func(e ast.Expr) bool { return t.isGeneratorType(t.info.TypeOf(e)) })
		if ids := t.callResult(c, 0).Minted(t.policy.Separator); len(ids) > 0 && t.mintsItself(c) {
			use.Scheme = ids[0].Scheme
		} else if use.Constructs = c.recv == nil && t.isGeneratorType(t.resultType(c, 0)); !use.Constructs {
			continue
		}
		t.GeneratorUses = append(t.GeneratorUses, use)
	}
	for _, cur := range t.composites {
		if typ := t.info.TypeOf(cur.Node().(ast.Expr)); t.isGeneratorType(typ) {
			obj := NamedType(typ)
			use := GeneratorUse{Node: cur.Node(), Symbol: obj.Pkg().Path() + "." + obj.Name(), Constructs: true}
			t.GeneratorUses = append(t.GeneratorUses, use)
		}
	}
}

// noteGeneratorVariable notes the call of a function that a generator package keeps in a variable.
func (t *tracer) noteGeneratorVariable(c *call) {
	if t.isReceived(c.expr.Fun) {
		return
	}
	v := t.variableOf(c.expr.Fun)
	if ids := t.callResult(c, 0).Minted(t.policy.Separator); len(ids) > 0 && v.Pkg() != t.pass.Pkg {
		use := GeneratorUse{Node: c.expr, Symbol: v.Pkg().Path() + "." + v.Name(), Scheme: ids[0].Scheme}
		t.GeneratorUses = append(t.GeneratorUses, use)
	}
}

// isReceived reports whether a generator is anything but a generator package's own variable.
func (t *tracer) isReceived(generator ast.Expr) bool {
	v := t.variableOf(generator)
	return v == nil || v.Kind() != types.PackageVar || !t.isGenerator(v.Pkg())
}

// mintsItself reports whether a call's fresh ID is made by the call, not merely passed through it.
func (t *tracer) mintsItself(c *call) bool {
	return slices.ContainsFunc(t.callResult(c, 0).Parts(Fresh), func(p Part) bool { return p.node == c.expr })
}

// isGeneratorType reports whether a type is a generator package's and has a method that mints.
func (t *tracer) isGeneratorType(typ types.Type) bool {
	obj := NamedType(typ)
	if obj == nil || !t.isGenerator(obj.Pkg()) || t.class(typ).id.Scheme != "" || t.name(obj.Name()).IsID() {
		return false
	}
	if _, ok := catalog.Find[catalog.GeneratorType](rolesOf(obj, "")); ok {
		return true
	}
	return slices.ContainsFunc(methodsOf(obj.Type()), func(fn *types.Func) bool {
		c := t.callee(fn)
		return c.port || hasRole[catalog.Mint](c) || c.sig.Results().Len() > 0 && t.declaredResult(c, 0, nil).hasFresh()
	})
}
