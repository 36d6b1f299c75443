package orm

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema/gosql"
)

// Declared is what a package says of the tables that only the whole service can tell from other structs.
type Declared struct {
	Tables []Table `json:",omitzero"`
	// Created are the symbols of the types of which the package has an ORM create tables.
	Created []string `json:",omitzero"`
	// Syncs says that it has xorm create some, and Open that it cannot be told which.
	Syncs, Open bool     `json:",omitzero"`
	Changes     []Change `json:",omitzero"`
	Unread      *Unread  `json:",omitzero"`
}

// Declare reads the models of xorm and go-pg, and those that an ORM is told to create.
func Declare(pkg *model.Package) Declared {
	tableNames := map[string]string{}
	readers := map[Kind]*reader{}
	for _, kind := range []Kind{Tags, Gorm, Xorm, GoPG, Plain} {
		readers[kind] = newReader(pkg, kind, tableNames)
	}
	specs := readers[Tags].structSpecs()
	created, d := findCreated(pkg)
	d.Changes, d.Unread = readers[Gorm].changes(created), firstUnread(pkg)
	var plain []*ast.TypeSpec
	for _, spec := range specs {
		name, _ := pkg.Info.Defs[spec.Name].(*types.TypeName)
		if name == nil {
			continue
		}
		count := len(d.Tables)
		for _, kind := range []Kind{Gorm, Xorm, GoPG} {
			r := readers[kind]
			told := slices.ContainsFunc(created, func(c creation) bool { return c.name == name && c.kind == kind })
			if told && (kind != Gorm || !readers[Tags].defines(name) || r.isOldCopy(spec)) || kind != Gorm && !isLocal(name) && r.defines(name) {
				d.Tables = append(d.Tables, r.declared(r.read(name.Type()), spec))
				d.Tables[len(d.Tables)-1].Historic = isHistoric(pkg.Scope.FileAt(spec.Pos()).Path)
			}
		}
		if len(d.Tables) == count && name.Exported() && !isLocal(name) {
			plain = append(plain, spec)
		}
	}
	if len(d.Tables) > 0 || names.Of(pkg.Pass.Pkg.Name()).Has("model", "models", "entity", "entities") {
		d.Tables = append(d.Tables, readers[Plain].places(plain)...)
	}
	for _, c := range created {
		r := readers[c.kind]
		if !strings.HasSuffix(c.by.Callee.Func.Name(), "Column") { // else something else may have made the table
			d.Created = append(d.Created, r.symbol(c.name))
		}
		if m := r.read(c.name.Type()); m != nil && c.name.Pkg() != pkg.Pass.Pkg && pkg.Owns(c.name.Pkg()) && !r.declaredAtHome(c.name, readers[Tags]) {
			d.Tables = append(d.Tables, r.table(m, func(*field) ast.Node { return c.at }))
			d.Tables[len(d.Tables)-1].Borrowed = true
		}
	}
	return d
}

// defines reports whether a struct's tags show that it is a table.
func (r *reader) defines(name *types.TypeName) bool {
	if !r.hasTags(name.Type(), map[*types.Struct]bool{}) {
		return false
	}
	m := r.read(name.Type())
	return m != nil && m.isTable
}

func (r *reader) declaredAtHome(name *types.TypeName, tags *reader) bool {
	return r.kind == Gorm && tags.defines(name) || r.kind != Gorm && r.defines(name)
}

// places returns where structs have their fields, for the tables that another package may make of them.
func (r *reader) places(specs []*ast.TypeSpec) (tables []Table) {
	for _, spec := range specs {
		t := Table{Name: r.tableNames[spec.Name.Name], TypeName: spec.Name.Name, Symbol: r.Pass.Pkg.Path() + "." + spec.Name.Name, Kind: Plain}
		for _, node := range fieldNodes(spec.Type.(*ast.StructType)) {
			if id, ok := node.(*ast.Ident); ok && (strings.HasSuffix(strings.ToLower(id.Name), "id") || names.Of(id.Name).IsSlug()) {
				t.Columns = append(t.Columns, Column{Label: t.TypeName + "." + id.Name, Site: r.Scope.Site(id)})
			}
		}
		if len(t.Columns) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

// isHistoric reports whether a file lies among migrations.
func isHistoric(file string) bool {
	return gosql.IsMigrationFolder(path.Dir(file)) || names.Of(path.Base(file)).Has("migrations")
}

// isBaseName reports whether a struct is named as what models share.
func isBaseName(name string) bool {
	return names.Of(name).Has("base", "model", "common", "entity", "record")
}
