package ent

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
)

// shapingMethods are those of a schema or mixin that bear on its table.
var shapingMethods = []string{"Fields", "Edges", "Indexes", "Mixin", "Annotations", "Config"}

// readFile reads the schemas and mixins of a hand-written file, and what gives fields to them.
func (r *reader) readFile(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if fn, ok := r.Info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil && r.partOf(fn) != nil {
				r.readBody(r.part(r.partOf(fn)), decl.Body)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && r.isPart(r.Info.Defs[spec.Name]) {
					r.readType(r.Info.Defs[spec.Name])
				}
			}
		}
	}
	for name, value := range variables(file) {
		if v := r.Info.Defs[name]; r.isPart(v) {
			r.readBody(r.part(v), value)
		}
	}
}

// isPart reports whether an object is a type that has ent's method Fields, or a variable of one of ent's types.
func (r *reader) isPart(obj types.Object) bool {
	if obj == nil || obj.Pkg() == nil || obj.Parent() != obj.Pkg().Scope() {
		return false
	}
	if _, isType := obj.(*types.TypeName); !isType {
		return isEnt(obj.Type())
	}
	method, _, _ := types.LookupFieldOrMethod(obj.Type(), true, nil, "Fields")
	fn, ok := method.(*types.Func)
	return ok && !types.IsInterface(obj.Type()) && fn.Signature().Results().Len() == 1 && isEnt(fn.Signature().Results().At(0).Type())
}

// partOf returns the type that a method shapes, a function itself if it returns something of ent's, or nil.
func (r *reader) partOf(fn *types.Func) types.Object {
	sig := fn.Signature()
	switch {
	case sig.Results().Len() == 0 || !isEnt(sig.Results().At(0).Type()):
		return nil
	case sig.Recv() == nil:
		return fn.Origin()
	}
	name := syntax.NamedType(sig.Recv().Type())
	if name != nil && r.isPart(name) && (slices.Contains(shapingMethods, fn.Name()) || !fn.Exported()) {
		return name
	}
	return nil
}

func symbolOf(obj types.Object) string { return obj.Pkg().Path() + "." + obj.Name() }

func (r *reader) part(obj types.Object) *Part {
	if r.byObject[obj] == nil {
		at := syntax.Span{From: obj.Pos(), To: obj.Pos() + 1}
		r.byObject[obj] = &Part{Symbol: symbolOf(obj), Name: obj.Name(), Site: r.Scope.Site(at)}
		r.byObject[obj].Site.EndColumn += len(obj.Name()) - 1
		r.parts = append(r.parts, r.byObject[obj])
	}
	return r.byObject[obj]
}

func (r *reader) readType(obj types.Object) {
	p, fields := r.part(obj), syntax.StructOf(obj.Type())
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if f := fields.Field(i); f.Embedded() {
			p.Skipped = p.Skipped || syntax.IsType(f.Type(), module, "View")
			r.useType(p, f.Type())
		}
	}
	embedded, _, _ := types.LookupFieldOrMethod(obj.Type(), true, nil, "Schema")
	p.Schema = embedded != nil && syntax.IsType(embedded.Type(), module, "Schema") && obj.Exported()
}

// useType notes a mixin, and those that it is made of: Recursive[base]{}.
func (r *reader) useType(p *Part, t types.Type) {
	name := syntax.NamedType(t)
	if name == nil || !r.isPart(name) {
		return
	}
	r.use(p, name)
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	for argument := range types.Unalias(t).(*types.Named).TypeArgs().Types() {
		r.useType(p, argument)
	}
}

// use notes that a part takes in another. ent's own mixins have no key, but those of other modules may.
func (r *reader) use(p *Part, obj types.Object) {
	switch {
	case source.Within(obj.Pkg().Path(), module), slices.Contains(p.Uses, symbolOf(obj)):
	case r.Owns(obj.Pkg()):
		p.Uses = append(p.Uses, symbolOf(obj))
	default:
		p.Open = true
	}
}

func (r *reader) readBody(p *Part, body ast.Node) {
	ast.Inspect(body, func(node ast.Node) bool {
		e, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		t := r.Info.Types[e]
		if t.IsValue() {
			r.useType(p, t.Type)
		}
		switch e := e.(type) {
		case *ast.CompositeLit:
			if t.Type != nil && isEnt(t.Type) && syntax.StructOf(t.Type) != nil {
				r.annotateTable(p, r.annotation(e))
			}
		case *ast.CallExpr:
			return !r.readBuilder(p, e)
		case *ast.Ident:
			r.useHelper(p, r.Info.Uses[e])
		}
		return true
	})
}

// useHelper notes a variable or function that gives something of ent's. A dependency's annotations hide no field.
func (r *reader) useHelper(p *Part, obj types.Object) {
	switch obj := obj.(type) {
	case *types.Var:
		if r.isPart(obj) && r.Owns(obj.Pkg()) {
			r.use(p, obj)
		}
	case *types.Func:
		if sig := obj.Signature(); sig.Recv() == nil && r.partOf(obj) != nil &&
			(r.Owns(obj.Pkg()) || syntax.NamedType(syntax.ElementOf(sig.Results().At(0).Type())).Name() != "Annotation") {
			r.use(p, obj)
		}
	}
}
