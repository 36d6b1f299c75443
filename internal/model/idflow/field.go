package idflow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

type fieldKey struct {
	field  *types.Var
	holder *types.TypeName
}

// Field returns the value of a field of base, which may be nil. The holder is the type
// that base has; the field may be promoted to it.
func (p *Package) Field(field *types.Var, holder types.Type, base ast.Expr) value.Value {
	class := p.Class(holder)
	if class.Wrapper && base != nil && field.Name() != "Valid" {
		return p.Eval(base)
	}
	key := fieldKey{field.Origin(), syntax.NamedType(holder)}
	if p.fields[key] == nil {
		p.fields[key] = &flow.Cell{}
	}
	val := p.Solve(p.fields[key], func() value.Value { return p.fieldValue(key.field, holder) })
	if base != nil && class.Inner != nil && class.Inner.Origin() == key.field {
		// The struct stands for its router, and tells apart the instances that the field's stores mix up.
		val = p.Combine(base, []value.Value{p.Eval(base), val})
	}
	return p.routers.Held(val, field, base)
}

// Read adds what a variable says to its value.
func (p *Package) Read(v value.Value, from *types.Var, at ast.Expr) value.Value {
	return p.routers.Held(p.Package.Read(v, from, at), from, at)
}

func (p *Package) fieldValue(field *types.Var, holder types.Type) value.Value {
	declarer, tag := syntax.FieldDeclaration(field, holder)
	if declarer != nil {
		if id, ok := catalog.Find[catalog.RequestID](model.RolesOf(field, declarer.Name())); ok {
			return model.RequestIDFrom(declarer.Name()+"."+field.Name(), id)
		}
	}
	name, class := p.Words(field.Name()), p.Class(field.Type())
	if !class.Carries {
		return value.Opaque
	}
	if bound := p.requests.Bound(tag, field); bound != nil {
		return bound
	}
	val := value.Opaque
	if p.Owns(field.Pkg()) {
		val = p.storedInField(field, name.IsID() || name.Says(names.Identity), class)
	}
	if id, ok := p.idOfField(field, holder); ok {
		val = value.Union(val.Filter(func(s value.Shape) bool { return s.Has(model.Fresh, model.RequestID) }), value.Of(id))
	}
	return p.WithName(val, field.Name(), class)
}

func (p *Package) storedInField(field *types.Var, isID bool, class *model.Class) value.Value {
	val := p.Contents(p.Place(field)).Edit(func(p value.Part) value.Part {
		switch {
		case p.Kind == model.Slug, p.Kind == model.Entropy && !p.Has(model.AsText), p.Kind == model.ForeignID:
			return value.Part{} // once stored it is a fact about the record
		case p.Kind == model.Fresh && isID:
			p.Traits |= model.Stored | model.Merged
		case p.Kind == model.Fresh:
			p.Traits |= model.Merged
		}
		return p
	})
	if class.Router {
		return value.OrUnknown(val)
	}
	if class.IsString && field.Exported() && field.Pkg() == p.Pass.Pkg {
		val = value.Union(val, value.Of(value.Part{Kind: value.Input, Traits: value.Passed, Owner: p.Place(field).Importers.ID}))
	}
	return value.Union(val, value.Opaque)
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
	case own && name.IsID() && p.IsRecordID(field):
		return value.Part{Kind: model.RecordID, Text: label}, true
	}
	return value.Part{}, false
}
