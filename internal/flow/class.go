package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A typeClass is what a type says of its values.
type typeClass struct {
	carries   bool // its values are worth following
	isString  bool
	id        catalog.IDType // zero unless it is one
	marker    types.Type     // whose Prefix method gives the prefix, if any
	requestID string         // the type's name, if it is a request ID
	router    bool           // a library's router, or a struct around exactly one
	inner     *types.Var     // that router, in such a struct
	wrapper   bool           // a struct that stands for its first field: an ID, or an optional value
}

var plainClass = &typeClass{}

func (t *tracer) classOf(e ast.Expr) *typeClass { return t.class(t.info.TypeOf(e)) }

func (t *tracer) class(typ types.Type) *typeClass {
	if typ == nil {
		return plainClass
	}
	c, ok := t.classes[typ]
	if !ok {
		t.classes[typ] = plainClass // for types that contain themselves
		c = t.classify(types.Unalias(typ))
		t.classes[typ] = c
	}
	return c
}

func (t *tracer) classify(typ types.Type) *typeClass {
	switch typ := typ.(type) {
	case *types.Basic:
		return &typeClass{carries: typ.Info()&(types.IsString|types.IsNumeric) != 0, isString: typ.Info()&types.IsString != 0}
	case *types.Pointer:
		return t.class(typ.Elem())
	case *types.Slice, *types.Array, *types.Map:
		return &typeClass{carries: t.class(typ.(interface{ Elem() types.Type }).Elem()).carries || isMap(typ)}
	case *types.Interface:
		return &typeClass{carries: typ.NumMethods() == 0}
	case *types.TypeParam:
		return &typeClass{carries: true, isString: isStringParam(typ)}
	case *types.Signature:
		if _, ok := registrarRole(typ); ok || isHandler(typ) {
			return &typeClass{carries: true}
		}
		return &typeClass{carries: typ.Results().Len() > 0 && t.class(typ.Results().At(0).Type()).carries}
	case *types.Named:
		return t.classifyNamed(typ)
	}
	return plainClass
}

func (t *tracer) classifyNamed(typ *types.Named) *typeClass {
	obj := typ.Obj()
	if obj.Pkg() == nil {
		return plainClass
	}
	c := *t.class(typ.Underlying())
	symbol, roles := obj.Pkg().Path()+"."+obj.Name(), rolesOf(obj, "")
	if id, ok := catalog.Find[catalog.IDType](roles); ok {
		c.id = id
		if id.Prefixed && typ.TypeArgs().Len() > 0 {
			c.marker = typ.TypeArgs().At(0)
		}
	} else if origin, ok := t.definedOn[obj]; ok && t.class(origin).id.Scheme != "" {
		c = *t.class(origin)
	} else if s := t.importSummary(obj); s != nil {
		c.id = s.ID
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok && len(roles) == 0 {
		if fields.NumFields() == 2 && fields.Field(1).Name() == "Valid" { // such as sql.NullString
			c.wrapper = t.class(fields.Field(0).Type()).carries
		} else if t.Owns(obj.Pkg()) {
			t.classifyOwnStruct(&c, obj, fields)
		}
	}
	_, isRouter := catalog.Find[catalog.RouterType](roles)
	_, isRequestID := catalog.Find[catalog.RequestID](roles)
	c.router = c.router || isRouter || t.isRouterInterface(typ)
	if isRequestID || slices.Contains(t.policy.RequestIDs.Types, symbol) {
		c.requestID = obj.Name()
	}
	c.carries = c.carries || c.id.Scheme != "" || c.router || c.requestID != "" || c.wrapper || slices.Contains(catalog.Carriers, symbol)
	return &c
}

func (t *tracer) classifyOwnStruct(c *typeClass, obj *types.TypeName, fields *types.Struct) {
	if fields.NumFields() == 1 {
		only := fields.Field(0)
		held := t.class(only.Type())
		if held.id.Scheme != "" && (only.Embedded() || !only.Exported()) || held.carries && t.name(obj.Name()).IsID() {
			*c = *held
			c.wrapper, c.isString = true, false
			return
		}
	}
	// A struct with more is an application that has a router, not a wrapper of one.
	const mostInWrapper = 8
	if fields.NumFields() > mostInWrapper {
		return
	}
	for field := range fields.Fields() {
		if t.class(field.Type()).router {
			if c.inner != nil {
				c.router, c.inner = false, nil
				return
			}
			c.router, c.inner = true, field
		}
	}
}

// isRouterInterface reports whether a type is an interface that embeds a router, or registers routes itself.
func (t *tracer) isRouterInterface(typ *types.Named) bool {
	iface, ok := typ.Underlying().(*types.Interface)
	if !ok || !t.Owns(typ.Obj().Pkg()) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(iface.EmbeddedTypes()), func(e types.Type) bool { return t.class(e).router }) ||
		slices.ContainsFunc(methodsOf(typ), func(fn *types.Func) bool {
			_, shaped := registrarRole(fn.Signature())
			return shaped && t.name(fn.Name()).Says(names.Registers)
		})
}

// rolesOf returns the catalogue's roles of an object; owner is the type that declares a method or field.
func rolesOf(obj types.Object, owner string) []catalog.Role {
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

// NamedType returns the declaration of a named type, or of the one that it points to, or nil.
func NamedType(typ types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	if named, ok := types.Unalias(typ).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func isType(typ types.Type, pkg, name string) bool {
	obj := NamedType(typ)
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == pkg
}

// isInert reports, without classifying a type, that its values lead to no ID. A third of all assignments are such.
func isInert(typ types.Type) bool {
	return typ == errorType || typ == types.Typ[types.Bool] || isType(typ, "context", "Context")
}

func isMap(typ types.Type) bool {
	_, ok := typ.Underlying().(*types.Map)
	return ok
}

// isText reports whether indexing a value of the type gives characters, not elements.
func isText(typ types.Type) bool {
	if param, ok := typ.(*types.TypeParam); ok {
		return isStringParam(param)
	}
	under := typ.Underlying()
	if list, ok := under.(interface{ Elem() types.Type }); ok && !isMap(under) {
		basic, ok := list.Elem().Underlying().(*types.Basic)
		return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune)
	}
	basic, ok := under.(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// isStringParam reports whether a type parameter's constraint, such as ~string, takes strings and no numbers.
func isStringParam(param *types.TypeParam) bool {
	constraint, ok := param.Constraint().Underlying().(*types.Interface)
	return ok && types.Satisfies(types.Typ[types.String], constraint) && !types.Satisfies(types.Typ[types.Int], constraint)
}

// structOf returns the struct that a type is or points to, or nil.
func structOf(typ types.Type) *types.Struct {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	fields, _ := typ.Underlying().(*types.Struct)
	return fields
}

// methodsOf returns the methods that a named type or its interface declares.
func methodsOf(typ types.Type) []*types.Func {
	if iface, ok := typ.Underlying().(*types.Interface); ok {
		return slices.Collect(iface.Methods())
	}
	if obj := NamedType(typ); obj != nil {
		return slices.Collect(obj.Type().(*types.Named).Methods())
	}
	return nil
}
