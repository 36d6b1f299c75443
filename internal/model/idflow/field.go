package idflow

import (
	"go/ast"
	"go/types"
	"reflect"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

type fieldKey struct {
	field  *types.Var
	holder *types.TypeName
	outer  *types.Var // the field that holds the struct, if its strings are kept apart by that
}

// Field returns the value of a field of base, which may be nil. The holder is the type
// that base has; the field may be promoted to it.
func (p *Package) Field(field *types.Var, holder types.Type, base ast.Expr) value.Value {
	class := p.Class(holder)
	if class.Held == field.Origin() && base != nil {
		return p.IDs.Held(p.Eval(base), class)
	}
	key := fieldKey{field: field.Origin(), holder: syntax.NamedType(holder)}
	if base != nil && p.IsString(field.Type()) && p.Owns(field.Pkg()) {
		key.outer = p.Enclosing(field, holder, base)
	}
	if p.fields[key] == nil {
		p.fields[key] = &flow.Cell{}
	}
	val := p.Solve(p.fields[key], func() value.Value { return p.fieldValue(key.field, key.outer, holder) })
	switch {
	case base == nil:
	case class.Inner != nil && class.Inner.Origin() == key.field:
		// The struct stands for its router, and tells apart the instances that the field's stores mix up.
		val = p.Combine(base, []value.Value{p.Eval(base), val})
	case p.IsString(field.Type()) && p.Owns(field.Pkg()):
		return p.ofInstance(val, key.field, holder, base)
	}
	return p.routers.Held(val, field, base)
}

// Read adds what a variable says to its value.
func (p *Package) Read(v value.Value, from *types.Var, at ast.Expr) value.Value {
	v = p.withElements(p.Package.Read(p.requests.InBranch(v, from), from, at), from.Type())
	return p.routers.Held(v, from, at)
}

// withElements adds to the value of a list or map that its elements are request IDs, if their type says so.
func (p *Package) withElements(v value.Value, typ types.Type) value.Value {
	if list, ok := typ.Underlying().(interface{ Elem() types.Type }); ok && p.Class(list.Elem()).RequestID != "" {
		return value.Union(v, p.Package.Converted(nil, list.Elem(), nil))
	}
	return v
}

// ofInstance narrows the value that a string field has in any instance to that of base, if the code shows it.
func (p *Package) ofInstance(val value.Value, field *types.Var, holder types.Type, base ast.Expr) value.Value {
	if p.holdsID(field) || syntax.PromotedThrough(field, holder) != nil {
		return val
	}
	if own, ok := p.Member(base, flow.MemberOf(field)); ok && len(own) > 0 {
		return p.WithName(model.StoredIn(own, false), field.Name(), p.Class(field.Type()))
	}
	if input := p.MemberOfInput(base, field); input != nil && !val.Has(value.Unknown) {
		return value.Union(val.Mark(model.Merged, value.Text, value.Input), input)
	}
	return val
}

func (p *Package) holdsID(field *types.Var) bool { return model.HoldsID(p.Words(field.Name())) }

func (p *Package) fieldValue(field, outer *types.Var, holder types.Type) value.Value {
	declarer, tag := syntax.FieldDeclaration(field, holder)
	if declarer != nil {
		if id, ok := catalog.Find[catalog.RequestID](model.RolesOf(field, declarer.Name())); ok {
			return model.RequestIDFrom(declarer.Name()+"."+field.Name(), id)
		}
	}
	class := p.Class(field.Type())
	if !class.Carries {
		return value.Opaque
	}
	if bound := p.requests.Bound(tag, field); bound != nil {
		return bound
	}
	val := value.Opaque
	if p.Owns(field.Pkg()) {
		val = p.storedInField(field, outer, holder, tag)
	}
	if id, ok := p.idOfField(field, holder); ok {
		// The field's own ID goes before what other packages store there, since the first gives a finding its subject.
		known := val.Filter(func(s value.Shape) bool { return s.Has(model.Fresh, model.RequestID) })
		val = value.Union(known, value.Of(id), val.Filter(func(s value.Shape) bool { return s.Is(value.Input) }))
	}
	if class.RequestID != "" || class.ID.Prefixed && !val.Has(model.Fresh) {
		val = value.Union(val, p.Package.Converted(nil, field.Type(), nil))
	}
	return p.WithName(p.withElements(val, field.Type()), field.Name(), class)
}

// storedInField returns what this package stores in a field, and an input for what others do.
// A field with a tag may be filled by a decoder, and nobody follows values of other types into it.
// The prefix that a router keeps is part of the router's value, so here it is only some base path.
func (p *Package) storedInField(field, outer *types.Var, holder types.Type, tag reflect.StructTag) value.Value {
	shared := p.SharedIn(field, holder)
	val := model.StoredIn(value.Union(p.ContentsWithin(outer, field), shared), p.holdsID(field))
	if p.Class(field.Type()).Router {
		return value.OrUnknown(model.OrUnshared(val))
	} else if tag != "" || p.Class(holder).Router || !p.Shares(field.Type()) || shared == nil && field.Pkg() != p.Pass.Pkg {
		return value.Union(val, value.Opaque)
	}
	return value.OrUnknown(val)
}

// idOfField returns the record ID or foreign ID that a field holds by its name:
// User.ID is a record's, while User.ProviderID and the ID of a dependency's struct are foreign.
func (p *Package) idOfField(field *types.Var, holder types.Type) (value.Part, bool) {
	name, label, own := p.Words(field.Name()), field.Name(), p.Owns(field.Pkg())
	if obj := syntax.NamedType(holder); obj != nil {
		label, own = obj.Name()+"."+label, p.Owns(obj.Pkg())
	}
	switch {
	case name.IsForeignID(), !own && len(name) == 1 && name.IsID():
		return value.Part{Kind: model.ForeignID, Text: label}, true
	case own && name.IsID() && p.HoldsRecordID(field, holder):
		return value.Part{Kind: model.RecordID, Text: label}, true
	}
	return value.Part{}, false
}

// HoldsRecordID reports whether a field is named as a record ID, and the code does not show it to be a public key.
func (p *Package) HoldsRecordID(field *types.Var, holder types.Type) bool {
	return p.IsRecordID(field) && !p.requests.IsRandomKey(field) && !p.IsLinkKey(field, holder)
}
