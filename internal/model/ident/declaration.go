package ident

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Declared is a struct field, or a parameter or result of an exported function, that is named as an ID,
// a list of them or an idempotency key.
type Declared struct {
	Node   ast.Node // its name, or the type of a result that has none
	Name   string   // Type.Field, or Func(parameter)
	Words  names.Name
	Form   flow.Form
	Type   types.Type
	Scheme catalog.Scheme // of its type, or of what that wraps
	Entity string
}

// declarations collects the declared IDs of a package.
type declarations struct {
	*Model
	list []Declared
}

// Declarations lists the declared IDs of the package's top-level types and functions.
func (m *Model) Declarations() []Declared {
	all := &declarations{Model: m}
	for _, file := range m.Followed {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Name.IsExported() && !scope.TakesTesting(m.Info, decl.Type) {
					all.declareSignature(decl.Name.Name, decl.Type)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						all.declareType(spec)
					}
				}
			}
		}
	}
	return all.list
}

func (m *declarations) declareType(spec *ast.TypeSpec) {
	holder, _ := m.Info.Defs[spec.Name].(*types.TypeName)
	if methods, ok := spec.Type.(*ast.InterfaceType); ok {
		for _, method := range methods.Methods.List {
			if sig, ok := method.Type.(*ast.FuncType); ok && len(method.Names) > 0 && method.Names[0].IsExported() {
				m.declareSignature(spec.Name.Name+"."+method.Names[0].Name, sig)
			}
		}
	}
	fields, ok := spec.Type.(*ast.StructType)
	if !ok || holder == nil || m.Class(holder.Type()).Held != nil {
		return
	}
	for _, field := range fields.Fields.List {
		for _, id := range field.Names {
			if name := m.Words(id.Name); identifies(name) {
				var entity string
				if name.IsID() && len(name) == 1 {
					entity = m.EntityOfType(holder)
				} else if name.IsID() {
					entity = m.EntityNamed(name)
				}
				m.declare(Declared{Node: id, Name: holder.Name() + "." + id.Name, Words: name, Form: flow.FieldForm, Entity: entity}, field.Type)
			}
		}
	}
}

func (m *declarations) declareSignature(function string, sig *ast.FuncType) {
	for _, list := range []*ast.FieldList{sig.Params, sig.Results} {
		if list == nil {
			continue
		}
		for i, field := range list.List {
			for _, id := range field.Names {
				if name := m.Words(id.Name); identifies(name) {
					m.declare(Declared{Node: id, Name: function + "(" + id.Name + ")", Words: name, Form: flow.ParameterForm}, field.Type)
				}
			}
			if name := m.Words(function); list == sig.Results && i == 0 && name.IsID() && (len(field.Names) == 0 || !m.Words(field.Names[0].Name).IsID()) {
				m.declare(Declared{Node: field.Type, Name: "the result of " + function, Words: name, Form: flow.ResultForm}, field.Type)
			}
		}
	}
}

func (m *declarations) declare(id Declared, typ ast.Expr) {
	id.Type = m.Info.TypeOf(typ)
	if id.Type != nil {
		id.Scheme = m.schemeIn(id.Type)
		m.list = append(m.list, id)
	}
}

// identifies reports whether a name is that of an ID, a list of IDs or an idempotency key.
func identifies(name names.Name) bool {
	last := len(name) - 1
	return name.IsID() || last >= 0 && name[last] == "ids" || last > 0 && name[last-1] == "idempotency" && name[last:].Has("key", "keys")
}

// schemeIn returns the scheme of a type, or of what it is a list or an optional value of: []uuid.UUID, sql.Null[uuid.UUID].
func (m *Model) schemeIn(typ types.Type) catalog.Scheme {
	const mostWrappers = 4 // a type may contain itself
	for range mostWrappers {
		class := m.Class(typ)
		if class.ID.Scheme != "" {
			return class.ID.Scheme
		}
		switch outer := typ.Underlying().(type) {
		case *types.Pointer, *types.Slice, *types.Array:
			typ = outer.(interface{ Elem() types.Type }).Elem()
		case *types.Struct:
			if class.Held == nil {
				return ""
			}
			typ = outer.Field(0).Type()
		}
	}
	return ""
}
