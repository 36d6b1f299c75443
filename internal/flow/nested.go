package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A struct that others hold by value is a part of each, so its fields are kept apart by the field that holds it:
//
//	Device{Meta: Meta{Name: code}}
//	Client{Meta: Meta{Name: id}}
//	use(client.Meta.Name) // id alone

// Enclosing returns the field that holds, by value, the struct whose field is selected from base: Meta for
// x.Meta.Name, and for x.Name if Meta is embedded. It returns nil if there is none. The holder is the type of base.
func (t *Tracer) Enclosing(field *types.Var, holder types.Type, base ast.Expr) *types.Var {
	outer := syntax.PromotedThrough(field, holder)
	if selector, ok := ast.Unparen(base).(*ast.SelectorExpr); ok && outer == nil {
		outer, _ = t.Info.Uses[selector.Sel].(*types.Var)
	}
	if outer == nil || !outer.IsField() {
		return nil
	}
	if _, byValue := outer.Type().Underlying().(*types.Struct); !byValue {
		return nil
	}
	return outer.Origin()
}

// noteNested records an assignment to a field of base, for [Tracer.ContentsWithin]. One to a local
// struct is not needed, since that reaches an enclosing field only as a whole.
func (t *Tracer) noteNested(field *types.Var, holder types.Type, base ast.Expr, compute func() value.Value) {
	p := t.Place(field)
	if outer := t.Enclosing(field, holder, base); outer != nil {
		p.nested = append(p.nested, nestedStore{outer, compute})
	} else if v := t.VariableOf(base); v == nil || v.Kind() != types.LocalVar || syntax.StructOf(holder) != holder.Underlying() {
		p.nested = append(p.nested, nestedStore{nil, compute})
	}
}

// A nestedStore changes a field in the structs that outer holds, or without one in any.
type nestedStore struct {
	outer   *types.Var
	compute func() value.Value
}

// ContentsWithin is [Tracer.Contents] for a field of those structs that the field outer holds.
// If one of them cannot be traced to its literal, or outer is nil, it is that of all.
func (t *Tracer) ContentsWithin(outer, field *types.Var) value.Value {
	p := t.Place(field)
	if outer == nil || len(t.Place(outer).exprs) < len(t.Place(outer).stores) {
		return t.Contents(p)
	}
	var set value.Set
	for _, e := range t.Place(outer).exprs {
		if from := t.VariableOf(e); from == nil || from.Origin() != outer {
			set.AddAll(t.member(e, MemberOf(field)))
		}
	}
	for _, store := range p.nested {
		if store.outer == nil || store.outer == outer {
			set.AddAll(store.compute())
		}
	}
	if v, all := traced(set.Value()); all {
		return thinned(t.CloseOver(v, nil))
	}
	return t.Contents(p)
}
