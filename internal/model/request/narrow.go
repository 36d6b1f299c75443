package request

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// noString marks an input in a branch that a string cannot take. It shares its bit with a trait that only a Keyed input has.
const noString = model.HeaderKey

// InBranch returns the value of a variable without its request IDs, if a type switch declares it for a branch that they cannot take:
//
//	switch v := field.(type) { case time.Duration: … }
func (m *Model) InBranch(v value.Value, from *types.Var) value.Value {
	if from.Kind() != types.LocalVar || !v.Has(value.Input, model.RequestID) {
		return v
	}
	if m.clauses == nil {
		m.clauses = map[types.Object]*ast.CaseClause{}
		for node, obj := range m.Info.Implicits {
			if clause, ok := node.(*ast.CaseClause); ok {
				m.clauses[obj] = clause
			}
		}
	}
	switch clause := m.clauses[from]; {
	case clause == nil:
		return v
	case clause.List != nil:
		return m.Narrowed(v, clause.List...)
	case m.hasStringCase(clause):
		return m.Narrowed(v)
	}
	return v
}

// hasStringCase reports whether the type switch that has a clause also has one for strings.
func (m *Model) hasStringCase(clause *ast.CaseClause) bool {
	isString := func(e ast.Expr) bool { return types.Unalias(m.Info.TypeOf(e)) == types.Typ[types.String] }
	for node := range ast.Preorder(m.DeclarationAt(clause.Pos())) {
		if body, ok := node.(*ast.BlockStmt); ok && slices.Contains(body.List, ast.Stmt(clause)) {
			return slices.ContainsFunc(body.List, func(s ast.Stmt) bool { return slices.ContainsFunc(s.(*ast.CaseClause).List, isString) })
		}
	}
	return false
}

// Narrowed returns what is left of a value once it is known to have one of some types.
func (m *Model) Narrowed(v value.Value, to ...ast.Expr) value.Value {
	if slices.ContainsFunc(to, func(e ast.Expr) bool { return m.takesRequestID(m.Info.TypeOf(e)) }) {
		return v
	}
	// The package itself may have converted a request ID to such a type, as for a context.
	converted := slices.ContainsFunc(to, func(e ast.Expr) bool { return m.Shares(m.Info.TypeOf(e)) })
	return v.Edit(func(p value.Part) value.Part {
		if p.Kind == model.RequestID && !converted {
			return value.Part{}
		} else if p.Kind == value.Input && !p.Has(value.Keyed) {
			p.Traits |= noString
		}
		return p
	})
}

// takesRequestID is true of string, a type that is named for request IDs, an interface, and what holds any of them.
func (m *Model) takesRequestID(typ types.Type) bool {
	if typ == nil || types.IsInterface(typ) || m.Class(typ).RequestID != "" {
		return true
	}
	switch typ := types.Unalias(typ).(type) {
	case *types.Basic:
		return typ.Kind() == types.String
	case *types.Named:
		list, ok := typ.Underlying().(interface{ Elem() types.Type })
		return m.Words(typ.Obj().Name()).EndsInRequestID() || ok && (m.IsString(list.Elem()) || types.IsInterface(list.Elem()))
	case interface{ Elem() types.Type }:
		return m.takesRequestID(typ.Elem())
	}
	return false
}

// Through keeps a caller's request ID out of an input that only other types reach.
func Through(p, input value.Part) value.Part {
	switch {
	case !input.Has(noString) || input.Has(value.Keyed):
	case p.Kind == model.RequestID:
		return value.Part{}
	case p.Kind == value.Input && !p.Has(value.Keyed):
		p.Traits |= noString
	}
	return p
}
