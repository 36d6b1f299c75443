package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// IsRouterByShape reports whether a type that the catalogue lacks has a router's methods. Caches and
// queues have a Get or a Handle that takes a function, too, but no Post, no GET and no ServeHTTP.
func (m *Package) IsRouterByShape(typ *types.Named) bool {
	var registers, serves, sure bool
	for _, method := range syntax.MethodsOf(typ) {
		switch name := method.Name(); name {
		case "FindPath": // ogen's Server
			registers = true
		case "ServeHTTP":
			serves = true
		default:
			if !IsVerb(name) {
				continue
			}
			if _, ok := ShapeOfRoute(method.Signature()); ok {
				registers, sure = true, sure || name == "Post" || name == strings.ToUpper(name)
			}
		}
	}
	return registers && (sure || serves) && m.MayBeUnknownRouter(typ)
}

// MayBeUnknownRouter reports whether neither the catalogue nor the repository's own code tells what a type does with routes.
// The repository's wrappers of a known router are followed instead.
func (m *Package) MayBeUnknownRouter(typ types.Type) bool {
	obj := syntax.NamedType(typ)
	if obj == nil || obj.Pkg() == nil || catalog.Has[catalog.RouterType](obj.Pkg().Path()) {
		return false
	}
	const wrappers = 3
	return !m.Owns(obj.Pkg()) || !types.IsInterface(typ) && !m.holdsKnownRouter(typ, wrappers)
}

func (m *Package) holdsKnownRouter(typ types.Type, depth int) bool {
	obj, fields := syntax.NamedType(typ), syntax.StructOf(typ)
	if obj == nil {
		return false
	}
	if _, known := catalog.Find[catalog.RouterType](RolesOf(obj, "")); known || types.IsInterface(typ) && m.Class(typ).Router {
		return true
	}
	return fields != nil && depth > 0 && m.Owns(obj.Pkg()) &&
		slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return m.holdsKnownRouter(f.Type(), depth-1) })
}

// ShapeOfRoute returns the role of a function that takes a path and then a handler:
//
//	GET(path string, h Handler)
//	Handle(method, path string, h any, options ...Option) error
func ShapeOfRoute(sig *types.Signature) (catalog.Route, bool) {
	if results := sig.Results(); results.Len() > 1 && !isNamedAs(results.At(0).Type(), "route") ||
		results.Len() == 1 && isNamedAs(results.At(0).Type(), "request", "response") {
		return catalog.Route{}, false // a client's
	}
	role := catalog.Route{Syntax: catalog.Braces | catalog.Colons | catalog.Guessed, Router: catalog.Receiver}
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() == nil {
		role.Router = catalog.None
		if len(params) > 0 && isNamedAs(params[0].Type(), "router", "mux", "server", "group", "app") {
			role.Router, role.Template, params = 0, 1, params[1:]
		}
	}
	isString := func(v *types.Var) bool { return types.Identical(v.Type(), types.Typ[types.String]) }
	if len(params) > 2 && isString(params[1]) && types.Identical(syntax.ElementOf(params[0].Type()), types.Typ[types.String]) {
		role.Template, params = role.Template+1, params[1:] // after the method
	}
	return role, len(params) > 1 && isString(params[0]) && takesHandler(params[1])
}

// IsVerb reports whether a function is named like an HTTP method, or Handle.
func IsVerb(name string) bool {
	switch name {
	case "Get", "Head", "Post", "Put", "Patch", "Delete", "Options", "Connect", "Trace", "Any", "All",
		"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE", "ANY", "ALL",
		"Handle", "HandleFunc", "Handler", "HandlerFunc":
		return true
	}
	return false
}

// takesHandler reports whether a parameter is for a handler, and not for a client's options or body.
func takesHandler(param *types.Var) bool {
	typ := syntax.ElementOf(param.Type())
	saysSo := isNamedAs(typ, "handler", "controller", "endpoint") ||
		names.Of(param.Name()).Has("h", "handler", "handlers", "handle", "controller", "action")
	switch under := typ.Underlying().(type) {
	case *types.Signature:
		editsRequest := under.Params().Len() == 1 && syntax.IsType(under.Params().At(0).Type(), "net/http", "Request") && under.Results().Len() == 0
		return !editsRequest && !isNamedAs(typ, "option", "opt") && !names.Of(param.Name()).Has("option", "options", "opt", "opts") &&
			(under.Params().Len() > 0 || saysSo)
	case *types.Interface:
		return saysSo || param.Name() == "f" || param.Name() == "fn"
	}
	return false
}

func isNamedAs(typ types.Type, words ...string) bool {
	obj := syntax.NamedType(typ)
	return obj != nil && names.Of(obj.Name()).Has(words...)
}
