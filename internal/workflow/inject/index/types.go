package index

import (
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
)

// MayImplement compares methods by their text, since two packages need not share their view of a type.
// With type parameters on either side, it compares only their names.
func MayImplement(typ types.Type, iface *types.Interface) bool {
	for wanted := range iface.Methods() {
		found := MethodOf(typ, wanted.Name())
		if found == nil || ShapeOf(found.Signature()) != ShapeOf(wanted.Signature()) && !isGeneric(found) && !isGeneric(wanted) {
			return false
		}
	}
	return true
}

func isGeneric(method *types.Func) bool {
	owner := syntax.NamedType(method.Origin().Signature().Recv().Type())
	return owner != nil && owner.Type().(*types.Named).TypeParams().Len() > 0
}

// MethodOf returns the method that a type, or a pointer to it, has under a name.
func MethodOf(typ types.Type, name string) *types.Func {
	var pkg *types.Package
	if named := syntax.NamedType(typ); named != nil {
		pkg = named.Pkg()
	}
	found, _, _ := types.LookupFieldOrMethod(typ, true, pkg, name)
	method, _ := found.(*types.Func)
	return method
}

// ShapeOf spells a signature without its names.
func ShapeOf(sig *types.Signature) string {
	variadic := ""
	if sig.Variadic() {
		variadic = "..."
	}
	return "(" + Spell(sig.Params()) + variadic + ")" + Spell(sig.Results())
}

// Spell gives a type with whole import paths, and with its aliases resolved. Equal types have equal text, whichever package sees them.
func Spell(typ types.Type) string {
	switch typ := types.Unalias(typ).(type) {
	case *types.Tuple:
		var list []string
		for v := range typ.Variables() {
			list = append(list, Spell(v.Type()))
		}
		return strings.Join(list, ", ")
	case *types.Signature:
		return "func" + ShapeOf(typ)
	case *types.Pointer:
		return "*" + Spell(typ.Elem())
	case *types.Slice:
		return "[]" + Spell(typ.Elem())
	case *types.Map:
		return "map[" + Spell(typ.Key()) + "]" + Spell(typ.Elem())
	case *types.Basic:
		return types.Typ[typ.Kind()].Name()
	default:
		return strings.ReplaceAll(types.TypeString(typ, nil), "interface{}", "any")
	}
}
