package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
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

func (m *Model) isReassigned(v *types.Var, since *model.Call, at ast.Expr) bool {
	before := m.Reaching(v, since.Expr.Pos())
	return slices.ContainsFunc(m.Reaching(v, at.Pos()), func(now flow.Assigned) bool {
		// g = g.Group("/x") has the sign in its value already.
		return !slices.ContainsFunc(before, func(then flow.Assigned) bool { return then.Expr == now.Expr })
	})
}

// noteGuard notes a statement that puts middleware before all of a router's later routes.
func (m *Model) noteGuard(c *model.Call) {
	if _, alone := c.Cur.Parent().Node().(*ast.ExprStmt); !alone || c.Caller == nil || !c.Callee.Words.Says(names.Uses) {
		return
	}
	router := c.Recv
	if router == nil && len(c.Args) > 0 {
		router = c.Args[0]
	}
	hasPath := slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.IsString(syntax.ElementOf(m.Info.TypeOf(e))) })
	if router == nil || !m.ClassOf(router).Router || hasPath {
		return
	}
	calls := []*model.Call{c}
	for inner := m.CallAt(router); inner != nil && inner.Recv != nil && inner.Func != nil && inner.Func.Name() == c.Func.Name(); inner = m.CallAt(router) { // Use(a).Use(b)
		calls, router = append(calls, inner), inner.Recv
	}
	if v := m.VariableOf(router); v != nil {
		m.guards[v.Origin()] = append(m.guards[v.Origin()], calls...)
	}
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
	var target ast.Expr
	switch parent := c.Cur.Parent().Node().(type) {
	case *ast.AssignStmt:
		target = parent.Lhs[max(slices.Index(parent.Rhs, ast.Expr(c.Expr)), 0)]
	case *ast.ValueSpec:
		target = parent.Names[max(slices.Index(parent.Values, ast.Expr(c.Expr)), 0)]
	case *ast.KeyValueExpr:
		target = parent.Key
	}
	if selector, ok := target.(*ast.SelectorExpr); ok {
		target = selector.Sel
	}
	name, _ := target.(*ast.Ident)
	if v, ok := m.Info.ObjectOf(name).(*types.Var); ok {
		return m.signsOfVariable(v)
	}
	return nil
}

// signsOf returns the sign of the declaration that a function, which may be nil, is or lies in.
func (m *Model) signsOf(fn *flow.Function) []record.Sign {
	if fn = fn.TopLevel(); fn == nil || fn.Obj == nil {
		return nil
	}
	return m.signsOfName(fn.Obj)
}

// signsOfName returns what a function's name says, or else that of its receiver or package: NewAdminRouter, admin.Routes.
func (m *Model) signsOfName(fn *types.Func) []record.Sign {
	own, receiver := m.Words(fn.Name()), syntax.ReceiverName(fn.Signature())
	if word, ok := own.ForOperators(); ok || own.IsConsoleServer() {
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

// signsAt returns the signs of a router or group that a call makes.
func (m *Model) signsAt(c *model.Call) []record.Sign {
	return slices.Concat(m.signsOf(c.Caller), m.checksOf(c))
}

// checksOf returns a sign if a call puts a check for admins before its handlers.
func (m *Model) checksOf(c *model.Call) []record.Sign {
	args, isUse := c.Args, c.Callee.Words.Says(names.Uses)
	if role, ok := model.RoleOf[catalog.Route](c.Callee); ok && (role.Mounts || !role.IsGroup()) && !isUse {
		// The handler itself may well be named CheckAdmin. Only what is wrapped around it counts.
		if i := m.handlerIndex(c); i >= 0 && m.CallAt(ast.Unparen(args[i])) == nil && !c.Expr.Ellipsis.IsValid() {
			args = slices.Delete(slices.Clone(args), i, i+1)
		}
	}
	if slices.ContainsFunc(m.elements(args), func(e ast.Expr) bool { return m.isAdminCheck(e, isUse) }) {
		return []record.Sign{{Name: "a check for admins"}}
	}
	return nil
}

// handlerIndex returns the position of a registration's handler: its last argument, unless it has a parameter of its own.
func (m *Model) handlerIndex(c *model.Call) int {
	params := c.Callee.Sig.Params()
	for i := range min(params.Len()-1, len(c.Args)) {
		if model.IsHandler(params.At(i).Type()) {
			return i
		}
	}
	return len(c.Args) - 1
}

// isAdminCheck reports whether an expression is named as a check that lets only admins through, or wraps a handler in one.
// Where only middleware can stand, the name need not say that it is a check.
//
//	RequireAdmin, session.MustAdmin(), RequireRole("admin"), logged(adminOnly(h))
func (m *Model) isAdminCheck(e ast.Expr, isMiddleware bool) bool {
	switch typ := m.Info.TypeOf(e); {
	case typ == nil, m.IsString(typ), syntax.IsBool(typ), m.Class(typ).Router:
		return false
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		name := m.Words(m.NameOf(e))
		return name.IsAdmin() && (isMiddleware || name.IsCheck())
	}
	if m.isAdminCheck(call.Fun, isMiddleware) {
		return true
	}
	if len(call.Args) == 1 && m.Info.Types[call.Args[0]].Value != nil {
		return m.Words(m.NameOf(call.Fun)).IsCheck() && m.Words(m.NameOf(call.Args[0])).IsAdmin()
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		typ := m.Info.TypeOf(arg)
		_, isCall := ast.Unparen(arg).(*ast.CallExpr)
		return typ != nil && (isCall || isFunc(typ) && !model.IsHandler(typ)) && m.isAdminCheck(arg, false)
	})
}

func isFunc(typ types.Type) bool {
	_, ok := typ.Underlying().(*types.Signature)
	return ok
}
