package tables

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/orm/ent"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/gosql"
	"github.com/idlint/idlint/internal/suite/rule"
)

// declared is what one package says of its service's database. It travels as JSON, whose text depends on nothing else.
type declared struct {
	Tagged     []orm.Table    `json:",omitzero"`
	Models     orm.Declared   `json:",omitzero"`
	Ent        ent.Declared   `json:",omitzero"`
	Migrations []gosql.Series `json:",omitzero"`
	Dir        string         // after the tables, for [HasTables]
	Hints      hints          `json:",omitzero"`
	Generated  []string       `json:",omitzero"` // the files in which nothing is reported, beside the excluded ones
}

// hints bear on the tables that others declare.
type hints struct {
	Drivers []schema.Dialect  `json:",omitzero"`
	Lists   [][]string        `json:",omitzero"` // of other packages' migrations
	IDTypes []IDType          `json:",omitzero"`
	Keys    ent.Keys          `json:",omitzero"`
	Markers map[string]string `json:",omitzero"`
}

// HasTables reports whether an entry of a package's Schemas declares any, and does not only hint at them.
func HasTables(entry string) bool { return !strings.HasPrefix(entry, `{"Dir"`) }

// testFolder matches the folders whose tables are made for tests.
var testFolder = lazy.Regexp(`(?i)(^|/)(tests?|testing|test[-_]?(utils?|helpers?|support|data|files|db)|e2e|fixtures|mocks?)(/|$)`)

// Declare adds to a package's result what it declares of the database.
func Declare(pass *rule.Pass) {
	pkg := pass.Flow.Package
	d := declared{Dir: pass.Scope.Dir, Tagged: pass.Flow.Tables}
	forTests := testFolder().MatchString(strings.TrimPrefix(d.Dir, pass.Scope.Service.Path))
	if !forTests {
		d.Models, d.Ent, d.Hints = orm.Declare(pkg), ent.Read(pkg), hintsOf(pkg)
		d.Hints.Lists, d.Hints.Keys = gosql.Lists(pkg), ent.KeysIn(pkg)
	}
	if !forTests || pass.Scope.Service.SQL.Files != nil {
		d.Migrations = gosql.Read(pkg)
	}
	for _, file := range pass.Scope.Files {
		if file.LeftOut == scope.Generated && len(d.Tagged)+len(d.Models.Tables) > 0 {
			d.Generated = append(d.Generated, file.Path)
		}
	}
	if reflect.DeepEqual(d, declared{Dir: d.Dir}) {
		return
	}
	entry, err := json.Marshal(d)
	if err != nil {
		panic(err) // it holds only strings, numbers and lists
	}
	pass.Result.Schemas = []string{string(entry)}
}

// drivers are parts of the import paths of database drivers, and of the ORMs' dialects.
var drivers = []struct {
	part    string
	dialect schema.Dialect
}{
	{"github.com/lib/pq", schema.Postgres}, {"/jackc/pgx", schema.Postgres}, {"/go-pg/pg", schema.Postgres},
	{"gorm.io/driver/postgres", schema.Postgres}, {"/bun/dialect/pgdialect", schema.Postgres},
	{"/go-sql-driver/mysql", schema.MySQL}, {"gorm.io/driver/mysql", schema.MySQL}, {"/bun/dialect/mysqldialect", schema.MySQL},
	{"sqlite", schema.SQLite}, {"cloud.google.com/go/spanner", schema.Spanner},
}

func hintsOf(pkg *model.Package) hints {
	h := hints{IDTypes: idTypesIn(pkg), Markers: markersIn(pkg)}
	for _, imported := range pkg.Pass.Pkg.Imports() {
		for _, driver := range drivers {
			if strings.Contains(imported.Path(), driver.part) && !pkg.Owns(imported) && !slices.Contains(h.Drivers, driver.dialect) {
				h.Drivers = append(h.Drivers, driver.dialect)
			}
		}
	}
	return h
}
