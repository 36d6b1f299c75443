package idcolumn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/rule"
)

// models holds the tables that a package's structs define.
type models struct {
	pass       *rule.Pass
	view       *view
	byName     map[*types.TypeName]*model // nil while one is being read
	tableNames map[string]string          // what each type's TableName method returns
	places     map[*schema.Column]place
}

// A place is where the package declares a column.
type place struct {
	field *field
	node  ast.Node // the field's name, or the embedded type that brings it
	label string   // Type.Field
}

// readModels returns nil for a package that has none.
func readModels(pass *rule.Pass) *models {
	m := &models{pass: pass, byName: map[*types.TypeName]*model{}, tableNames: map[string]string{}, places: map[*schema.Column]place{}}
	var tables []*schema.Table
	typeNames := map[*schema.Table]string{}
	for _, spec := range m.structSpecs() {
		t := pass.TypesInfo.TypeOf(spec.Name)
		if !hasTags(t, map[*types.Struct]bool{}) {
			continue
		}
		model := m.model(t)
		if model == nil || !model.isTable {
			continue
		}
		tables, typeNames[model.table] = append(tables, model.table), spec.Name.Name
		nodes := fieldNodes(spec.Type.(*ast.StructType))
		for _, f := range model.fields {
			m.places[f.column] = place{f, nodes[f.index], spec.Name.Name + "." + f.name}
		}
	}
	if len(tables) == 0 {
		return nil
	}
	service := pass.Scope.Service
	m.view = newView(pass.Policy, service, &schema.Schema{Dialect: schema.Dialect(service.SQL.Dialect)}, tables)
	m.view.typeNames = typeNames
	for _, t := range tables {
		m.view.tablesByName.add(typeNames[t], t) // UserID names the model User, whatever its table is called
	}
	return m
}

// structSpecs returns the struct types that the package declares outside test code, and notes their table names.
func (m *models) structSpecs() []*ast.TypeSpec {
	// Only code that calls an ORM has use for a model inside a function.
	searchBodies := slices.ContainsFunc(m.pass.Pkg.Imports(), func(p *types.Package) bool { return isGorm(p) || isBun(p) })
	var specs []*ast.TypeSpec
	for _, file := range m.pass.Scope.Files {
		if file.LeftOut == scope.TestCode {
			continue
		}
		ast.Inspect(file.Syntax, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				m.noteTableName(node)
				return searchBodies && !scope.TakesTesting(m.pass.TypesInfo, node.Type)
			case *ast.FuncLit:
				return searchBodies && !scope.TakesTesting(m.pass.TypesInfo, node.Type)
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
func (m *models) noteTableName(fn *ast.FuncDecl) {
	if fn.Name.Name != "TableName" || fn.Recv == nil || fn.Body == nil || len(fn.Body.List) != 1 || !m.pass.Scope.FileAt(fn.Pos()).Followed() {
		return
	}
	if result, ok := fn.Body.List[0].(*ast.ReturnStmt); ok && len(result.Results) == 1 && len(fn.Recv.List) == 1 {
		value := m.pass.TypesInfo.Types[result.Results[0]].Value
		if receiver := typeName(m.pass.TypesInfo.TypeOf(fn.Recv.List[0].Type)); receiver != nil && value != nil && value.Kind() == constant.String {
			m.tableNames[receiver.Name()] = constant.StringVal(value)
		}
	}
}

// fieldNodes returns a node for each field, in the order of [types.Struct].
func fieldNodes(syntax *ast.StructType) []ast.Node {
	var nodes []ast.Node
	for _, f := range syntax.Fields.List {
		if len(f.Names) == 0 {
			nodes = append(nodes, f.Type)
		}
		for _, name := range f.Names {
			nodes = append(nodes, name)
		}
	}
	return nodes
}

func checkModels(pass *rule.Pass, r columnRule) {
	m := readModels(pass)
	if m == nil {
		return
	}
	for _, c := range m.view.columns() {
		at := m.places[c.Column]
		fault := r.judge(m.view, c)
		if fault == nil || m.reportedInBase(at.field, r) {
			continue
		}
		before := len(pass.Sheet.Findings)
		pass.Report(at.node, c.String(), "%s %s", at.label, fault.text)
		if len(pass.Sheet.Findings) > before && m.view.excused(c) {
			pass.Sheet.Findings[before].Status = rule.Ignored
		}
	}
}

// reportedInBase reports whether a field comes from one of the repository's own structs
// that breaks the rule by itself. The fix goes there, and not into each struct that embeds it.
func (m *models) reportedInBase(f *field, r columnRule) bool {
	for ; f.base != nil; f = f.base {
		base := f.base.model
		if base.isTable && m.isOwn(base.pkg) && r.judge(m.view, column{f.base.column, base.table}) != nil {
			return true
		}
	}
	return false
}

func (m *models) isOwn(pkg *types.Package) bool {
	module := m.pass.Module
	return pkg == m.pass.Pkg || pkg != nil && module != nil && module.Path != "" && source.Within(pkg.Path(), module.Path)
}

func surveyModels(pass *rule.Pass) {
	m := readModels(pass)
	if m == nil {
		return
	}
	for _, c := range m.view.columns() {
		if node := m.places[c.Column].node; pass.Checks(node.Pos()) {
			if use, ok := m.view.use(c, pass.Site(node)); ok {
				pass.Sheet.Columns = append(pass.Sheet.Columns, use)
			}
		}
	}
}

func isGorm(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == "gorm.io/gorm" || pkg.Path() == "github.com/jinzhu/gorm")
}

func isBun(pkg *types.Package) bool {
	return pkg != nil && strings.TrimSuffix(pkg.Path(), "/schema") == "github.com/uptrace/bun"
}
