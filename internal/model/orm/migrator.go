package orm

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema/gosql"
)

// A Change is what one call of gorm's Migrator does to a table, or to one column of it.
// With neither a Model nor a new name, it drops that.
type Change struct {
	Root   string `json:",omitzero"` // as in [gosql.Run]
	Table  string
	Column string `json:",omitzero"`
	Model  string `json:",omitzero"` // the symbol of the struct that defines it
	To     string `json:",omitzero"`
}

var dropsTable = lazy.Regexp(`(?i)\bdrop\s+table\s+(?:if\s+exists\s+)?\W?(\w+)`)

// changes returns what the package has gorm do on the way up, given the structs that its calls define tables by.
//
//	tx.Table("orders").AutoMigrate(&order{})
//	tx.Migrator().AlterColumn(&order{}, "UserID")
//	tx.Migrator().DropTable("carts")
func (r *reader) changes(created []creation) (list []Change) {
	var builders []gosql.Builder
	byCall := map[*ast.CallExpr][]Change{}
	for _, c := range r.Calls {
		if c.Callee == nil || c.Callee.Func == nil || !isGorm(c.Callee.Func.Pkg()) || len(c.Args) == 0 {
			continue
		}
		if changes := r.changesBy(c, created); len(changes) > 0 {
			builders, byCall[c.Expr] = append(builders, builderOf(c, changes)), changes
		}
	}
	if len(builders) == 0 {
		return nil
	}
	for _, run := range gosql.Order(r.Package, builders) {
		for _, change := range byCall[run.Call] {
			change.Root = run.Root
			list = append(list, change)
		}
	}
	return list
}

func builderOf(c *model.Call, changes []Change) gosql.Builder {
	b := gosql.Builder{Call: c.Expr}
	for _, change := range changes {
		if change.Model != "" && change.Column == "" {
			b.Creates = append(b.Creates, names.Key(change.Table))
		} else {
			b.Alters = append(b.Alters, names.Key(change.Table))
		}
	}
	return b
}

func (r *reader) changesBy(c *model.Call, created []creation) (list []Change) {
	switch name := c.Callee.Func.Name(); {
	case name == "DropTable":
		for _, arg := range c.Args {
			list = append(list, Change{Table: r.tableIn(c, arg)})
		}
	case name == "Exec":
		text, _ := r.ConstantString(c.Args[0])
		for _, match := range dropsTable().FindAllStringSubmatch(text, -1) {
			list = append(list, Change{Table: match[1]})
		}
	case name == "RenameTable" && len(c.Args) == 2:
		list = append(list, Change{Table: r.tableIn(c, c.Args[0]), To: r.tableIn(c, c.Args[1])})
	case name == "DropColumn" && len(c.Args) == 2:
		list = append(list, Change{Table: r.tableIn(c, c.Args[0]), Column: r.columnIn(c, 1)})
	case name == "RenameColumn" && len(c.Args) == 3:
		list = append(list, Change{Table: r.tableIn(c, c.Args[0]), Column: r.columnIn(c, 1), To: r.columnIn(c, 2)})
	}
	for _, made := range created {
		if made.by == c {
			change := Change{Table: r.tableIn(c, made.at), Model: r.symbol(made.name)}
			if column, known := r.ConstantString(c.Args[len(c.Args)-1]); known && column != "" {
				change.Column = r.columnIn(c, len(c.Args)-1)
			}
			list = append(list, change)
		}
	}
	return list
}

// unknownName matches no table or column.
const unknownName = "?"

// tableIn returns the table that an operand of a call stands for: a name, or a model, unless Table has named another.
func (r *reader) tableIn(c *model.Call, operand ast.Expr) string {
	if name, ok := r.ConstantString(operand); ok {
		return name
	}
	for link := c; link != nil; link = r.CallAt(ast.Unparen(link.Recv)) {
		if link.Func != nil && link.Func.Name() == "Table" && len(link.Args) > 0 {
			if name, ok := r.ConstantString(link.Args[0]); ok {
				return name
			}
		}
	}
	if m := r.read(r.Info.TypeOf(operand)); m != nil {
		return m.table
	}
	return unknownName
}

// columnIn returns the column that an argument names, by its own name or by its field's in the model that comes first.
func (r *reader) columnIn(c *model.Call, i int) string {
	name, _ := r.ConstantString(c.Args[i])
	if m := r.read(r.Info.TypeOf(c.Args[0])); m != nil && m.column(name) != nil {
		return m.column(name).columnName
	}
	return cmp.Or(Snake(name), unknownName)
}

// inOrder returns the changes of the packages, one after another but where a list of migrations says otherwise.
func inOrder(packages []Declared, lists [][]string) (all []Change) {
	for _, d := range packages {
		all = append(all, d.Changes...)
	}
	for _, list := range lists {
		position := gosql.Positions(list)
		listed := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return position[c.Root] == 0 })
		slices.SortStableFunc(listed, func(a, b Change) int { return position[a.Root] - position[b.Root] })
		for i := range all {
			if position[all[i].Root] > 0 {
				all[i], listed = listed[0], listed[1:]
			}
		}
	}
	return all
}

// replay returns the tables that the changes leave, of those that migrations define by structs of their own.
func replay(changes []Change, copies map[string]Table) (tables []Table) {
	for _, change := range changes {
		at := slices.IndexFunc(tables, func(t Table) bool { return strings.EqualFold(t.Name, change.Table) })
		from, isCopy := copies[change.Model]
		if isCopy && at < 0 {
			at, tables = len(tables), append(tables, from)
			tables[at].Name, tables[at].Columns = change.Table, nil
		}
		switch {
		case at < 0:
		case change.Model != "":
			tables[at].define(from, change.Column)
		case change.Column != "":
			tables[at].renameOrDrop(change.Column, change.To)
		case change.To != "":
			tables[at].Name = change.To
		default:
			tables = slices.Delete(tables, at, at+1)
		}
	}
	return tables
}

// define takes a struct's column into a table, or all of them for the empty name. One that is only restated stays
// where it was, and each keeps the subject that its struct gives it, so that later migrations leave a baseline valid.
func (t *Table) define(from Table, only string) {
	for _, c := range from.Columns {
		if only != "" && c.Name != only {
			continue
		}
		c.Subject = cmp.Or(c.Subject, from.Name+"."+c.Name)
		at := slices.IndexFunc(t.Columns, func(old Column) bool { return old.Name == c.Name })
		if at < 0 {
			t.Columns = append(t.Columns, c)
			continue
		}
		old := t.Columns[at]
		if old.Type == c.Type && old.Default.Text == c.Default.Text {
			c.Site, c.Label, c.Subject = old.Site, old.Label, old.Subject
		}
		c.Primary, c.Unique = c.Primary || old.Primary, c.Unique || old.Unique
		t.Columns[at] = c
	}
}

func (t *Table) renameOrDrop(column, to string) {
	at := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == column })
	switch {
	case at < 0:
	case to == "":
		t.Columns = slices.Delete(t.Columns, at, at+1)
	default:
		t.Columns[at].Name = to
	}
}
