package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A place mixes all instances of a struct. Where the instance can be traced to the literals that made it, they stay apart:
//
//	head, label := option{"usr"}, option{"people"}
//	use(head.text) // "usr" alone
//
// A map's constant keys are kept apart in the same way.

// A Member is a field of a struct, or without one a constant key of a map.
type Member struct {
	Name  string
	Field *types.Var
}

// MemberOf returns the member that a field is.
func MemberOf(field *types.Var) Member { return Member{field.Name(), field.Origin()} }

// A change is an assignment to a member of a variable: v.f = x, or v[k] = x.
type change struct {
	member  Member
	anyKey  bool // the key is not constant
	compute func() value.Value
}

type memberKey struct {
	of     any // a variable or a function
	member Member
}

// untraced stands, in the value of a member, for an instance whose literal was not found.
var untraced = value.Of(value.Part{Text: "untraced"})

// noteChange records a change of a member of base. A field that is changed in an instance
// from elsewhere, as in func (k *Kind) Set(h string) { k.Head = h }, may be changed in any.
func (t *Tracer) noteChange(base ast.Expr, c change) {
	v := t.VariableOf(base)
	if v != nil {
		t.changes[v.Origin()] = append(t.changes[v.Origin()], c)
	}
	if field := c.member.Field; field != nil && (v == nil || v.Kind() != types.LocalVar && v.Kind() != types.PackageVar && v.Kind() != types.ResultVar) {
		t.Place(field).mutable = true
	}
}

// Member returns the value of a member of e, and whether each instance that e may be was found.
func (t *Tracer) Member(e ast.Expr, m Member) (value.Value, bool) {
	if t.mutable(m) {
		return nil, false
	}
	return traced(t.member(e, m))
}

func (t *Tracer) mutable(m Member) bool { return m.Field != nil && t.Place(m.Field).mutable }

// VariableMember is Member for a package-level variable, and ResultMember for a function's first result, in terms of its inputs.
func (t *Tracer) VariableMember(v *types.Var, m Member) (value.Value, bool) {
	val, ok := traced(t.variableMember(v, m))
	return val, ok && !t.mutable(m)
}

func (t *Tracer) ResultMember(fn *Function, m Member) (value.Value, bool) {
	val, ok := traced(t.Solve(t.memberCell(fn, m), func() value.Value {
		var set value.Set
		for _, ret := range fn.returns {
			if len(ret.Results) == 0 {
				set.AddAll(t.variableMember(fn.Sig.Results().At(0), m))
			} else {
				set.AddAll(t.member(ret.Results[0], m))
			}
		}
		return set.Value()
	}))
	return val, ok && !t.mutable(m)
}

func traced(v value.Value) (value.Value, bool) {
	found := v.Filter(func(s value.Shape) bool { return !slices.Equal(s, untraced[0]) })
	return found, len(found) == len(v)
}

func (t *Tracer) memberCell(of any, m Member) *Cell {
	key := memberKey{of, m}
	if t.members[key] == nil {
		t.members[key] = &Cell{}
	}
	return t.members[key]
}

func (t *Tracer) member(e ast.Expr, m Member) value.Value {
	switch e := syntax.Pointee(e).(type) {
	case *ast.StarExpr:
		return t.member(e.X, m)
	case *ast.CompositeLit:
		return t.literalMember(e, m)
	case *ast.CallExpr:
		if name := t.Builtin(e); name == "make" || name == "new" {
			return nil
		}
		if c := t.calls[e]; c != nil {
			if v, ok := t.model.CallMember(c, m); ok {
				return v
			}
		}
	default:
		if t.Info.Types[e].IsNil() {
			return nil
		}
		switch v := t.VariableOf(e); {
		case v == nil, v.IsField() && m.Field != nil:
		case v.Kind() == types.PackageVar && v.Pkg() != t.pkg:
			if imported, ok := t.model.ImportedMember(v, m, e); ok {
				return value.Union(imported, t.CloseOver(t.changed(v, m), nil))
			}
		default:
			return t.variableMember(v.Origin(), m)
		}
	}
	return untraced
}

func (t *Tracer) literalMember(lit *ast.CompositeLit, m Member) value.Value {
	for field, e := range t.FieldsOf(lit) {
		if field.Origin() == m.Field {
			return t.Eval(e).Mark(value.Row, value.Text)
		}
	}
	var set value.Set
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && m.Field == nil {
			if key, constant := t.ConstantString(pair.Key); key == m.Name || !constant {
				set.AddAll(t.Eval(pair.Value).Mark(value.Row, value.Text))
			}
		}
	}
	return set.Value()
}

// variableMember returns the member of all that is ever assigned to a variable, with the changes that are made through it.
func (t *Tracer) variableMember(v *types.Var, m Member) value.Value {
	if len(t.changes[v]) == 0 && (v.Kind() == types.ParamVar || v.Kind() == types.RecvVar) {
		return untraced
	}
	return t.Solve(t.memberCell(v, m), func() value.Value {
		var set value.Set
		set.AddAll(t.changed(v, m))
		if l := t.locals[v]; l != nil {
			for _, d := range l.defs {
				if d.expr != nil {
					set.AddAll(t.member(d.expr, m))
				} else if d.kind != zeroes && (d.kind != extends || m.Field != nil) {
					set.AddAll(untraced)
				}
			}
			return set.Value()
		}
		for _, e := range t.Place(v).exprs {
			set.AddAll(t.member(e, m))
		}
		if v.IsField() {
			set.AddAll(untraced)
		}
		return t.CloseOver(set.Value(), nil)
	})
}

func (t *Tracer) changed(v *types.Var, m Member) value.Value {
	var set value.Set
	for _, c := range t.changes[v] {
		if c.member == m || c.anyKey && m.Field == nil {
			set.AddAll(c.compute())
		}
	}
	return set.Value()
}

// Keys returns the constant keys that a package-level map is given.
func (t *Tracer) Keys(v *types.Var) []Member {
	var keys []Member
	for _, key := range value.TakeMarked(t.Contents(t.Place(v)), value.MapKey).Wholes(value.Text) {
		keys = append(keys, Member{Name: key.Text})
	}
	return keys
}

// lookUp returns the value of a map's entry: for a constant key its own, and else any.
func (t *Tracer) lookUp(e *ast.IndexExpr) value.Value {
	if key, ok := t.ConstantString(e.Index); ok {
		entry, all := t.Member(e.X, Member{Name: key})
		if !all {
			return value.Union(entry, value.Opaque)
		}
		return value.OrUnknown(entry)
	}
	if t.Info.Types[e.Index].Value != nil {
		return value.Opaque
	}
	// What a parameter holds is unknown, since its keys cannot be told from its entries.
	entries := t.Eval(e.X).Filter(func(s value.Shape) bool { return len(s) == 0 || !s[0].Has(value.MapKey) })
	known := entries.Filter(func(s value.Shape) bool { return !s.Is(value.Input) })
	if len(known) < len(entries) {
		return value.Union(known, value.Opaque)
	}
	return value.OrUnknown(known)
}
