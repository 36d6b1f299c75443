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
)

// Effect notes what a call does to routers, and to the functions that it is given: r.Route("/v1", func(r chi.Router) {…}).
func (m *Model) Effect(c *model.Call) {
	m.shareParameters()
	if c.Callee == nil {
		m.bindRegistrar(c)
	}
	if c.Callee == nil {
		m.bindListed(c)
		return
	}
	m.noteGuard(c)
	m.design.note(c)
	role, _ := model.RoleOf[catalog.Route](c.Callee)
	if !role.Nests {
		role = m.ownGroupRole(c.Callee)
	}
	for i := 0; role.Nests && i < len(c.Args); i++ {
		target, _ := m.TargetOf(c.Args[i])
		switch {
		case target.Body == nil:
			m.handOver(target.Func, c.Args[i], c.Caller, func() value.Value { return m.group(c, role) })
		case target.Body.Sig.Params().Len() == 0:
			m.runBy[target.Body] = append(m.runBy[target.Body], groupCall{c, role})
		default:
			m.give(target.Body, func() value.Value { return m.group(c, role) })
		}
	}
}

// give passes a router to each parameter of a function that takes one.
func (m *Model) give(fn *flow.Function, router func() value.Value) {
	for i := range fn.Sig.Params().Len() {
		if m.Class(fn.Sig.Params().At(i).Type()).Router {
			fn.Give(i, router)
			m.given[fn] = true
		}
	}
}

func (m *Model) takesRouter(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return m.Class(v.Type()).Router })
}

// bindListed gives the router that a call passes to some function value to each function of that type which the caller names:
//
//	for _, register := range []func(chi.Router){users, orders} { register(r) }
func (m *Model) bindListed(c *model.Call) {
	i := slices.IndexFunc(c.Args, func(e ast.Expr) bool { return m.ClassOf(e).Router })
	if i < 0 || c.Caller == nil {
		return
	}
	for node := range ast.Preorder(c.Caller.TopLevel().Syntax) {
		id, _ := node.(*ast.Ident)
		fn, ok := m.Info.Uses[id].(*types.Func)
		if !ok {
			continue
		}
		if callee := m.CalleeOf(fn); callee.Body != nil && len(callee.Body.CalledAt) == 0 && types.Identical(callee.Sig, c.Signature()) {
			m.give(callee.Body, func() value.Value { return m.Eval(c.Args[i]) })
		}
	}
	for _, cur := range m.References {
		name, parent := cur.Node().(ast.Expr), cur.Parent().Node()
		fn, _ := m.Referent(name).(*types.Func)
		call, isArgument := parent.(*ast.CallExpr)
		isListed := (!isArgument || m.Builtin(call) == "append") && syntax.Contains(c.Caller.TopLevel().Syntax, name.Pos())
		if isListed && types.Identical(m.Info.TypeOf(name), c.Signature()) {
			m.handOver(fn, name, c.Caller, func() value.Value { return m.Eval(c.Args[i]) })
		}
	}
}

// ownGroupRole returns the role of one of the repository's functions that is shaped like a group, or else the zero role:
//
//	func group(r Router, path string, register func(Router))
//	func (r *Router) Group(path string, register func())
func (m *Model) ownGroupRole(c *model.Callee) catalog.Route {
	role := catalog.Route{Template: catalog.None, Router: catalog.None}
	for param := range c.Sig.Params().Variables() {
		if fn, ok := param.Type().Underlying().(*types.Signature); ok {
			role.Nests = role.Nests || fn.Params().Len() == 1 && m.takesRouter(fn) || fn.Params().Len() == 0 && c.Words.Says(names.Groups)
		}
	}
	if !role.Nests || c.Func == nil || !m.Owns(c.Func.Pkg()) {
		return catalog.Route{}
	}
	if c.Sig.Recv() != nil && m.Class(c.Sig.Recv().Type()).Router {
		role.Router = catalog.Receiver
	}
	for i := range c.Sig.Params().Len() {
		if typ := c.Sig.Params().At(i).Type(); m.Class(typ).Router {
			role.Router = catalog.Operand(i)
		} else if m.Class(typ).IsString && role.Template == catalog.None {
			role.Template = catalog.Operand(i)
		}
	}
	role.Nests = role.Router != catalog.None
	return role
}
