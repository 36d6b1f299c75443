package route

import (
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// describe gives its role to a function that routes.funcs lists, and to a method of one of the repository's
// interfaces that is named and shaped like a router's. An interface that routes.funcs describes is left as described.
//
//	type Router interface { Get(path string, h http.Handler); Group(prefix string) Router }
func (m *Model) describe(c *model.Callee) {
	group := catalog.Route{Syntax: catalog.Braces | catalog.Colons, Router: catalog.Receiver, Nests: true}
	described := false
	for _, listed := range m.Policy.Routes.Funcs {
		described = described || strings.HasPrefix(listed.Func, strings.TrimSuffix(c.Symbol, c.Func.Name()))
		if listed.Func == c.Symbol {
			group.Template = listed.PathArg
			c.Roles = append(c.Roles, group)
		}
	}
	if described || !c.IsAbstract() || !m.Owns(c.Func.Pkg()) {
		return
	}
	takesPath := c.Sig.Params().Len() > 0 && m.IsString(c.Sig.Params().At(0).Type())
	if role, ok := model.RegistrarRole(c.Sig); ok && c.Words.Says(names.Registers) {
		c.Roles = append(c.Roles, role)
	} else if takesPath && c.Words.Says(names.Groups) && m.Class(c.Sig.Recv().Type()).Router {
		c.Roles = append(c.Roles, group)
	}
}

// ownGroupRole returns the role of one of the repository's functions that is shaped like a group:
//
//	func group(r Router, path string, register func(Router))
func (m *Model) ownGroupRole(c *model.Callee) (catalog.Route, bool) {
	role, nests := catalog.Route{Template: catalog.None, Router: catalog.None, Nests: true}, false
	for param := range c.Sig.Params().Variables() {
		fn, ok := param.Type().Underlying().(*types.Signature)
		nests = nests || ok && fn.Params().Len() == 1 && m.Class(fn.Params().At(0).Type()).Router
	}
	if !nests || c.Func == nil || !m.Owns(c.Func.Pkg()) {
		return role, false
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
	return role, role.Router != catalog.None
}

// bindRegistrar treats the call of a function value as a registration if its signature is a router's.
// The value itself stands for the router, whose prefix a method value keeps: add := r.GET; add("/a", h).
func (m *Model) bindRegistrar(c *model.Call) {
	sig := c.Signature()
	if sig == nil {
		return
	}
	if role, ok := model.RegistrarRole(sig); ok {
		c.Callee = &model.Callee{Sig: sig, PrefixArg: catalog.None, Roles: []catalog.Role{role}}
		c.Recv = c.Expr.Fun
	}
}
