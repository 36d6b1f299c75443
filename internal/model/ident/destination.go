package ident

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// AssignmentSinks emits the sinks that an assignment's target is by its name: userID, resetToken or avatarURL.
func (m *Model) AssignmentSinks(a flow.Assignment) {
	if a.Form == flow.ResultForm {
		a.Name = m.ResultName(a.Function, a.Position)
	}
	kinds := m.DestinationKinds(a.Name)
	if kinds == nil && a.Form == flow.FieldForm && m.holdsTheSecret(a) {
		kinds = []model.SinkKind{model.SecretSink}
	}
	if kinds == nil {
		return
	}
	if a.Form == flow.KeyForm && (m.IsLogged(a.Cur) || syntax.IsType(a.Holder, "net/http", "Header")) {
		return
	}
	val := a.Value()
	if !val.Has(value.Input, value.Formatted, model.Fresh, model.Entropy, model.ForeignID) && kinds[0] != model.LinkSink {
		return
	}
	for _, kind := range kinds {
		d := model.Detail{Kind: kind, Name: a.QualifiedName(), Form: a.Form}
		switch kind {
		case model.IDSink:
			m.describeID(&d, a)
		case model.SecretSink:
			// In the SDKs of AWS, RunTaskInput.ClientToken is an idempotency key.
			if m.GuardsNothing(a.Name, a.Function, a.QualifiedName()) || strings.HasSuffix(d.Name, "Input.ClientToken") {
				continue
			}
		case model.LinkSink:
			// A variable called url is as likely to be fetched as to be shown.
			if a.Form == flow.VariableForm {
				continue
			} else if m.isOutboundRequest(a.Holder) {
				d.Kind = model.FetchSink
			}
		}
		m.Emit(model.Sink{Detail: d, Value: val, Node: a.Expr})
	}
}

// holdsTheSecret reports whether a field is the value of a struct named as a secret, as APIKey.Key and Token.Value are.
func (m *Model) holdsTheSecret(a flow.Assignment) bool {
	if a.Name != "Key" && a.Name != "Value" || syntax.NamedType(a.Holder) == nil {
		return false
	}
	holder := m.Words(syntax.NamedType(a.Holder).Name())
	return holder.IsSecret() && (a.Name == "Value" || holder.Has("key"))
}

func (m *Model) describeID(d *model.Detail, a flow.Assignment) {
	name := m.Words(a.Name)
	d.Entity = m.EntityNamed(name)
	if a.Form == flow.ResultForm && isConstructor(name) && d.Entity != "" {
		d.Flags |= model.Constructor
	}
	holder := syntax.NamedType(a.Holder)
	if a.Form != flow.FieldForm || holder == nil {
		return
	}
	if d.Entity == holder.Name() {
		d.Entity = m.EntityOfType(holder)
	}
	if record := m.recordOf(a); len(name) == 1 && m.Owns(record.Pkg()) {
		d.Entity, d.Flags = m.EntityOfType(record), model.OwnID
		d.Record = symbolOf(record)
		if isMapped(record.Type()) {
			d.Flags |= model.Mapped
		}
		if m.Words(record.Name()).IsResponse() {
			d.Flags |= model.Message
		}
	} else if len(name) > 1 && m.Owns(holder.Pkg()) && hasOwnID(a.Holder) {
		d.Flags |= model.SecondID
	}
}

// hasOwnID reports whether a struct has a field ID, perhaps through one that it embeds.
func hasOwnID(record types.Type) bool {
	return slices.ContainsFunc([]string{"ID", "Id"}, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(record, true, nil, name)
		_, isField := member.(*types.Var)
		return isField
	})
}

// isConstructor reports whether a function is named like NewUserID or GenerateUserID.
func isConstructor(name names.Name) bool {
	return name.IsID() && (name[0] == "new" || name[0] == "generate")
}

// recordOf returns the struct whose own field an assignment sets. Of several that embed one another,
// as in User{Base: Base{ID: id}}, it is the outermost that is a registered entity, or else the outermost.
func (m *Model) recordOf(a flow.Assignment) *types.TypeName {
	nested := []*types.TypeName{syntax.NamedType(a.Holder)}
	if declarer, _ := syntax.FieldDeclaration(a.Field, a.Holder); declarer != nil {
		nested = append(nested, declarer)
	}
	for cur := a.Cur; a.Base == nil; {
		outer, field := m.FieldAround(cur)
		if field == nil || !field.Embedded() || syntax.NamedType(m.Info.TypeOf(outer.Node().(ast.Expr))) == nil {
			break
		}
		cur, nested = outer, slices.Insert(nested, 0, syntax.NamedType(m.Info.TypeOf(outer.Node().(ast.Expr))))
	}
	registered := func(obj *types.TypeName) bool { return m.Policy.Registry.Entity(m.EntityOfType(obj)) != nil }
	return nested[max(slices.IndexFunc(nested, registered), 0)]
}

// GuardsNothing reports whether a destination is called just a token, and its package, its function
// or that function's parameters, or any further name, speaks of locks, pages or the like:
//
//	func (l *Locker) Acquire() { token := ulid.Make() }
func (m *Model) GuardsNothing(destination string, fn *flow.Function, further ...string) bool {
	around := append(further, m.Scope.Name)
	if fn := fn.TopLevel(); fn != nil && fn.Obj != nil {
		around = append(around, fn.Obj.Name(), m.CalleeOf(fn.Obj).Owner())
		for param := range fn.Sig.Params().Variables() {
			if m.Words(param.Name()).Says(names.Lock) {
				around = append(around, param.Name())
			}
		}
	}
	return m.Words(destination).IsBareToken() && slices.ContainsFunc(around, func(identifier string) bool {
		return m.Words(identifier).IsHarmless() || m.Words(identifier).TakesLock()
	})
}

// isOutboundRequest reports whether a struct describes a request to send: Request{Method: "GET", URL: u}.
func (m *Model) isOutboundRequest(holder types.Type) bool {
	if holder == nil || syntax.StructOf(holder) == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(holder, true, nil, "Method")
	obj := syntax.NamedType(holder)
	return method != nil && (obj == nil || m.Words(obj.Name()).Has("request", "req"))
}

// ParameterSinks treats the named parameters of a callee as destinations.
func (m *Model) ParameterSinks(c *model.Call) {
	params := c.Callee.Sig.Params()
	for i := range params.Len() {
		name := params.At(i).Name()
		for _, kind := range m.DestinationKinds(name) {
			if kind == model.LinkSink || kind == model.SecretSink && m.GuardsNothing(name, c.Caller, c.Callee.Name()) {
				continue
			}
			d := model.Detail{Kind: kind, Name: name, Form: flow.ParameterForm}
			if kind == model.IDSink {
				d.Entity = m.EntityNamed(m.Words(name))
			}
			for _, arg := range c.ArgsAt(catalog.Operand(i)) {
				m.Emit(model.Sink{Detail: d, Value: m.Eval(arg), Node: arg})
			}
		}
	}
}
