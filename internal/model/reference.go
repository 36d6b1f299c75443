package model

import (
	"go/ast"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A Reference is a place that names a function which has some role.
type Reference struct {
	Name   ast.Expr
	Callee *Callee
	Call   *Call          // nil if it is not called there
	Cursor *syntax.Cursor // at the call, or else at Name
}

// RoleReferences returns the places that name a function of the catalogue or the policy, in source order.
func (m *Package) RoleReferences() []Reference {
	var list []Reference
	for _, c := range m.Calls {
		if c.Callee != nil && len(c.Callee.Roles) > 0 && c.Fun == syntax.Uninstantiated(c.Expr.Fun) {
			list = append(list, Reference{c.Fun, c.Callee, c, c.Cur})
		}
	}
	for _, cur := range m.References {
		name := cur.Node().(ast.Expr)
		if callee := m.FunctionIn(name); len(callee.Roles) > 0 {
			list = append(list, Reference{name, callee, nil, cur})
		}
	}
	return list
}
