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

// chain returns the calls of field.String("id").Unique(), first to last, and the last element of the first one's package.
func (r *reader) chain(e *ast.CallExpr) (calls []*ast.CallExpr, pkg string) {
	for e != nil {
		calls = append(calls, e)
		selector, ok := e.Fun.(*ast.SelectorExpr)
		e = nil
		if ok {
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
			f.SchemaTypes = r.byDialect(c.Args[0])
			if f.SchemaTypes == nil {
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
