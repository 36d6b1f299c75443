// Package ent reads the tables of entgo.io/ent.
//
// The generated migrate/schema.go has every table resolved, so it is what counts. The hand-written schemas and their
// mixins, in whichever packages, give the places where a fix goes, and stand in where the generated code is missing.
package ent

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/orm"
)

const module = "entgo.io/ent"

// Declared is what one package holds of ent's schemas.
type Declared struct {
	Generated []Generated `json:",omitzero"`
	Parts     []Part      `json:",omitzero"`
	// Creates says that the program calls Schema.Create, so that ent makes the tables itself.
	Creates bool `json:",omitzero"`
}

// A Generated is a table of migrate/schema.go.
type Generated struct {
	Name, File string
	Fields     []Field
}

// A Part is a schema, a mixin, or a function or variable that gives fields to one.
type Part struct {
	Symbol, Name string
	Site         source.Site
	Schema       bool   `json:",omitzero"` // it embeds ent.Schema
	Table        string `json:",omitzero"` // as an annotation gives it
	Skipped      bool   `json:",omitzero"` // it is a view, or an annotation leaves it out
	// Open says that it has fields which cannot be read: a dependency's mixin, or a name that is no constant.
	Open bool `json:",omitzero"`

	Fields []Field  `json:",omitzero"`
	Edges  []Edge   `json:",omitzero"`
	Key    []string `json:",omitzero"` // the fields of a composite key
	Unique []string `json:",omitzero"` // the fields of unique indexes
	Uses   []string `json:",omitzero"` // the symbols of other parts
}

// A Field is a field of a schema, or a generated column.
type Field struct {
	Name, Column string      `json:",omitzero"`
	Site         source.Site `json:",omitzero"`
	Type         string      // as ent names it: String, UUID, Int64
	Size         int         `json:",omitzero"`
	// SchemaTypes and Defaults are by ent's name of a dialect. The empty one stands for any.
	SchemaTypes, Defaults      map[string]string `json:",omitzero"`
	Collation                  string            `json:",omitzero"`
	Primary, Unique, Increment bool              `json:",omitzero"`
	Refers                     orm.Target        `json:",omitzero"`
	AsUUID                     bool              `json:",omitzero"` // as in [orm.Column]
}

// An Edge is an edge of a schema, which may make a column or a table.
type Edge struct {
	Name   string
	To     string // the schema's name
	Site   source.Site
	Field  string   `json:",omitzero"` // that holds its key
	Stored []string `json:",omitzero"` // the names that StorageKey gives to its table and columns
}

// Read returns what a package holds of ent's schemas.
func Read(pkg *model.Package) (d Declared) {
	d.Creates = slices.ContainsFunc(pkg.Calls, func(c *model.Call) bool {
		return c.Callee != nil && c.Callee.Func != nil && c.Callee.Func.Name() == "Create" && c.Callee.Owner() == "Schema" &&
			c.Callee.Func.Pkg().Name() == "migrate"
	})
	if !slices.ContainsFunc(pkg.Pass.Pkg.Imports(), func(p *types.Package) bool { return source.Within(p.Path(), module) }) {
		return d
	}
	r := &reader{Package: pkg, byObject: map[types.Object]*Part{}, values: map[types.Object]ast.Expr{}}
	for _, file := range pkg.Scope.Files {
		if file.LeftOut != scope.TestCode {
			r.noteValues(file.Syntax)
		}
	}
	for _, file := range pkg.Scope.Files {
		if strings.HasSuffix(file.Path, "migrate/schema.go") && file.LeftOut != scope.TestCode {
			d.Generated = r.generated(file)
		} else if file.Followed() {
			r.readFile(file.Syntax)
		}
	}
	for _, part := range r.parts {
		d.Parts = append(d.Parts, *part)
	}
	return d
}

// A reader reads one package.
type reader struct {
	*model.Package
	parts    []*Part
	byObject map[types.Object]*Part
	values   map[types.Object]ast.Expr // of the package's variables
}

func (r *reader) noteValues(file *ast.File) {
	for name, value := range variables(file) {
		r.values[r.Info.Defs[name]] = value
	}
	delete(r.values, nil)
}

// variables yields the top-level variables of a file that have a value.
func variables(file *ast.File) func(func(*ast.Ident, ast.Expr) bool) {
	return func(yield func(*ast.Ident, ast.Expr) bool) {
		for _, decl := range file.Decls {
			group, _ := decl.(*ast.GenDecl)
			for i := 0; group != nil && i < len(group.Specs); i++ {
				spec, ok := group.Specs[i].(*ast.ValueSpec)
				for j := 0; ok && j < min(len(spec.Names), len(spec.Values)); j++ {
					if !yield(spec.Names[j], spec.Values[j]) {
						return
					}
				}
			}
		}
	}
}

// literal returns the composite literal that an expression is, points to or names, or nil.
func (r *reader) literal(e ast.Expr) *ast.CompositeLit {
	if value := r.values[r.Referent(e)]; value != nil {
		e = value
	}
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	lit, _ := e.(*ast.CompositeLit)
	return lit
}

// byDialect reads a map such as {dialect.Postgres: "char(26)"}. It returns nil for one that is out of sight.
func (r *reader) byDialect(e ast.Expr) map[string]string {
	lit := r.literal(e)
	if lit == nil {
		return nil
	}
	all := map[string]string{}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			all[r.text(pair.Key)] = r.text(pair.Value)
		}
	}
	return all
}

func (r *reader) text(e ast.Expr) string {
	text, _ := r.ConstantString(e)
	return text
}

// isEnt reports whether a type is one of ent's, or a list of them.
func isEnt(t types.Type) bool {
	name := syntax.NamedType(syntax.ElementOf(t))
	return name != nil && name.Pkg() != nil && source.Within(name.Pkg().Path(), module)
}
