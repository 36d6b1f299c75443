package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A place is a struct field, a package-level variable or a context key. Its value
// is all that this package stores in it, whenever and in whichever instance.
type place struct {
	cell
	obj    *types.Var
	stores []func() Value
	exprs  []ast.Expr
	inputs function // for a field, what other packages store in it
}

func (p *place) add(store func() Value) { p.stores = append(p.stores, store) }

func (t *tracer) place(v *types.Var) *place {
	v = v.Origin()
	p := t.places[v]
	if p == nil {
		p = &place{obj: v}
		t.places[v] = p
		t.placeList = append(t.placeList, p)
	}
	return p
}

func (t *tracer) stored(v *types.Var) Value { return t.contents(t.place(v)) }

func (t *tracer) contents(p *place) Value {
	return t.solve(&p.cell, func() Value {
		var set shapeSet
		for _, store := range p.stores {
			set.addAll(t.closeOver(store(), nil))
		}
		return thinned(set.shapes)
	})
}

// thinned bounds the value of a place or parameter that is given very many, since every read pays for them all.
// It keeps every constant that could be a route, the first few hundred others, and a few origins of each other kind.
func thinned(v Value) Value {
	if len(v) <= manyShapes {
		return v
	}
	const constants = 256
	counts := map[Part]int{}
	return slices.DeleteFunc(slices.Clone(v), func(s Shape) bool {
		if len(s) == 0 || hasParameter(Value{s}) && s.isPath() {
			return false
		}
		last := s[len(s)-1]
		kind, limit := Part{Kind: last.Kind, Scheme: last.Scheme, Traits: last.Traits}, freeShapes
		if last.Kind == Text && len(s) == 1 {
			limit = constants
		}
		counts[kind]++
		return counts[kind] > limit
	})
}

// closeOver replaces the inputs of all functions but one with what this package passes for them.
func (t *tracer) closeOver(v Value, except *function) Value {
	return v.substitute(nil, func(input Part) (Value, bool) {
		switch {
		case input.owner == except || input.Has(Passed):
			return nil, false
		case input.Kind == Formatted || input.Has(paramName|headerName):
			return unknown, true
		}
		return t.passed(input.owner, input.Param), true
	})
}

// passed returns all that this package passes for a parameter. If other packages may pass
// a string too, that is one more shape: an input with the trait Passed.
func (t *tracer) passed(fn *function, param catalog.Operand) Value {
	if fn.inputs == nil {
		fn.inputs = make([]cell, fn.sig.Params().Len()+1)
	}
	return t.solve(&fn.inputs[param+1], func() Value {
		var set shapeSet
		for _, c := range fn.calls {
			set.addAll(t.closeOver(t.operand(c, param), nil).mark(Passed, Text))
		}
		class := plainClass
		if param != catalog.Receiver {
			class = t.class(fn.sig.Params().At(int(param)).Type())
		}
		bound := class.router && len(fn.bindings) > 0
		if bound {
			for _, binding := range fn.bindings {
				set.addAll(t.closeOver(binding(), nil))
			}
		} else if len(fn.calls) == 0 {
			set.addAll(unknown)
		}
		if class.isString && fn.obj != nil && fn.obj.Exported() {
			set.add(Shape{{Kind: Input, Traits: Passed, Param: param, owner: fn}})
		}
		return thinned(set.shapes)
	})
}

// contextKey identifies the key that an expression is, within this package, or is "".
func (t *tracer) contextKey(e ast.Expr) string {
	if e == nil {
		return ""
	}
	tv := t.info.Types[e]
	switch {
	case tv.Value != nil:
		return types.TypeString(types.Default(tv.Type), nil) + "=" + tv.Value.ExactString()
	case tv.Type == nil:
		return ""
	case structOf(tv.Type) != nil && structOf(tv.Type).NumFields() == 0:
		return types.TypeString(tv.Type, nil)
	}
	if v := t.variableOf(e); v != nil && v.Kind() == types.PackageVar {
		return v.Pkg().Path() + "." + v.Name()
	}
	return ""
}
