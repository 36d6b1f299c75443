package orm

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
)

// An Unread is a call that defines columns in a way that is not read.
type Unread struct {
	source.Site
	Library string // its import path
}

// builders gives, by a part of a library's import path, the names of its functions that define columns.
var builders = []struct{ library, functions string }{
	{"github.com/pocketbase/pocketbase", "NewCollection NewBaseCollection NewAuthCollection ImportCollections " +
		"ImportCollectionsByMarshaledJSON FieldsList.Add FieldsList.AddAt FieldsList.AddMarshaledJSON FieldsList.AddMarshaledJSONAt SaveCollection"},
	{"github.com/pocketbase/dbx", "CreateTable AddColumn AlterColumn"},
	{"github.com/goravel/framework/contracts/database/schema", "Schema.Create Schema.Table"},
	{"/beego/v2/client/orm", "RunSyncdb Migration.NewCol Migration.PriCol"},
	{"/gorp", "DbMap.CreateTables DbMap.CreateTablesIfNotExists"},
	{"github.com/huandu/go-sqlbuilder", "CreateTableBuilder.Define"},
}

// builderVerbs are the names by which any other library's builder is known, among migrations.
var builderVerbs = strings.Fields("CreateTable CreateTableIfNotExists AlterTable AddColumn AlterColumn ChangeColumn ModifyColumn")

// firstUnread returns the first call of a builder in a package's checked files, or nil. ClickHouse's tables are left out, as in SQL.
func firstUnread(pkg *model.Package) *Unread {
	for _, c := range pkg.Calls {
		if c.Func != nil && c.Func.Pkg() != nil && !pkg.Owns(c.Func.Pkg()) && builds(pkg, c) {
			site := pkg.Scope.Site(c.Expr.Fun)
			if pkg.Scope.Checks(site.File) && !strings.Contains(strings.ToLower(site.File), "clickhouse") {
				return &Unread{site, c.Func.Pkg().Path()}
			}
		}
	}
	return nil
}

func builds(pkg *model.Package, c *model.Call) bool {
	name := c.Func.Name()
	for _, b := range builders {
		if strings.Contains(c.Func.Pkg().Path(), b.library) {
			functions := strings.Fields(b.functions)
			return slices.Contains(functions, name) || slices.Contains(functions, syntax.ReceiverName(c.Func.Signature())+"."+name) || savesCollection(pkg, c)
		}
	}
	return slices.Contains(builderVerbs, name) && len(c.Args) > 0 && pkg.IsString(pkg.Info.TypeOf(c.Args[0])) && isHistoric(pkg.Scope.Site(c.Expr).File)
}

// savesCollection matches the end of what pocketbase generates for a new collection, which it has decoded from JSON: app.Save(collection).
func savesCollection(pkg *model.Package, c *model.Call) bool {
	return strings.HasPrefix(c.Func.Name(), "Save") && len(c.Args) == 1 && isHistoric(pkg.Scope.Site(c.Expr).File) &&
		syntax.IsType(pkg.Info.TypeOf(c.Args[0]), "github.com/pocketbase/pocketbase/core", "Collection")
}
