// Package orm reads the tables that the struct tags of gorm and bun define, into the same form as those of SQL.
package orm

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema"
)

// A Table is the table that a struct defines.
type Table struct {
	*schema.Table
	TypeName string
	Fields   map[*schema.Column]Field
}

// A Field is where a struct declares a column.
type Field struct {
	source.Site        // of its name, or of the embedded type that brings it
	Label       string // Type.Field
	// Bases are the same column in the repository's own embedded structs, as far as those are tables themselves.
	Bases []Base
}

// A Base is a column of an embedded struct.
type Base struct {
	Table  *schema.Table
	Column *schema.Column
}

// A reader reads the structs of one package.
type reader struct {
	*model.Package
	byName     map[*types.TypeName]*mapping // nil while one is being read
	tableNames map[string]string            // what each type's TableName method returns
}

// Tables returns the tables that a package's structs define.
func Tables(pkg *model.Package) []Table {
	r := &reader{pkg, map[*types.TypeName]*mapping{}, map[string]string{}}
	var tables []Table
	for _, spec := range r.structSpecs() {
		t := r.Info.TypeOf(spec.Name)
		if !hasTags(t, map[*types.Struct]bool{}) {
			continue
		}
		mapped := r.read(t)
		if mapped == nil || !mapped.isTable {
			continue
		}
		table, nodes := Table{mapped.table, spec.Name.Name, map[*schema.Column]Field{}}, fieldNodes(spec.Type.(*ast.StructType))
		for _, f := range mapped.fields {
			table.Fields[f.column] = Field{r.Scope.Site(nodes[f.index]), spec.Name.Name + "." + f.name, r.bases(f)}
		}
		tables = append(tables, table)
	}
	return tables
}

func (r *reader) bases(f *field) (bases []Base) {
	for base := f.base; base != nil; base = base.base {
		if base.mapping.isTable && r.Owns(base.mapping.pkg) {
			bases = append(bases, Base{base.mapping.table, base.column})
		}
	}
	return bases
}

// structSpecs returns the struct types that the package declares outside test code, and notes their table names.
func (r *reader) structSpecs() []*ast.TypeSpec {
	// Only code that calls an ORM has use for a model inside a function.
	searchBodies := slices.ContainsFunc(r.Pass.Pkg.Imports(), func(p *types.Package) bool { return isGorm(p) || isBun(p) })
	var specs []*ast.TypeSpec
	for _, file := range r.Scope.Files {
		if file.LeftOut == scope.TestCode {
			continue
		}
		ast.Inspect(file.Syntax, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				r.noteTableName(node)
				return searchBodies && !scope.TakesTesting(r.Info, node.Type)
			case *ast.FuncLit:
				return searchBodies && !scope.TakesTesting(r.Info, node.Type)
			case *ast.GenDecl:
				return searchBodies || node.Tok == token.TYPE
			case *ast.TypeSpec:
				if _, ok := node.Type.(*ast.StructType); ok && !node.Assign.IsValid() {
					specs = append(specs, node)
				}
				return false
			}
			return true
		})
	}
	return specs
}

// noteTableName reads gorm's func (User) TableName() string { return "accounts" }.
// A generated file's bodies do not count, and not every host has them.
func (r *reader) noteTableName(fn *ast.FuncDecl) {
	if fn.Name.Name != "TableName" || fn.Recv == nil || fn.Body == nil || len(fn.Body.List) != 1 || !r.Scope.FileAt(fn.Pos()).Followed() {
		return
	}
	if result, ok := fn.Body.List[0].(*ast.ReturnStmt); ok && len(result.Results) == 1 && len(fn.Recv.List) == 1 {
		value := r.Info.Types[result.Results[0]].Value
		if receiver := syntax.NamedType(r.Info.TypeOf(fn.Recv.List[0].Type)); receiver != nil && value != nil && value.Kind() == constant.String {
			r.tableNames[receiver.Name()] = constant.StringVal(value)
		}
	}
}

// fieldNodes returns a node for each field, in the order of [types.Struct].
func fieldNodes(fields *ast.StructType) []ast.Node {
	var nodes []ast.Node
	for _, f := range fields.Fields.List {
		if len(f.Names) == 0 {
			nodes = append(nodes, f.Type)
		}
		for _, name := range f.Names {
			nodes = append(nodes, name)
		}
	}
	return nodes
}

func isGorm(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == "gorm.io/gorm" || pkg.Path() == "github.com/jinzhu/gorm")
}

func isBun(pkg *types.Package) bool {
	return pkg != nil && strings.TrimSuffix(pkg.Path(), "/schema") == "github.com/uptrace/bun"
}
