package ent

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/ident"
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

// chain returns the calls of field.String("id").Unique(), first to last, and the last element of the first one's package.
func (r *reader) chain(e *ast.CallExpr) (calls []*ast.CallExpr, pkg string) {
	for e != nil {
		calls = append(calls, e)
		selector, ok := e.Fun.(*ast.SelectorExpr)
		if e = nil; ok {
			e, _ = selector.X.(*ast.CallExpr)
		}
	}
	slices.Reverse(calls)
	if fn, ok := r.Referent(calls[0].Fun).(*types.Func); ok && fn.Signature().Recv() == nil && source.Within(fn.Pkg().Path(), module) {
		return calls, fn.Pkg().Name()
	}
	return nil, ""
}

// readBuilder reads a field, an edge, an index or an annotation, and reports whether e is one.
func (r *reader) readBuilder(p *Part, e *ast.CallExpr) bool {
	calls, pkg := r.chain(e)
	if pkg == "" {
		return false
	}
	switch name := r.NameOf(calls[0].Fun); {
	case pkg == "entsql":
		r.annotateTable(p, r.annotation(e))
	case len(calls[0].Args) == 0:
	case pkg == "field" && name == "ID":
		p.Key = r.texts(calls[0].Args)
	case pkg == "field" && r.text(calls[0].Args[0]) == "":
		p.Open = true
	case pkg == "field":
		p.Fields = append(p.Fields, r.field(calls))
	case pkg == "edge" && len(calls[0].Args) == 2:
		p.Edges = append(p.Edges, r.edge(calls))
	case pkg == "index" && slices.ContainsFunc(calls, func(c *ast.CallExpr) bool { return r.NameOf(c.Fun) == "Unique" }):
		for _, c := range calls {
			if r.NameOf(c.Fun) == "Fields" {
				p.Unique = append(p.Unique, r.texts(c.Args)...)
			}
		}
	default:
		return false
	}
	return true
}

func (r *reader) texts(list []ast.Expr) (all []string) {
	for _, e := range list {
		all = append(all, r.text(e))
	}
	return all
}

// annotation returns the settings of entsql.Annotation{Table: "t"}, or the same for entsql.Table("t").
func (r *reader) annotation(e ast.Expr) map[string]ast.Expr {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return r.settings(e)
	}
	if len(call.Args) == 0 {
		return map[string]ast.Expr{r.NameOf(call.Fun): call}
	}
	return map[string]ast.Expr{r.NameOf(call.Fun): call.Args[0]}
}

func (r *reader) annotateTable(p *Part, settings map[string]ast.Expr) {
	if table := r.text(settings["Table"]); table != "" {
		p.Table = table
	}
	p.Skipped = p.Skipped || settings["Skip"] != nil
}

func (r *reader) field(calls []*ast.CallExpr) Field {
	name := calls[0].Args[0]
	f := Field{Name: r.text(name), Column: r.text(name), Site: r.Scope.Site(name), Type: r.NameOf(calls[0].Fun)}
	f.Primary = f.Name == "id"
	f.Increment = f.Primary && isInteger(f.Type)
	if f.Type == "Text" {
		f.Type = "String"
	}
	for _, c := range calls {
		switch method := r.NameOf(c.Fun); {
		case method == "Unique":
			f.Unique = true
		case len(c.Args) == 0:
		case method == "StorageKey":
			f.Column = r.text(c.Args[0])
		case method == "GoType", method == "UUID", method == "Other":
			f.AsUUID = ident.StoredAsUUID(r.Package, r.Info.TypeOf(c.Args[len(c.Args)-1]))
		case method == "MaxLen":
			f.Size = r.number(c.Args[0])
		case method == "SchemaType":
			if f.SchemaTypes = r.byDialect(c.Args[0]); f.SchemaTypes == nil {
				f.Type = "Other"
			}
		case method == "Annotations":
			for _, arg := range c.Args {
				r.annotateField(&f, arg)
			}
		}
	}
	return f
}

func (r *reader) annotateField(f *Field, annotation ast.Expr) {
	if name := syntax.NamedType(r.Info.TypeOf(annotation)); name == nil || name.Pkg() == nil || !strings.HasSuffix(name.Pkg().Path(), "/entsql") {
		return
	}
	for key, value := range r.annotation(annotation) {
		switch key {
		case "Default", "DefaultExpr":
			f.Defaults = map[string]string{"": r.text(value)}
		case "DefaultExprs":
			f.Defaults = r.byDialect(value)
		case "Size":
			f.Size = r.number(value)
		case "Collation":
			f.Collation = r.text(value)
		case "Incremental": // a pointer, which is all but always there to say false
			f.Increment = false
		}
	}
}

func (r *reader) edge(calls []*ast.CallExpr) Edge {
	e := Edge{Name: r.text(calls[0].Args[0]), Site: r.Scope.Site(calls[0].Args[0])}
	if method, ok := calls[0].Args[1].(*ast.SelectorExpr); ok { // User.Type
		e.To = r.NameOf(method.X)
	}
	for _, c := range calls[1:] {
		for _, arg := range c.Args {
			if option, ok := arg.(*ast.CallExpr); ok && r.NameOf(c.Fun) == "StorageKey" {
				e.Stored = append(e.Stored, r.texts(option.Args)...)
			} else if r.NameOf(c.Fun) == "Field" {
				e.Field = r.text(arg)
			}
		}
	}
	return e
}

func isInteger(kind string) bool {
	return slices.Contains([]string{"Int", "Uint"}, strings.TrimRight(kind, "0123456789"))
}
