package route

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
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
			role := group
			role.Template, role.Endpoint = listed.PathArg, c.Words.Has("handle") || slices.Equal(c.Words, names.Name{"path"})
			c.Roles = append(c.Roles, role)
		}
	}
	if described || len(c.Roles) > 0 {
		return
	}
	if !c.IsAbstract() || !m.Owns(c.Func.Pkg()) {
		if role, ok := m.roleByShape(c); ok {
			c.Roles = append(c.Roles, role)
		}
		return
	}
	takesPath := c.Sig.Params().Len() > 0 && m.IsString(c.Sig.Params().At(0).Type())
	if role, ok := model.RegistrarRole(c.Sig); ok && c.Words.Says(names.Registers) {
		c.Roles = append(c.Roles, role)
	} else if takesPath && c.Words.Says(names.Groups) && m.Class(c.Sig.Recv().Type()).Router {
		c.Roles = append(c.Roles, group)
	}
}

// roleByShape returns the role of a function of a router that the catalogue lacks.
func (m *Model) roleByShape(c *model.Callee) (catalog.Route, bool) {
	isVerb, groups := model.IsVerb(c.Func.Name()), c.Words.Says(names.Groups) || c.Words.Has("mount", "prefix")
	if !isVerb && !groups && !c.Words.Has("add", "method", "match") {
		return catalog.Route{}, false
	}
	role, registers := model.ShapeOfRoute(c.Sig)
	switch recv := c.Sig.Recv(); {
	case recv == nil && catalog.Has[catalog.RouterType](c.Func.Pkg().Path()), recv != nil && !m.MayBeUnknownRouter(recv.Type()):
		return role, false
	case recv == nil || !m.Class(recv.Type()).Router:
		role.Syntax |= catalog.Doubtful
		return role, registers && isVerb && !m.Owns(c.Func.Pkg())
	}
	group := catalog.Route{Syntax: catalog.Braces | catalog.Colons | catalog.Guessed, Router: catalog.Receiver}
	group.Mounts, group.Nests = c.Words.Has("mount"), m.makesGroup(c.Sig)
	if groups && group.IsGroup() && c.Sig.Params().Len() > 0 && m.IsString(c.Sig.Params().At(0).Type()) && (!registers || role.Template == 0) {
		return group, true
	}
	return role, registers // on a router, also AddRoute and Match
}

// makesGroup reports whether a function returns a router, or runs a function that can register routes.
func (m *Model) makesGroup(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if fn, ok := syntax.ElementOf(param.Type()).Underlying().(*types.Signature); ok && (fn.Params().Len() == 0 || m.takesRouter(fn)) {
			return true
		}
	}
	return sig.Results().Len() > 0 && m.Class(sig.Results().At(0).Type()).Router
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
