// Package orm reads the tables that the struct tags of gorm, bun, xorm and go-pg define.
package orm

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model"
)

// A reader reads the structs of one package as one kind of ORM would.
type reader struct {
	*model.Package
	kind       Kind
	byName     map[*types.TypeName]*mapping // nil while one is being read
	tableNames map[string]string            // what each type's TableName method returns
}

func newReader(pkg *model.Package, kind Kind, tableNames map[string]string) *reader {
	return &reader{pkg, kind, map[*types.TypeName]*mapping{}, tableNames}
}

// Tables returns the tables that the tags of gorm and bun define in a package, which needs no other to tell.
func Tables(pkg *model.Package) []Table {
	r := newReader(pkg, Tags, map[string]string{})
	var tables []Table
	for _, spec := range r.structSpecs() {
		if t := r.Info.TypeOf(spec.Name); r.hasTags(t, map[*types.Struct]bool{}) && !r.isOldCopy(spec) {
			if mapped := r.read(t); mapped != nil && mapped.isTable {
				tables = append(tables, r.declared(mapped, spec))
			}
		}
	}
	return tables
}

// isOldCopy matches a struct that a migration declares for itself, to have a model as it once was.
func (r *reader) isOldCopy(spec *ast.TypeSpec) bool {
	name, _ := r.Info.Defs[spec.Name].(*types.TypeName)
	return name != nil && isLocal(name) && isHistoric(r.Scope.FileAt(spec.Pos()).Path)
}

// declared returns the table of a struct of this package.
func (r *reader) declared(m *mapping, spec *ast.TypeSpec) Table {
	nodes := fieldNodes(spec.Type.(*ast.StructType))
	return r.table(m, func(f *field) ast.Node { return nodes[f.index] })
}

// table returns a mapping as plain data, with its columns at the nodes that place gives.
func (r *reader) table(m *mapping, place func(*field) ast.Node) Table {
	t := Table{Name: m.table, TypeName: m.name.Name(), Symbol: r.symbol(m.name), Kind: r.kind, Guessed: m.guessed}
	for _, f := range m.columns {
		c := f.column
		c.Label = t.TypeName + "." + f.name
		if place != nil {
			c.Site = r.Scope.Site(place(f))
		}
		for base := f.base; base != nil; base = base.base {
			if base.mapping.isTable && r.Owns(base.mapping.name.Pkg()) && place != nil && !slices.ContainsFunc(t.Bases, r.is(base.mapping)) {
				t.Bases = append(t.Bases, r.table(base.mapping, nil))
			}
			c.Bases = append(c.Bases, Base{r.symbol(base.mapping.name), base.columnName})
		}
		t.Columns = append(t.Columns, c)
	}
	return t
}

func (r *reader) is(m *mapping) func(Table) bool {
	return func(t Table) bool { return t.Symbol == r.symbol(m.name) }
}

// symbol tells apart the types of one name that different functions declare.
func (r *reader) symbol(name *types.TypeName) string {
	if file := r.Scope.FileAt(name.Pos()); isLocal(name) && file != nil {
		return file.Path + ":" + syntax.DeclarationAt(file.Syntax, name.Pos()) + "." + name.Name()
	}
	return name.Pkg().Path() + "." + name.Name()
}

func isLocal(name *types.TypeName) bool { return name.Pkg().Scope().Lookup(name.Name()) != name }

// structSpecs returns the struct types that the package declares outside test code, and notes their table names.
func (r *reader) structSpecs() []*ast.TypeSpec {
	// Only code that calls an ORM has use for a model inside a function.
	searchBodies := slices.ContainsFunc(r.Pass.Pkg.Imports(), func(p *types.Package) bool { return isGorm(p) || isBun(p) || isXorm(p) || isGoPG(p) })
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

// noteTableName reads func (User) TableName() string { return "accounts" }.
// A generated file's bodies do not count, and not every host has them.
func (r *reader) noteTableName(fn *ast.FuncDecl) {
	if fn.Name.Name != "TableName" || fn.Recv == nil || fn.Body == nil || len(fn.Body.List) != 1 || !r.Scope.FileAt(fn.Pos()).Followed() {
		return
	}
	if result, ok := fn.Body.List[0].(*ast.ReturnStmt); ok && len(result.Results) == 1 && len(fn.Recv.List) == 1 {
		name, constant := r.ConstantString(result.Results[0])
		if receiver := syntax.NamedType(r.Info.TypeOf(fn.Recv.List[0].Type)); receiver != nil && constant {
			r.tableNames[receiver.Name()] = name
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

func isXorm(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == "xorm.io/xorm" || pkg.Path() == "github.com/go-xorm/xorm")
}

func isGoPG(pkg *types.Package) bool {
	return pkg != nil && (strings.HasPrefix(pkg.Path(), "github.com/go-pg/pg") || strings.HasPrefix(pkg.Path(), "gopkg.in/pg."))
}
