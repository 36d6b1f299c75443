package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
)

// A MemberValue is the value of one field or constant key of a variable or a result.
type MemberValue struct {
	Name  string
	Value value.Value
}

// An ExportedMember is a member of a variable or of a function's result, with its value as this package has it.
type ExportedMember struct {
	Of    types.Object
	Field *types.Var // nil for a key
	Value value.Value
}

// MemberOfInput returns the input that stands for a field of base, if that is a parameter, and
// nil otherwise. With it, a result that holds the field has the prefix of the instance that a call gives:
//
//	func (f Format) Format(id uuid.UUID) string { return f.prefix + encode(id) }
func (m *Package) MemberOfInput(base ast.Expr, field *types.Var) value.Value {
	input, ok := m.InputOf(m.VariableOf(base))
	if !ok || !m.IsGenerator(field.Pkg()) && !m.Words(field.Name()).Has("prefix") {
		return nil
	}
	input.Traits, input.Variant = value.Member, field.Name()
	return value.Of(input)
}

// ofInstances gives the members of inputs in a callee's result their values at a call.
// If all are found, the shapes that stand for any instance go.
func (m *Package) ofInstances(c *Call, v value.Value) value.Value {
	if len(WithoutMembers(v)) == len(v) {
		return v
	}
	all := true
	v = m.Substitute(v, c.Expr, func(input value.Part) (value.Value, bool) {
		if !input.Has(value.Member) || !c.Body.Takes(input) {
			return nil, false
		}
		operand := c.Operand(int(input.Param))
		var field *types.Var
		if operand != nil && c.Func != nil {
			obj, _, _ := types.LookupFieldOrMethod(m.Info.TypeOf(operand), true, c.Func.Pkg(), input.Variant)
			field, _ = obj.(*types.Var)
		}
		if field == nil {
			all = false
			return nil, true
		}
		own, ok := m.Member(operand, flow.MemberOf(field))
		if !ok {
			all = false
			return m.MemberOfInput(operand, field), true
		}
		if len(own) == 0 {
			return value.Empty, true
		}
		return own, true
	})
	anyInstance := func(p value.Part) bool { return p.Has(Merged) && (p.Kind == value.Text || p.Kind == value.Input) }
	return v.Filter(func(s value.Shape) bool { return !all || !slices.ContainsFunc(s, anyInstance) })
}

// WithoutMembers returns the shapes that have no member of an input.
func WithoutMembers(v value.Value) value.Value {
	return v.Filter(func(s value.Shape) bool {
		return !slices.ContainsFunc(s, func(p value.Part) bool { return p.Has(value.Member) })
	})
}

// CallMember returns the value of a member of a call's first result, if the callee's code shows it.
func (m *Package) CallMember(call *flow.Call, member flow.Member) (value.Value, bool) {
	c := m.Calls[call.Index]
	switch {
	case c.Callee == nil:
		return nil, false
	case c.Body != nil:
		v, ok := m.ResultMember(c.Body, member)
		return m.Applied(c, Enter(v, c.Expr)), ok
	}
	v, ok := memberIn(c.Callee.Summary, member)
	return m.Applied(c, Enter(v, c.Expr)), ok
}

// ImportedMember returns the value of a member of another package's variable, if its summary has it.
func (m *Package) ImportedMember(v *types.Var, member flow.Member, at ast.Expr) (value.Value, bool) {
	val, ok := memberIn(m.ImportSummary(v), member)
	return Enter(val, at), ok
}

func memberIn(s *Summary, member flow.Member) (value.Value, bool) {
	if s != nil {
		if i, ok := slices.BinarySearchFunc(s.Members, member.Name, func(v MemberValue, name string) int { return strings.Compare(v.Name, name) }); ok {
			return s.Members[i].Value, true
		}
	}
	return nil, false
}

// variableMembers returns what importers get of the members of a package-level struct or map.
func (m *Package) variableMembers(v *types.Var) []MemberValue {
	members := m.fieldsKeptApart(v.Type(), true)
	if syntax.IsMap(v.Type()) {
		members = m.Keys(v)
	}
	return m.portableMembers(v, members, nil, func(member flow.Member) (value.Value, bool) { return m.VariableMember(v, member) })
}

// resultMembers is variableMembers for a function's first result.
func (m *Package) resultMembers(fn *flow.Function) []MemberValue {
	if fn.Sig.Results().Len() == 0 {
		return nil
	}
	members := m.fieldsKeptApart(fn.Sig.Results().At(0).Type(), false)
	return m.portableMembers(fn.Obj, members, fn, func(member flow.Member) (value.Value, bool) {
		v, ok := m.ResultMember(fn, member)
		return v, ok && (!m.Words(member.Name).IsID() || HasFresh(v))
	})
}

// fieldsKeptApart returns a struct's ID, its prefix, and its other strings if it is small or all are asked for.
func (m *Package) fieldsKeptApart(typ types.Type, all bool) (members []flow.Member) {
	const small = 4
	fields := syntax.StructOf(typ)
	if fields == nil || m.Class(typ).Held != nil {
		return nil
	}
	for field := range fields.Fields() {
		name := m.Words(field.Name())
		isOwnID := len(name) == 1 && name.IsID()
		if m.Owns(field.Pkg()) && (isOwnID || m.IsString(field.Type()) && (all || fields.NumFields() <= small || name.Has("prefix"))) {
			members = append(members, flow.MemberOf(field))
		}
	}
	return members
}

type memberFunc func(flow.Member) (value.Value, bool)

func (m *Package) portableMembers(of types.Object, members []flow.Member, owner *flow.Function, valueOf memberFunc) (list []MemberValue) {
	for _, member := range members {
		if v, ok := valueOf(member); ok {
			m.Members = append(m.Members, ExportedMember{of, member.Field, v})
			v = m.portableResult(v, owner)
			if v != nil {
				list = append(list, MemberValue{member.Name, v})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b MemberValue) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(list, func(a, b MemberValue) bool { return a.Name == b.Name })
}
