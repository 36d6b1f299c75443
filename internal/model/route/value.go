package route

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// Result returns the router that a call gives, if its role says which.
func (m *Model) Result(c *model.Call) (value.Value, bool) {
	if role, ok := model.RoleOf[catalog.Route](c.Callee); ok && role.Nests && !role.InPlace {
		return m.NestedPrefix(c, role), true
	}
	return nil, false
}

// Held adds to a router what the variable or field that it is read from says of it.
func (m *Model) Held(v value.Value, _ *types.Var, _ ast.Expr) value.Value { return v }

// Registrations returns the places that put a generated server to use.
func (m *Model) Registrations() []record.Registration { return nil }
