package syntax

import (
	"go/types"
	"reflect"
	"slices"
)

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

// IsType reports whether a type is, or points to, the one with an import path and a name.
func IsType(typ types.Type, pkg, name string) bool {
	obj := NamedType(typ)
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == pkg
}

// IsBool reports whether a type, which may be nil, is a boolean one.
func IsBool(typ types.Type) bool {
	return typ != nil && types.Identical(typ.Underlying(), types.Typ[types.Bool])
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether a type is error.
func IsError(typ types.Type) bool { return types.Identical(typ, errorType) }

// IsMap reports whether a type, which may be nil, is a map.
func IsMap(typ types.Type) bool {
	if typ == nil {
		return false
	}
	_, ok := typ.Underlying().(*types.Map)
	return ok
}

// IsText reports whether indexing a value of the type, which may be nil, gives characters, not elements.
func IsText(typ types.Type) bool {
	if typ == nil {
		return false
	}
	if param, ok := typ.(*types.TypeParam); ok {
		return IsStringParam(param)
	}
	under := typ.Underlying()
	if list, ok := under.(interface{ Elem() types.Type }); ok && !IsMap(under) {
		basic, ok := list.Elem().Underlying().(*types.Basic)
		return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune)
	}
	basic, ok := under.(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// IsStringParam reports whether a type parameter's constraint, such as ~string, takes strings and no numbers.
func IsStringParam(param *types.TypeParam) bool {
	constraint, ok := param.Constraint().Underlying().(*types.Interface)
	return ok && types.Satisfies(types.Typ[types.String], constraint) && !types.Satisfies(types.Typ[types.Int], constraint)
}

// StructOf returns the struct that a type is or points to, or nil.
func StructOf(typ types.Type) *types.Struct {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	fields, _ := typ.Underlying().(*types.Struct)
	return fields
}

// ElementOf returns the element of a slice, and any other type as it is.
func ElementOf(typ types.Type) types.Type {
	if list, ok := typ.Underlying().(*types.Slice); ok {
		return list.Elem()
	}
	return typ
}

// MethodsOf returns the methods that a named type or its interface declares.
func MethodsOf(typ types.Type) []*types.Func {
	if iface, ok := typ.Underlying().(*types.Interface); ok {
		return slices.Collect(iface.Methods())
	}
	if obj := NamedType(typ); obj != nil {
		return slices.Collect(obj.Type().(*types.Named).Methods())
	}
	return nil
}

// MarshalsItself reports whether a named type, or the one that it points to, decides its own JSON.
func MarshalsItself(typ types.Type) bool {
	return NamedType(typ) != nil && slices.ContainsFunc([]string{"MarshalJSON", "MarshalJSONTo", "MarshalText"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(typ, true, nil, name)
		return method != nil
	})
}

// ReceiverName returns the name of the type that declares a method, or "" for a function.
func ReceiverName(sig *types.Signature) string {
	if recv := sig.Recv(); recv != nil && NamedType(recv.Type()) != nil {
		return NamedType(recv.Type()).Name()
	}
	return ""
}

// SymbolOf names a function as importpath.Name, and a method as importpath.Type.Name.
func SymbolOf(fn *types.Func) string {
	if owner := ReceiverName(fn.Signature()); owner != "" {
		return fn.Pkg().Path() + "." + owner + "." + fn.Name()
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

// FieldDeclaration returns the struct that declares a field of holder, if that has a name, and the field's tag.
func FieldDeclaration(field *types.Var, holder types.Type) (declarer *types.TypeName, tag reflect.StructTag) {
	for _, i := range pathTo(field, holder) {
		fields := StructOf(holder)
		if fields == nil {
			break
		}
		declarer = NamedType(holder)
		holder, tag = fields.Field(i).Type(), reflect.StructTag(fields.Tag(i))
	}
	return declarer, tag
}

// PromotedThrough returns the embedded field whose struct declares a field of holder, or nil if holder does itself.
func PromotedThrough(field *types.Var, holder types.Type) (embedded *types.Var) {
	fields := StructOf(holder)
	if fields == nil {
		return nil
	}
	for own := range fields.Fields() {
		if own.Origin() == field.Origin() {
			return nil
		}
	}
	path := pathTo(field, holder)
	for _, i := range path[:max(0, len(path)-1)] {
		embedded = StructOf(holder).Field(i)
		holder = embedded.Type()
	}
	return embedded
}

// pathTo returns the indexes of the fields that lead to one of holder. It returns nil if a method hides that field.
func pathTo(field *types.Var, holder types.Type) []int {
	found, path, _ := types.LookupFieldOrMethod(holder, true, field.Pkg(), field.Name())
	if _, isField := found.(*types.Var); !isField {
		return nil
	}
	return path
}

// Is reports whether a node or a type is a T.
func Is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}
