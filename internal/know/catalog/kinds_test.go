package catalog_test

import (
	"fmt"
	"go/types"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A kind is a set of types that an operand or a result may have.
type kind struct {
	name string
	has  func(types.Type) bool
}

func (k kind) check(what string, typ types.Type) error {
	return require(k.has(typ), fmt.Sprintf("%s is %s, want %s", what, typ, k.name))
}

var (
	anything    = kind{"anything", func(types.Type) bool { return true }}
	text        = kind{"text", isText}
	textOrAny   = kind{"text or any", func(t types.Type) bool { return isText(t) || isAny(t) }}
	anInterface = kind{"an interface", types.IsInterface}
	anyValue    = kind{"a value of any type", func(t types.Type) bool { return types.IsInterface(element(t)) }}
	aMap        = kind{"a map", func(t types.Type) bool {
		_, ok := t.Underlying().(*types.Map)
		return ok
	}}
	textOrKeys = kind{"text, or a map with text for keys", func(t types.Type) bool {
		table, ok := t.Underlying().(*types.Map)
		return isText(t) || ok && isText(table.Key())
	}}
	aFunc = kind{"a function", func(t types.Type) bool {
		_, ok := t.Underlying().(*types.Signature)
		return ok
	}}
	aRouter = kind{"a router", func(t types.Type) bool {
		_, ok := roleOf[catalog.RouterType](t)
		return ok
	}}
)

// textInField is the kind of a struct with such a field, and of a slice of them.
func textInField(name string) kind {
	return kind{"text in field " + name, func(t types.Type) bool {
		member, _, _ := types.LookupFieldOrMethod(element(t), false, nil, name)
		return member != nil && isText(member.Type())
	}}
}

func isText(t types.Type) bool {
	return t.Underlying() == types.Typ[types.String] || types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte]))
}

func isAny(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// isGeneric reports whether t is a type parameter.
func isGeneric(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

// element returns a slice's element type, and any other type as it is.
func element(t types.Type) types.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return t
}

// roleOf finds a role of a named type, or of the one that t points to.
func roleOf[R catalog.Role](t types.Type) (R, bool) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	var roles []catalog.Role
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		roles = catalog.Roles(named.Obj().Pkg().Path())[named.Obj().Name()]
	}
	return catalog.Find[R](roles)
}
