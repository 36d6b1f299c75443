package check

import (
	"go/types"
	"strconv"
)

// An export is all that an importer can learn from one top-level declaration, short of following the names in it.
type export struct {
	text     []byte
	members  []types.Object    // the declared object, and then each field and method: what facts are about
	mentions []*types.TypeName // the defined types and aliases that text names
}

func exportOf(obj types.Object) *export {
	s := &export{text: make([]byte, 0, 256), members: []types.Object{obj}}
	s.write(obj.Name())
	switch obj := obj.(type) {
	case *types.Const:
		s.write("const", obj.Val().ExactString())
	case *types.Var:
		s.write("var")
	case *types.TypeName:
		s.declaration(obj.Type())
		return s
	}
	s.typ(obj.Type())
	return s
}

func (s *export) write(words ...string) {
	for _, word := range words {
		s.text = append(append(s.text, word...), 0)
	}
}

func (s *export) declaration(t types.Type) {
	switch t := t.(type) {
	case *types.Alias:
		s.write("alias")
		s.typeParams(t.TypeParams())
		s.typ(t.Rhs())
	case *types.Named:
		s.write("type")
		s.typeParams(t.TypeParams())
		s.typ(t.Underlying())
		for method := range t.Methods() {
			s.member(method.Origin())
			s.typeParams(method.Signature().RecvTypeParams())
			s.variable(method.Signature().Recv())
			s.typ(method.Type())
		}
	default:
		s.typ(t)
	}
}

func (s *export) member(obj types.Object) {
	s.members = append(s.members, obj)
	s.write("member", obj.Id())
}

func (s *export) variable(v *types.Var) {
	s.write("name", v.Name())
	s.typ(v.Type())
}

func (s *export) typeParams(list *types.TypeParamList) {
	for param := range list.TypeParams() {
		s.write("parameter", param.Obj().Name())
		s.typ(param.Constraint())
	}
}

func (s *export) named(name *types.TypeName, args *types.TypeList) {
	s.write("named", name.Name())
	if name.Pkg() != nil {
		s.write(name.Pkg().Path())
		s.mentions = append(s.mentions, name)
	}
	for arg := range args.Types() {
		s.typ(arg)
	}
}

func (s *export) typ(t types.Type) {
	switch t := t.(type) {
	case *types.Named:
		s.named(t.Origin().Obj(), t.TypeArgs())
	case *types.Alias:
		s.named(t.Origin().Obj(), t.TypeArgs())
	case *types.Pointer:
		s.element(t.Elem(), "pointer")
	case *types.Slice:
		s.element(t.Elem(), "slice")
	case *types.Array:
		s.element(t.Elem(), "array", strconv.FormatInt(t.Len(), 10))
	case *types.Chan:
		s.element(t.Elem(), "chan", strconv.Itoa(int(t.Dir())))
	case *types.Map:
		s.element(t.Key(), "map")
		s.typ(t.Elem())
	case *types.Struct:
		s.write("struct")
		for i := range t.NumFields() {
			s.member(t.Field(i).Origin())
			s.element(t.Field(i).Type(), strconv.FormatBool(t.Field(i).Embedded()), strconv.Quote(t.Tag(i)))
		}
	case *types.Signature:
		s.signature(t)
	case *types.Interface:
		s.write("interface")
		for method := range t.ExplicitMethods() {
			s.member(method.Origin())
			s.typ(method.Type())
		}
		for embedded := range t.EmbeddedTypes() {
			s.typ(embedded)
		}
	case *types.Union:
		for term := range t.Terms() {
			s.element(term.Type(), "term", strconv.FormatBool(term.Tilde()))
		}
	case *types.Basic:
		s.write("basic", t.Name())
	default:
		s.write("other", t.String())
	}
	s.write("end")
}

func (s *export) element(t types.Type, words ...string) {
	s.write(words...)
	s.typ(t)
}

func (s *export) signature(t *types.Signature) {
	s.write("func", strconv.FormatBool(t.Variadic()))
	s.typeParams(t.TypeParams())
	for param := range t.Params().Variables() {
		s.variable(param)
	}
	s.write("results")
	for result := range t.Results().Variables() {
		s.variable(result)
	}
}
