package ent

import (
	"go/ast"
	"go/constant"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model/orm"
)

// generated reads migrate/schema.go. It needs only the variables, since not every host has the bodies of generated functions.
//
//	UsersColumns = []*schema.Column{{Name: "id", Type: field.TypeInt, Increment: true}}
//	UsersTable   = &schema.Table{Name: "users", Columns: UsersColumns, PrimaryKey: []*schema.Column{UsersColumns[0]}}
func (r *reader) generated(file *scope.File) []Generated {
	g := generatedReader{r, map[*ast.CompositeLit]*Generated{}}
	var tables []*Generated
	var definitions []map[string]ast.Expr
	for _, value := range variables(file.Syntax) {
		if !syntax.IsType(r.Info.TypeOf(value), module+"/dialect/sql/schema", "Table") {
			continue
		}
		definition := r.settings(value)
		table, columns := &Generated{Name: r.text(definition["Name"]), File: file.Path}, r.literal(definition["Columns"])
		for _, column := range r.elements(definition["Columns"]) {
			table.Fields = append(table.Fields, r.generatedField(r.settings(column)))
		}
		g.byColumns[columns], tables, definitions = table, append(tables, table), append(definitions, definition)
	}
	var all []Generated
	for i, table := range tables {
		g.readKeys(definitions[i])
		all = append(all, *table)
	}
	return all
}

type generatedReader struct {
	*reader
	byColumns map[*ast.CompositeLit]*Generated
}

func (g generatedReader) readKeys(table map[string]ast.Expr) {
	for _, e := range g.elements(table["PrimaryKey"]) {
		_, column := g.column(e)
		column.Primary = true
	}
	for _, e := range g.elements(table["Indexes"]) {
		index := g.settings(e)
		for _, e := range g.elements(index["Columns"]) {
			_, column := g.column(e)
			column.Unique = column.Unique || g.isTrue(index["Unique"])
		}
	}
	for _, e := range g.elements(table["ForeignKeys"]) {
		key := g.settings(e)
		from, to := g.elements(key["Columns"]), g.elements(key["RefColumns"])
		for i := range min(len(from), len(to)) {
			_, column := g.column(from[i])
			name, target := g.column(to[i])
			column.Refers = orm.Target{Table: name, Column: target.Column}
		}
	}
}

// column returns the table and the column of UsersColumns[0]. For anything else that is a column of no table.
func (g generatedReader) column(e ast.Expr) (string, *Field) {
	if index, ok := e.(*ast.IndexExpr); ok {
		if table, i := g.byColumns[g.literal(index.X)], g.number(index.Index); table != nil && 0 <= i && i < len(table.Fields) {
			return table.Name, &table.Fields[i]
		}
	}
	return "", &Field{}
}

func (r *reader) generatedField(column map[string]ast.Expr) Field {
	f := Field{
		Column: r.text(column["Name"]), Type: strings.TrimPrefix(r.NameOf(column["Type"]), "Type"), Size: r.number(column["Size"]),
		Unique: r.isTrue(column["Unique"]), Increment: r.isTrue(column["Increment"]), Collation: r.text(column["Collation"]),
		SchemaTypes: r.byDialect(column["SchemaType"]), Defaults: r.byDialect(column["Default"]),
	}
	if text := r.text(column["Default"]); text != "" {
		f.Defaults = map[string]string{"": text}
	}
	return f
}

// settings returns the fields of a struct literal by name.
func (r *reader) settings(e ast.Expr) map[string]ast.Expr {
	all := map[string]ast.Expr{}
	for _, element := range r.elements(e) {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			all[r.NameOf(pair.Key)] = pair.Value
		}
	}
	return all
}

func (r *reader) elements(e ast.Expr) []ast.Expr {
	if lit := r.literal(e); lit != nil {
		return lit.Elts
	}
	return nil
}

func (r *reader) isTrue(e ast.Expr) bool {
	value := r.Info.Types[e].Value
	return value != nil && value.Kind() == constant.Bool && constant.BoolVal(value)
}

func (r *reader) number(e ast.Expr) int {
	value := r.Info.Types[e].Value
	if value == nil || value.Kind() != constant.Int {
		return 0
	}
	n, _ := constant.Int64Val(value)
	return int(n)
}
