package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A sign travels in a router's value as a part of this variant, with its name for Text and its word for Label.
const signVariant = "operators"

func isSign(p value.Part) bool { return p.Kind == model.Router && p.Variant == signVariant }

func signOf(p value.Part) record.Sign { return record.Sign{Name: p.Text, Word: p.Label} }

// signed returns a router with signs that it is the operators'.
func (m *Model) signed(router value.Value, signs ...record.Sign) value.Value {
	if len(signs) == 0 {
		return router
	}
	router = slices.Clone(router)
	for i := range router {
		for _, sign := range signs {
			if !slices.ContainsFunc(router[i], func(p value.Part) bool { return isSign(p) && signOf(p) == sign }) {
				router[i] = append(slices.Clip(router[i]), value.Part{Kind: model.Router, Variant: signVariant, Text: sign.Name, Label: sign.Word})
			}
		}
	}
	return router
}

// Held adds to a router what the variable or field that it is read from says of it: by its name, or by a check that it was given.
//
//	api.Use(requireAdmin)
//	api.GET("/users/:id", h)
func (m *Model) Held(v value.Value, from *types.Var, at ast.Expr) value.Value {
	v = m.imported(v, from, at)
	if !m.Class(from.Type()).Router {
		return v
	}
	if from.IsField() && !m.Owns(from.Pkg()) && at != nil && m.ClassOf(at).Router {
		return m.Eval(at) // a library's router stands for those that it holds: server.Mux
	}
	signs := m.signsOfVariable(from)
	for _, g := range m.guards[from.Origin()] {
		if at != nil && g.Expr.End() <= at.Pos() && syntax.Contains(g.Caller.TopLevel().Syntax, at.Pos()) && !m.isReassigned(from, g, at) {
			signs = append(signs, m.checksOf(g)...)
		}
	}
	return m.signed(v, signs...)
}

func (m *Model) signsOfVariable(v *types.Var) []record.Sign {
	word, ok := m.Words(v.Name()).ForOperators()
	if !ok {
		return nil
	}
	name := v.Name()
	if file := m.Scope.FileAt(v.Pos()); v.Pkg() == m.Pass.Pkg && file != nil {
		name += " in " + syntax.DeclarationAt(file.Syntax, v.Pos())
	}
	return []record.Sign{{Name: name, Word: word}}
}

// signsOfTarget returns the sign of the variable that a call's result is put into: adminHandler := routes().
func (m *Model) signsOfTarget(c *model.Call) []record.Sign {
	if v := m.targetOf(c); v != nil {
		return m.signsOfVariable(v)
	}
	return nil
}

// targetOf returns the variable or field that a call's first result is put into, or nil.
func (m *Model) targetOf(c *model.Call) *types.Var {
	var target ast.Expr
	switch parent := c.Cur.Parent().Node().(type) {
	case *ast.AssignStmt:
		target = parent.Lhs[min(max(slices.Index(parent.Rhs, ast.Expr(c.Expr)), 0), len(parent.Lhs)-1)]
	case *ast.ValueSpec:
		target = parent.Names[min(max(slices.Index(parent.Values, ast.Expr(c.Expr)), 0), len(parent.Names)-1)]
	case *ast.KeyValueExpr:
		target = parent.Key
	}
	if selector, ok := target.(*ast.SelectorExpr); ok {
		target = selector.Sel
	}
	name, _ := target.(*ast.Ident)
	v, _ := m.Info.ObjectOf(name).(*types.Var)
	return v
}

// signsOfGroup returns the signs that all of a new group's routes will have, and so its own template too:
//
//	tenant := r.Group("/tenants/:id")
//	tenant.Use(requireAdmin)
func (m *Model) signsOfGroup(c *model.Call) (signs []record.Sign) {
	holders := []*types.Var{m.targetOf(m.endOfChain(c))}
	for _, arg := range c.Args {
		if fill, _ := m.TargetOf(arg); fill.Body != nil && m.takesRouter(fill.Body.Sig) {
			signs, holders = append(signs, m.signsOf(fill.Body)...), append(holders, fill.Body.Sig.Params().At(0))
		}
	}
	for _, v := range holders {
		if v != nil && m.Class(v.Type()).Router {
			signs = slices.Concat(signs, m.signsOfVariable(v), m.firstChecks(v, c))
		}
	}
	return signs
}

// signsOf returns the sign of the declaration that a function, which may be nil, is or lies in.
func (m *Model) signsOf(fn *flow.Function) []record.Sign {
	fn = fn.TopLevel()
	if fn == nil || fn.Obj == nil {
		return nil
	}
	return m.signsOfName(fn.Obj)
}

// signsOfName returns what a function's name says, or else that of its receiver or package: NewAdminRouter, admin.Routes.
func (m *Model) signsOfName(fn *types.Func) []record.Sign {
	own, receiver := m.Words(fn.Name()), syntax.ReceiverName(fn.Signature())
	if word, ok := own.ForOperators(); ok || m.isSideConsole(fn) {
		return []record.Sign{{Name: syntax.SymbolOf(fn), Word: word}}
	}
	if own.Has("public") {
		return nil
	}
	if word, ok := m.Words(receiver).ForOperators(); ok {
		return []record.Sign{{Name: fn.Pkg().Path() + "." + receiver, Word: word}}
	}
	if names.IsAdminPackage(fn.Pkg().Name()) {
		return []record.Sign{{Name: fn.Pkg().Path(), Word: "admin"}}
	}
	return nil
}

// isSideConsole reports whether a function starts a console beside another server of its package, as StartConsoleServer does
// beside StartAPIServer. That console is for those who run the other server. One that stands alone may be the product itself.
func (m *Model) isSideConsole(fn *types.Func) bool {
	own := m.Words(fn.Name())
	return own.IsConsoleServer() && slices.ContainsFunc(fn.Pkg().Scope().Names(), func(name string) bool {
		other := m.Words(name)
		return len(other) > 1 && other[0] == own[0] && other[len(other)-1] == "server" && !other.Has("console")
	})
}

// signsAt returns the signs of a router or group that a call makes.
func (m *Model) signsAt(c *model.Call) []record.Sign {
	return slices.Concat(m.signsOf(c.Caller), m.checksOf(c))
}
