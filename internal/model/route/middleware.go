package route

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

func (m *Model) isReassigned(v *types.Var, since *model.Call, at ast.Expr) bool {
	before := m.Reaching(v, since.Expr.Pos())
	return slices.ContainsFunc(m.Reaching(v, at.Pos()), func(now flow.Assigned) bool {
		// g = g.Group("/x") has the sign in its value already.
		return !slices.ContainsFunc(before, func(then flow.Assigned) bool { return then.Expr == now.Expr })
	})
}

// noteGuard notes a statement that puts middleware before a router's later routes: all of them, or those under a path.
func (m *Model) noteGuard(c *model.Call) {
	if _, alone := c.Cur.Parent().Node().(*ast.ExprStmt); !alone || c.Caller == nil || !c.Callee.Words.Says(names.Uses) {
		return
	}
	router := c.Recv
	if router == nil && len(c.Args) > 0 {
		router = c.Args[0]
	}
	hasPath := slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.IsString(syntax.ElementOf(m.Info.TypeOf(e))) })
	if router == nil || !m.ClassOf(router).Router {
		return
	} else if hasPath {
		if c.Recv != nil && slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.isAdminCheck(e, true) }) {
			m.pathGuards = append(m.pathGuards, c)
		}
		return
	}
	calls := []*model.Call{c}
	isSame := func(inner *model.Call) bool {
		return inner != nil && inner.Recv != nil && inner.Func != nil && inner.Func.Name() == c.Func.Name()
	}
	for inner := m.CallAt(router); isSame(inner); inner = m.CallAt(router) { // Use(a).Use(b)
		calls, router = append(calls, inner), inner.Recv
	}
	if v := m.VariableOf(router); v != nil {
		m.guards[v.Origin()] = append(m.guards[v.Origin()], calls...)
	}
}

// checksAbove returns the sign of a check that a call's router was given for a path above the call's template:
//
//	app.Use("/staff", requireAdmin)
//	app.Get("/staff/users/:id", show)
func (m *Model) checksAbove(c *model.Call) []record.Sign {
	for _, g := range m.pathGuards {
		role, registers := model.RoleOf[catalog.Route](c.Callee)
		if !registers || g.Caller != c.Caller || g.Expr.End() > c.Expr.Pos() || c.Arg(role.Template) == nil {
			continue
		}
		v := m.VariableOf(g.Recv)
		prefix, isConstant := m.ConstantString(g.Args[0])
		template, _ := m.ConstantString(c.Arg(role.Template))
		if v != nil && v == m.VariableOf(c.Recv) && !m.isReassigned(v, g, c.Recv) && isConstant && strings.HasPrefix(template+"/", strings.TrimSuffix(prefix, "/")+"/") {
			return m.checksOf(g)
		}
	}
	return nil
}

// firstChecks returns the signs of the middleware that the group which a call makes is given, in a variable, before any other use.
func (m *Model) firstChecks(v *types.Var, made *model.Call) (signs []record.Sign) {
	guards := m.guards[v.Origin()]
	if len(guards) == 0 {
		return nil
	}
	from := v.Pos() // of a parameter
	if v.Kind() != types.ParamVar {
		from = made.Expr.End()
	}
	for _, c := range m.CallsIn(guards[0].Caller, from) {
		if slices.Contains(guards, c) {
			signs = append(signs, m.checksOf(c)...)
		} else if m.Mentions(c.Expr, v) {
			break
		}
	}
	return signs
}

// checksOf returns a sign if a check for admins stands before the handlers of a call.
func (m *Model) checksOf(c *model.Call) []record.Sign {
	args, isUse := c.Args, c.Callee.Words.Says(names.Uses)
	role, registers := model.RoleOf[catalog.Route](c.Callee)
	if role.Nests && role.IsGroup() && role.Template != catalog.None { // which takes middleware, and a function that fills it
		isUse, args = true, slices.DeleteFunc(slices.Clone(args), m.fillsGroup)
	} else if registers && !isUse {
		// The handler itself may well be named CheckAdmin. Only what is wrapped around it counts.
		if i := m.handlerIndex(c); i >= 0 && m.CallAt(ast.Unparen(args[i])) == nil && !c.Expr.Ellipsis.IsValid() {
			args = slices.Delete(slices.Clone(args), i, i+1)
		}
	}
	if slices.ContainsFunc(m.elements(args), func(e ast.Expr) bool { return m.isAdminCheck(e, isUse) }) {
		return []record.Sign{{Name: "a check for admins"}}
	}
	return m.checksAbove(c)
}

func (m *Model) fillsGroup(e ast.Expr) bool {
	typ := m.Info.TypeOf(e)
	if typ == nil {
		return false
	}
	sig, ok := typ.Underlying().(*types.Signature)
	return ok && (sig.Params().Len() == 0 || m.takesRouter(sig))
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
