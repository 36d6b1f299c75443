package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A DeclaredID is a struct field, or a parameter or result of an exported function, that is named as an ID.
type DeclaredID struct {
	Node   ast.Node // its name, or the type of a result that has none
	Name   string   // Type.Field, or Func(parameter)
	Words  names.Name
	Form   Form
	Type   types.Type
	Scheme catalog.Scheme // of its type
	Entity string
}

// findDeclarations lists the declared IDs of the package's top-level types and functions.
func (t *tracer) findDeclarations() {
	for _, file := range t.followed {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Name.IsExported() && !scope.TakesTesting(t.info, decl.Type) {
					t.declareSignature(decl.Name.Name, decl.Type)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						t.declareType(spec)
					}
				}
			}
		}
	}
}

func (t *tracer) declareType(spec *ast.TypeSpec) {
	holder, _ := t.info.Defs[spec.Name].(*types.TypeName)
	if methods, ok := spec.Type.(*ast.InterfaceType); ok {
		for _, method := range methods.Methods.List {
			if sig, ok := method.Type.(*ast.FuncType); ok && len(method.Names) > 0 && method.Names[0].IsExported() {
				t.declareSignature(spec.Name.Name+"."+method.Names[0].Name, sig)
			}
		}
	}
	fields, ok := spec.Type.(*ast.StructType)
	if !ok || holder == nil || t.class(holder.Type()).wrapper {
		return
	}
	for _, field := range fields.Fields.List {
		for _, id := range field.Names {
			if name := t.name(id.Name); name.IsID() {
				entity := t.entityNamed(name)
				if len(name) == 1 {
					entity = t.entityOfType(holder)
				}
				t.declare(DeclaredID{Node: id, Name: holder.Name() + "." + id.Name, Words: name, Form: FieldForm, Entity: entity}, field.Type)
			}
		}
	}
}

func (t *tracer) declareSignature(function string, sig *ast.FuncType) {
	for _, list := range []*ast.FieldList{sig.Params, sig.Results} {
		if list == nil {
			continue
		}
		for i, field := range list.List {
			for _, id := range field.Names {
				if name := t.name(id.Name); name.IsID() {
					t.declare(DeclaredID{Node: id, Name: function + "(" + id.Name + ")", Words: name, Form: ParameterForm}, field.Type)
				}
			}
			if name := t.name(function); list == sig.Results && i == 0 && name.IsID() && (len(field.Names) == 0 || !t.name(field.Names[0].Name).IsID()) {
				t.declare(DeclaredID{Node: field.Type, Name: "the result of " + function, Words: name, Form: ResultForm}, field.Type)
			}
		}
	}
}

func (t *tracer) declare(id DeclaredID, typ ast.Expr) {
	if id.Type = t.info.TypeOf(typ); id.Type != nil {
		id.Scheme = t.class(id.Type).id.Scheme
		t.DeclaredIDs = append(t.DeclaredIDs, id)
	}
}
