package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A structure is a package-level struct type of the repository's.
type structure struct {
	name   string // as reasons give it
	obj    *types.TypeName
	decls  []place // its TypeSpec in each variant
	builds []build
	outer  []embedder

	unseen    *Reason // why some of its values are made where no field can be filled
	frozen    *Reason // why a further field would change what the program does
	mayBeNil  bool    // some pointer to it is nil
	asserted  bool    // it is taken back out of an interface
	reflected bool    // its methods may be called by their names
}

// A build is a literal, or a call of new, that makes a value of a struct.
type build struct {
	place
	path []*types.Var // the fields that lead to the value, the first of which is left out; empty for the literal's own type
}

// An embedder is a struct that embeds another.
type embedder struct {
	typ types.Type
	own *structure // nil unless it is declared at package level
}

// A content is a struct that a type holds by value, so that the type's zero value has a zero of it.
type content struct {
	*structure
	path    []*types.Var
	inArray bool
}

func (x *index) declareStructure(at place, spec *ast.TypeSpec) {
	obj, ok := at.Defs[spec.Name].(*types.TypeName)
	if !ok || spec.Assign.IsValid() || !is[*types.Struct](obj.Type().Underlying()) {
		return
	}
	k := x.keyOf(obj)
	if x.structures[k] == nil {
		x.structures[k] = &structure{name: k.pkg + "." + k.name, obj: obj}
	}
	s := x.structures[k]
	s.decls = append(s.decls, at)
	body, ok := spec.Type.(*ast.StructType)
	if !ok {
		s.frozen = x.because(spec, "%s takes its fields from another type", s.name)
		return
	}
	for _, field := range body.Fields.List {
		if embedded := syntax.NamedType(at.TypeOf(field.Type)); embedded != nil && embedded.Name() == "In" && field.Names == nil {
			s.unseen = x.because(field, "%s is filled by reflection", s.name)
		} else if field.Tag != nil {
			s.frozen = x.because(field, "%s has tags, so it is encoded or stored", s.name)
		}
	}
}

// structureOf returns the struct that a type is or points to, or nil.
func (x *index) structureOf(typ types.Type) *structure {
	if obj := syntax.NamedType(typ); obj != nil {
		return x.structures[x.keyOf(obj)]
	}
	return nil
}

// embedders returns the types to which the struct's fields and methods are promoted.
func (s *structure) embedders() (all []types.Type) {
	for queue, i := []*structure{s}, 0; i < len(queue); i++ {
		for _, outer := range queue[i].outer {
			all = append(all, outer.typ)
			if outer.own != nil && !slices.Contains(queue, outer.own) {
				queue = append(queue, outer.own)
			}
		}
	}
	return all
}

// contentsOf returns the structs that a value of a type, which may be nil, is or holds by value.
func (x *index) contentsOf(typ types.Type) []content {
	list, known := x.contents[typ]
	if known || typ == nil {
		return list
	}
	x.contents[typ] = nil // a type that holds itself has an error
	switch under := typ.Underlying().(type) {
	case *types.Struct:
		if s := x.structureOf(typ); s != nil {
			list = append(list, content{structure: s})
		}
		for field := range under.Fields() {
			for _, c := range x.contentsOf(field.Type()) {
				list = append(list, content{c.structure, append([]*types.Var{field}, c.path...), c.inArray})
			}
		}
	case *types.Array:
		for _, c := range x.contentsOf(under.Elem()) {
			list = append(list, content{structure: c.structure, inArray: true})
		}
	}
	x.contents[typ] = list
	return list
}
