package flow

import (
	"go/ast"
	"go/types"
	"iter"
	"reflect"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

type fieldKey struct {
	field  *types.Var
	holder *types.TypeName
}

// readField returns the value of a field of base, which may be nil. The holder is the type
// that base has; the field may be promoted to it.
func (t *tracer) readField(field *types.Var, holder types.Type, base ast.Expr) Value {
	class := t.class(holder)
	if class.wrapper && base != nil && field.Name() != "Valid" {
		return t.eval(base)
	}
	key := fieldKey{field.Origin(), NamedType(holder)}
	if t.reads[key] == nil {
		t.reads[key] = &cell{}
	}
	value := t.solve(t.reads[key], func() Value { return t.fieldValue(key.field, holder) })
	if base != nil && class.inner != nil && class.inner.Origin() == key.field {
		// The struct stands for its router, and tells apart the instances that the field's stores mix up.
		return combine(base, []Value{t.eval(base), value})
	}
	return value
}

// holderOf returns the struct whose field a selector reads. One of the repository's own stands in for a dependency's that it embeds.
func (t *tracer) holderOf(e *ast.SelectorExpr) types.Type {
	holder := t.info.Selections[e].Recv()
	outer, ok := e.X.(*ast.SelectorExpr)
	if obj := NamedType(holder); ok && obj != nil && !t.Owns(obj.Pkg()) && t.variableOf(outer) != nil && t.variableOf(outer).Embedded() {
		return t.info.TypeOf(outer.X)
	}
	return holder
}

func (t *tracer) fieldValue(field *types.Var, holder types.Type) Value {
	declarer, tag := declarationOf(field, holder)
	if declarer != nil {
		if id, ok := catalog.Find[catalog.RequestID](rolesOf(field, declarer.Name())); ok {
			return requestID(declarer.Name()+"."+field.Name(), id)
		}
	}
	name, class := t.name(field.Name()), t.class(field.Type())
	if !class.carries {
		return unknown
	}
	if bound := t.boundFromRequest(tag, field); bound != nil {
		return bound
	}
	value := unknown
	if t.Owns(field.Pkg()) {
		value = t.storedInField(field, name.IsID() || name.Says(names.Identity), class)
	}
	if id, ok := t.idOfField(field, holder); ok {
		value = union(value.filter(func(s Shape) bool { return s.has(Fresh, RequestID) }), single(id))
	}
	return t.named(value, field.Name(), class)
}

func (t *tracer) storedInField(field *types.Var, isID bool, class *typeClass) Value {
	value := t.stored(field).edit(func(p Part) Part {
		switch {
		case p.Kind == Slug, p.Kind == Entropy && !p.Has(Spelt), p.Kind == ForeignID:
			return Part{} // once stored it is a fact about the record
		case p.Kind == Fresh && isID:
			p.Traits |= Stored | Merged
		case p.Kind == Fresh:
			p.Traits |= Merged
		}
		return p
	})
	if class.router {
		return orUnknown(value)
	}
	if class.isString && field.Exported() && field.Pkg() == t.pass.Pkg {
		value = union(value, single(Part{Kind: Input, Traits: Passed, owner: &t.place(field).inputs}))
	}
	return union(value, unknown)
}

// idOfField returns the record ID or foreign ID that a field holds by its name.
func (t *tracer) idOfField(field *types.Var, holder types.Type) (Part, bool) {
	name, label, own := t.name(field.Name()), field.Name(), t.Owns(field.Pkg())
	if obj := NamedType(holder); obj != nil {
		label, own = obj.Name()+"."+label, t.Owns(obj.Pkg())
	}
	switch {
	case name.IsForeignID(), !own && len(name) == 1 && name.IsID():
		return Part{Kind: ForeignID, Text: label}, true
	case own && name.IsID() && IsRecordID(t.policy, field):
		return Part{Kind: RecordID, Text: label}, true
	}
	return Part{}, false
}

// IsRecordID reports whether a field of one of the repository's structs holds a record ID: by its name, unless public-ids lists that or its type.
func IsRecordID(pol *policy.Policy, field *types.Var) bool {
	if typ := NamedType(field.Type()); typ != nil && typ.Pkg() != nil && slices.Contains(pol.PublicIDs, typ.Pkg().Path()+"."+typ.Name()) {
		return false
	}
	if alias, ok := field.Type().(*types.Alias); ok && alias.Obj().Pkg() != nil && slices.Contains(pol.PublicIDs, alias.Obj().Pkg().Path()+"."+alias.Obj().Name()) {
		return false
	}
	return names.Of(field.Name()).IsRecordID() && !isBool(field.Type()) && !pol.IsPublicID(field.Name())
}

// boundFromRequest returns the value of a field that a framework fills from the URL or a header, or nil.
func (t *tracer) boundFromRequest(tag reflect.StructTag, field *types.Var) Value {
	if tag == "" {
		return nil
	}
	if header, ok := tag.Lookup("header"); ok && t.isRequestIDHeader(header) {
		return single(Part{Kind: RequestID, Text: "the " + header + " header"})
	}
	fromURL := func(key string) bool { return tag.Get(key) != "" }
	if t.name(field.Name()).IsRequestID() && slices.ContainsFunc([]string{"path", "uri", "param", "params", "query", "form"}, fromURL) {
		return single(Part{Kind: URLValue})
	}
	return nil
}

// declarationOf returns the struct that declares a field of holder, if that has a name, and the field's tag.
func declarationOf(field *types.Var, holder types.Type) (declarer *types.TypeName, tag reflect.StructTag) {
	_, path, _ := types.LookupFieldOrMethod(holder, true, field.Pkg(), field.Name())
	for _, i := range path {
		fields := structOf(holder)
		if fields == nil {
			break
		}
		declarer = NamedType(holder)
		holder, tag = fields.Field(i).Type(), reflect.StructTag(fields.Tag(i))
	}
	return declarer, tag
}

// fieldsOf yields the fields that a struct literal sets, with their values. For other literals it yields nothing.
func (t *tracer) fieldsOf(lit *ast.CompositeLit) iter.Seq2[*types.Var, ast.Expr] {
	return func(yield func(*types.Var, ast.Expr) bool) {
		fields := structOf(t.info.TypeOf(lit))
		if fields == nil {
			return
		}
		for i, value := range lit.Elts {
			var field *types.Var
			if pair, ok := value.(*ast.KeyValueExpr); ok {
				field, value = t.variableOf(pair.Key), pair.Value
			} else if i < fields.NumFields() {
				field = fields.Field(i)
			}
			if field != nil && !yield(field, value) {
				return
			}
		}
	}
}

// fieldAround returns the struct literal, and the field of it, whose value is the expression at cur or its address.
func (t *tracer) fieldAround(cur *Cursor) (*Cursor, *types.Var) {
	if _, ok := cur.Parent().Node().(*ast.UnaryExpr); ok {
		cur = cur.Parent()
	}
	outer := cur.Parent()
	if _, ok := outer.Node().(*ast.KeyValueExpr); ok {
		outer = outer.Parent()
	}
	if lit, ok := outer.Node().(*ast.CompositeLit); ok {
		for field, value := range t.fieldsOf(lit) {
			if value == cur.Node() {
				return outer, field
			}
		}
	}
	return cur, nil
}
