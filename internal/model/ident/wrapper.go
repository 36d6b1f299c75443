package ident

import (
	"go/ast"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// Wrapped returns the value of the literal of a struct that stands for an ID or an optional value, or otherwise if it has none:
//
//	sql.NullString{String: s, Valid: true}
//	ID{prefix: "usr", raw: ulid.Make()}
func (m *Model) Wrapped(lit *ast.CompositeLit, class *model.Class, otherwise value.Value) value.Value {
	var head, held value.Value
	for field, e := range m.FieldsOf(lit) {
		switch field.Origin() {
		case class.Held:
			held = m.Eval(e)
		case class.Head:
			head = m.Eval(e)
		}
	}
	switch {
	case held == nil:
		return otherwise
	case head == nil || !model.HasFresh(held):
		return held
	}
	return m.Combine(lit, []value.Value{head, value.Constant(m.Policy.Separator, lit), held})
}

// Held returns the value of the field that a struct with the value v stands for: without a prefix that it keeps apart.
func (m *Model) Held(v value.Value, class *model.Class) value.Value {
	if class.Head == nil {
		return v
	}
	var set value.Set
	for _, shape := range v {
		if len(shape) > 0 && !shape.Is(model.PrefixedID) {
			set.Add(shape[len(shape)-1:])
		}
	}
	return value.OrUnknown(set.Value())
}

// WrapperEffect notes that setting the field which a variable stands for sets the variable: id.raw = ulid.Make().
func (m *Model) WrapperEffect(a flow.Assignment) {
	if a.Form == flow.FieldForm && a.Base != nil && m.Class(a.Holder).Held == a.Field.Origin() {
		if _, ok := ast.Unparen(a.Base).(*ast.Ident); ok {
			m.Update(a.Cur, a.Function, a.Base, a.Value)
		}
	}
}

// spellsWrapper reports whether a call gives the text of an ID that one of the repository's structs wraps, however it does that.
func (m *Model) spellsWrapper(c *model.Call) bool {
	return c.Recv != nil && c.Func != nil && c.Func.Name() == "String" && m.Owns(c.Func.Pkg()) && m.ClassOf(c.Recv).Held != nil
}

// EmbeddedSink emits the sink for the ID of an embedded base that is built elsewhere. It is its owner's:
//
//	Order{Entity: core.NewEntity("ord")}
func (m *Model) EmbeddedSink(a flow.Assignment) {
	owner := syntax.NamedType(a.Holder)
	if a.Form != flow.FieldForm || !a.Field.Embedded() || owner == nil || !m.Owns(owner.Pkg()) || m.Class(a.Field.Type()).Carries {
		return
	}
	base, fields := syntax.NamedType(a.Field.Type()), syntax.StructOf(a.Field.Type())
	if _, isLiteral := syntax.Pointee(a.Expr).(*ast.CompositeLit); isLiteral || base == nil || fields == nil {
		return
	}
	// An entity that another embeds keeps its own ID, as in UserWithRoles{User: NewUser()}.
	if entity := m.EntityOfType(base); m.Policy.Registry.Entity(entity) != nil || !names.Of(base.Name()).IsBase() {
		return
	}
	for field := range fields.Fields() {
		if name := m.Words(field.Name()); len(name) == 1 && name.IsID() {
			id, _ := m.Member(a.Expr, flow.MemberOf(field))
			d := model.Detail{Kind: model.IDSink, Name: owner.Name() + "." + field.Name(), Form: flow.FieldForm, Flags: model.OwnID}
			d.Entity = m.EntityOfType(m.recordOf(a))
			m.Emit(model.Sink{Detail: d, Value: id, Node: a.Expr})
		}
	}
}
