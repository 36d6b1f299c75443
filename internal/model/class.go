package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Class is what a type says of its values.
type Class struct {
	Carries   bool // its values are worth following
	IsString  bool
	ID        catalog.IDType // zero unless it is one
	Marker    types.Type     // whose Prefix method gives the prefix, if any
	RequestID string         // the type's name, if it is a request ID
	Router    bool           // a library's router, or a struct around exactly one
	Inner     *types.Var     // that router, in such a struct
	Held      *types.Var     // the field that a struct stands for: an ID, or an optional value
	Head      *types.Var     // the field with that ID's prefix, if it has one of its own
}

var plainClass = &Class{}

// Follows reports whether a type's values can hold anything that a rule cares about.
func (m *Package) Follows(typ types.Type) bool { return m.Class(typ).Carries }

// IsString reports whether a type is, or points to, a string.
func (m *Package) IsString(typ types.Type) bool { return m.Class(typ).IsString }

// ClassOf returns the class of an expression's type.
func (m *Package) ClassOf(e ast.Expr) *Class { return m.Class(m.Info.TypeOf(e)) }

// Class returns the class of a type, which may be nil.
func (m *Package) Class(typ types.Type) *Class {
	if typ == nil {
		return plainClass
	}
	c, ok := m.classes[typ]
	if !ok {
		m.classes[typ] = plainClass // for types that contain themselves
		c = m.classify(types.Unalias(typ))
		m.classes[typ] = c
	}
	return c
}

func (m *Package) classify(typ types.Type) *Class {
	switch typ := typ.(type) {
	case *types.Basic:
		return &Class{Carries: typ.Info()&(types.IsString|types.IsNumeric) != 0, IsString: typ.Info()&types.IsString != 0}
	case *types.Pointer:
		return m.Class(typ.Elem())
	case *types.Slice, *types.Array, *types.Map, *types.Chan:
		return &Class{Carries: m.Class(typ.(interface{ Elem() types.Type }).Elem()).Carries || syntax.IsMap(typ)}
	case *types.Interface:
		return &Class{Carries: typ.NumMethods() == 0}
	case *types.TypeParam:
		return &Class{Carries: true, IsString: syntax.IsStringParam(typ)}
	case *types.Signature:
		if _, ok := RegistrarRole(typ); ok || IsHandler(typ) {
			return &Class{Carries: true}
		}
		return &Class{Carries: typ.Results().Len() > 0 && m.Class(typ.Results().At(0).Type()).Carries}
	case *types.Named:
		return m.classifyNamed(typ)
	}
	return plainClass
}

func (m *Package) classifyNamed(typ *types.Named) *Class {
	obj := typ.Obj()
	if obj.Pkg() == nil {
		return plainClass
	}
	c := *m.Class(typ.Underlying())
	symbol, roles := obj.Pkg().Path()+"."+obj.Name(), RolesOf(obj, "")
	if id, ok := catalog.Find[catalog.IDType](roles); ok {
		c.ID = id
		if id.Prefixed && typ.TypeArgs().Len() > 0 {
			c.Marker = typ.TypeArgs().At(0)
		}
	} else if origin, ok := m.definedOn[obj]; ok && m.Class(origin).ID.Scheme != "" {
		c = *m.Class(origin)
	} else if s := m.ImportSummary(obj); s != nil {
		c.ID = s.ID
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok && len(roles) == 0 {
		if fields.NumFields() == 2 && fields.Field(1).Name() == "Valid" && m.Follows(fields.Field(0).Type()) { // such as sql.NullString
			c.Held = fields.Field(0).Origin()
		} else if m.Owns(obj.Pkg()) {
			m.classifyOwnStruct(&c, obj, fields)
		}
	}
	_, isRouter := catalog.Find[catalog.RouterType](roles)
	_, isRequestID := catalog.Find[catalog.RequestID](roles)
	c.Router = c.Router || isRouter || m.isRouterInterface(typ) || m.IsRouterByShape(typ)
	if isRequestID || slices.Contains(m.Policy.RequestIDs.Types, symbol) {
		c.RequestID = obj.Name()
	}
	c.Carries = c.Carries || c.ID.Scheme != "" || c.Router || c.RequestID != "" || c.Held != nil || slices.Contains(catalog.Carriers, symbol)
	return &c
}

// classifyOwnStruct finds the structs that stand for what they hold:
//
//	type UserID struct{ uuid.UUID }
//	type ID struct { raw typeid.TypeID; set bool }
//	type Router struct { mux *chi.Mux; prefix string }
func (m *Package) classifyOwnStruct(c *Class, obj *types.TypeName, fields *types.Struct) {
	if held, head := m.idIn(obj, fields); held != nil {
		*c = *m.Class(held.Type())
		c.Held, c.Head, c.IsString = held.Origin(), head, false
		c.ID.Prefixed = c.ID.Prefixed || head != nil
		return
	}
	// A struct with more is an application that has a router, not a wrapper of one.
	const mostInWrapper = 8
	if fields.NumFields() > mostInWrapper {
		return
	}
	for field := range fields.Fields() {
		if m.Class(field.Type()).Router {
			if c.Inner != nil {
				c.Router, c.Inner = false, nil
				return
			}
			c.Router, c.Inner = true, field
		}
	}
}

// isRouterInterface reports whether a type is an interface that embeds a router, or registers routes itself:
//
//	type Router interface{ Get(path string, h http.HandlerFunc) }
func (m *Package) isRouterInterface(typ *types.Named) bool {
	iface, ok := typ.Underlying().(*types.Interface)
	if !ok || !m.Owns(typ.Obj().Pkg()) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(iface.EmbeddedTypes()), func(e types.Type) bool { return m.Class(e).Router }) ||
		slices.ContainsFunc(syntax.MethodsOf(typ), func(fn *types.Func) bool {
			_, shaped := RegistrarRole(fn.Signature())
			return shaped && m.Words(fn.Name()).Says(names.Registers)
		})
}

// RolesOf returns the catalogue's roles of an object; owner is the type that declares a method or field.
func RolesOf(obj types.Object, owner string) []catalog.Role {
	if obj.Pkg() == nil {
		return nil
	}
	roles := catalog.Roles(obj.Pkg().Path())
	if roles == nil {
		return nil
	}
	if owner != "" {
		return roles[owner+"."+obj.Name()]
	}
	return roles[obj.Name()]
}

// RegistrarRole returns the role of a function that is known only by its signature, if that is a router's:
// func(path string, h http.Handler). Services pass r.GET around as a value, and hide routers behind interfaces.
func RegistrarRole(sig *types.Signature) (catalog.Route, bool) {
	params := slices.Collect(sig.Params().Variables())
	handler := slices.IndexFunc(params, func(p *types.Var) bool { return IsHandler(p.Type()) })
	if handler < 1 || !types.Identical(params[handler-1].Type(), types.Typ[types.String]) {
		return catalog.Route{}, false
	}
	return catalog.Route{Syntax: catalog.Braces | catalog.Colons, Template: catalog.Operand(handler - 1), Router: catalog.Receiver}, true
}

// IsHandler reports whether a type is a handler of net/http or of a catalogued router, or a list of them.
func IsHandler(typ types.Type) bool {
	if typ == nil {
		return false
	}
	if list, ok := typ.(*types.Slice); ok {
		typ = list.Elem()
	}
	if fn, ok := typ.Underlying().(*types.Signature); ok && fn.Params().Len() == 2 && syntax.IsType(fn.Params().At(1).Type(), "net/http", "Request") {
		return !syntax.IsType(fn.Params().At(0).Type(), "context", "Context") // that is a client's hook
	}
	declared, ok := typ.(interface{ Obj() *types.TypeName })
	if !ok || declared.Obj().Pkg() == nil {
		return false
	}
	return slices.Contains([]string{"Handler", "HandlerFunc", "Handle"}, declared.Obj().Name()) && catalog.Has[catalog.RouterType](declared.Obj().Pkg().Path())
}
