package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// registrarRole returns the role of a function that is known only by its signature, if that is a
// router's: a path, then a handler. Services pass r.GET around as a value, and hide routers behind interfaces.
func registrarRole(sig *types.Signature) (catalog.Route, bool) {
	params := slices.Collect(sig.Params().Variables())
	handler := slices.IndexFunc(params, func(p *types.Var) bool { return isHandler(p.Type()) })
	if handler < 1 || !types.Identical(params[handler-1].Type(), types.Typ[types.String]) {
		return catalog.Route{}, false
	}
	return catalog.Route{Syntax: catalog.Braces | catalog.Colons, Template: catalog.Operand(handler - 1), Router: catalog.Receiver}, true
}

// isHandler reports whether a type is a handler of net/http or of a catalogued router, or a list of them.
func isHandler(typ types.Type) bool {
	if typ == nil {
		return false
	}
	if list, ok := typ.(*types.Slice); ok {
		typ = list.Elem()
	}
	if fn, ok := typ.Underlying().(*types.Signature); ok && fn.Params().Len() == 2 && isType(fn.Params().At(1).Type(), "net/http", "Request") {
		return true
	}
	declared, ok := typ.(interface{ Obj() *types.TypeName })
	if !ok || declared.Obj().Pkg() == nil {
		return false
	}
	return slices.Contains([]string{"Handler", "HandlerFunc", "Handle"}, declared.Obj().Name()) && catalog.Has[catalog.RouterType](declared.Obj().Pkg().Path())
}

// guessRegistrar gives its role to a method of one of the repository's interfaces that is named
// and shaped like a router's. An interface that routes.funcs describes is left as described.
func (t *tracer) guessRegistrar(c *Callee) {
	if !c.isAbstract() || !t.Owns(c.Func.Pkg()) {
		return
	}
	owner := strings.TrimSuffix(c.Symbol, c.Func.Name())
	described := slices.ContainsFunc(t.policy.Routes.Funcs, func(r policy.RouteFunc) bool { return strings.HasPrefix(r.Func, owner) })
	takesPath := c.sig.Params().Len() > 0 && t.class(c.sig.Params().At(0).Type()).isString
	if role, ok := registrarRole(c.sig); ok && !described && c.words.Says(names.Registers) {
		c.roles = append(c.roles, role)
	} else if !described && takesPath && c.words.Says(names.Groups) && t.class(c.sig.Recv().Type()).router {
		c.roles = append(c.roles, catalog.Route{Syntax: catalog.Braces | catalog.Colons, Router: catalog.Receiver, Nests: true})
	}
}

// ownGroupRole returns the role of one of the repository's functions that is shaped like a group: it
// has a router, perhaps a path, and a function that takes a router.
func (t *tracer) ownGroupRole(c *Callee) (catalog.Route, bool) {
	role, nests := catalog.Route{Template: catalog.None, Router: catalog.None, Nests: true}, false
	for param := range c.sig.Params().Variables() {
		fn, ok := param.Type().Underlying().(*types.Signature)
		nests = nests || ok && fn.Params().Len() == 1 && t.class(fn.Params().At(0).Type()).router
	}
	if !nests || c.Func == nil || !t.Owns(c.Func.Pkg()) {
		return role, false
	}
	if c.sig.Recv() != nil && t.class(c.sig.Recv().Type()).router {
		role.Router = catalog.Receiver
	}
	for i := range c.sig.Params().Len() {
		if typ := c.sig.Params().At(i).Type(); t.class(typ).router {
			role.Router = catalog.Operand(i)
		} else if t.class(typ).isString && role.Template == catalog.None {
			role.Template = catalog.Operand(i)
		}
	}
	return role, role.Router != catalog.None
}

// bindRegistrar treats the call of a function value as a registration if its signature is a router's.
// The value itself stands for the router, whose prefix a method value keeps.
func (t *tracer) bindRegistrar(c *call) {
	sig, ok := t.info.TypeOf(c.expr.Fun).Underlying().(*types.Signature)
	if !ok {
		return
	}
	if role, ok := registrarRole(sig); ok {
		c.callee = &Callee{sig: sig, prefixArg: catalog.None, roles: []catalog.Role{role}}
		c.recv = c.expr.Fun
	}
}
