package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A Place is a struct field, a package-level variable, or whatever else a model keeps values in.
// Its value is all that this package stores there, whenever and in whichever instance.
type Place struct {
	Obj *types.Var
	// Importers has the input that stands for what other packages store in a field.
	Importers Function

	cell    Cell
	stores  []func() value.Value
	exprs   []ast.Expr
	updates []*syntax.Cursor // the statements and calls that change it in place
	nested  []nestedStore
	filled  bool
	mutable bool // a field that is changed in instances which cannot be traced
}

// Store notes a value that is put into the place.
func (p *Place) Store(compute func() value.Value) { p.stores = append(p.stores, compute) }

// Fill notes that code out of sight may put anything into a field of any instance, as a decoder does. It reports whether that is news.
func (p *Place) Fill() bool {
	if p.filled {
		return false
	}
	anything := func() value.Value { return value.Opaque }
	p.Store(anything)
	p.filled, p.mutable, p.nested = true, true, append(p.nested, nestedStore{nil, anything})
	return true
}

func (p *Place) store(cur *syntax.Cursor, e ast.Expr, compute func() value.Value) {
	p.Store(compute)
	if e != nil {
		p.exprs = append(p.exprs, e)
	} else {
		p.updates = append(p.updates, cur)
	}
}

// Place returns the place of a field or a package-level variable.
func (t *Tracer) Place(v *types.Var) *Place {
	v = v.Origin()
	p := t.places[v]
	if p == nil {
		p = &Place{Obj: v}
		t.number(&p.Importers)
		t.places[v], t.Places = p, append(t.Places, p)
	}
	return p
}

// Contents returns the value of a place.
func (t *Tracer) Contents(p *Place) value.Value {
	return t.Solve(&p.cell, func() value.Value {
		var set value.Set
		for _, store := range p.stores {
			set.AddAll(t.CloseOver(store(), nil))
		}
		return thinned(set.Value())
	})
}

// thinned bounds the value of a place or parameter that is given very many, since every read pays for them all.
// Of the shapes that differ only in where they were made, it keeps a few. So no constant and no kind of origin is lost.
func thinned(v value.Value) value.Value {
	if len(v) <= 2*value.FewShapes {
		return v
	}
	counts := map[value.Part]int{}
	return slices.DeleteFunc(slices.Clone(v), func(s value.Shape) bool {
		if len(s) == 0 {
			return false
		}
		last := s[len(s)-1]
		kind := value.Part{Kind: last.Kind, Variant: last.Variant, Traits: last.Traits, Text: s.Outline()}
		if last.IsShared() {
			kind.Label = last.Text
		}
		counts[kind]++
		return counts[kind] > value.FewShapes
	})
}
