package index

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A Structure is a package-level struct type of the repository's.
type Structure struct {
	Name   string // as reasons give it
	Obj    *types.TypeName
	Decls  []Place // its TypeSpec in each variant
	Builds []Build
	outer  []embedder

	Unseen   *Reason // why some of its values are made where no field can be filled
	Frozen   *Reason // why a further field would change what the program does
	mayBeNil bool    // some pointer to it is nil
	asserted bool    // it is taken back out of an interface
	callable callable
}

// A Build is a literal, or a call of new, that makes a value of a struct.
type Build struct {
	Place
	Path []*types.Var // the fields that lead to the value, the first of which is left out; empty for the literal's own type
}

// An embedder is a struct that embeds another.
type embedder struct {
	typ types.Type
	own *Structure // nil unless it is declared at package level
}

// A content is a struct that a type holds by value, so that the type's zero value has a zero of it.
type content struct {
	*Structure
	Path    []*types.Var
	InArray bool
}

func (x *Index) declareStructure(at Place, spec *ast.TypeSpec) {
	obj, ok := at.Defs[spec.Name].(*types.TypeName)
	if !ok || spec.Assign.IsValid() || !syntax.Is[*types.Struct](obj.Type().Underlying()) {
		return
	}
	k := x.keyOf(obj)
	if x.structures[k] == nil {
		x.structures[k] = &Structure{Name: k.pkg + "." + k.name, Obj: obj}
	}
	s := x.structures[k]
	s.Decls = append(s.Decls, at)
	body, ok := spec.Type.(*ast.StructType)
	if !ok {
		s.Frozen = x.Because(spec, "%s takes its fields from another type", s.Name)
		return
	}
	for _, field := range body.Fields.List {
		if embedded := syntax.NamedType(at.TypeOf(field.Type)); embedded != nil && embedded.Name() == "In" && field.Names == nil {
			s.Unseen = x.Because(field, "%s is filled by reflection", s.Name)
		} else if field.Tag != nil {
			s.Frozen = x.Because(field, "%s has tags, so it is encoded or stored", s.Name)
		}
	}
}

// StructureOf returns the struct that a type is or points to, or nil.
func (x *Index) StructureOf(typ types.Type) *Structure {
	if obj := syntax.NamedType(typ); obj != nil {
		return x.structures[x.keyOf(obj)]
	}
	return nil
}

// Embedders returns the types to which the struct's fields and methods are promoted.
func (s *Structure) Embedders() (all []types.Type) {
	for queue, i := []*Structure{s}, 0; i < len(queue); i++ {
		for _, outer := range queue[i].outer {
			all = append(all, outer.typ)
			if outer.own != nil && !slices.Contains(queue, outer.own) {
				queue = append(queue, outer.own)
			}
		}
	}
	return all
}

// ContentsOf returns the structs that a value of a type, which may be nil, is or holds by value.
func (x *Index) ContentsOf(typ types.Type) []content {
	list, known := x.contents[typ]
	if known || typ == nil {
		return list
	}
	x.contents[typ] = nil // a type that holds itself has an error
	switch under := typ.Underlying().(type) {
	case *types.Struct:
		if s := x.StructureOf(typ); s != nil {
			list = append(list, content{Structure: s})
		}
		for field := range under.Fields() {
			for _, c := range x.ContentsOf(field.Type()) {
				list = append(list, content{c.Structure, append([]*types.Var{field}, c.Path...), c.InArray})
			}
		}
	case *types.Array:
		for _, c := range x.ContentsOf(under.Elem()) {
			list = append(list, content{Structure: c.Structure, InArray: true})
		}
	}
	x.contents[typ] = list
	return list
}
