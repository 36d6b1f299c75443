package schema

import (
	"cmp"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// optionWords begin the clauses that follow a column's type.
var optionWords = wordSet(`not null default primary unique references check constraint collate generated
	auto_increment autoincrement identity comment on after first`)

func startsOption(c sqltoken.Cursor) bool {
	return c.At(0).Kind == sqltoken.Word && optionWords[fold(c[0].Text)] || c.Sees("as", "(")
}

// addColumn reads a column definition. A column that exists stays as it is, unless it was inherited.
func (r *reader) addColumn(t *Table, c sqltoken.Cursor) bool {
	name, at := r.columnName(t, &c)
	if name == "" {
		return false
	}
	if t.AddColumn(&Column{Name: name, DefinedAt: at}) || t.Column(name).inherited {
		r.define(t, t.Column(name), at, c)
	}
	return true
}

// columnName reads the name of a column, which is "" if none comes next.
func (r *reader) columnName(t *Table, c *sqltoken.Cursor) (string, Mark) {
	start := *c
	name := c.Name()
	if name == "" {
		return "", Mark{}
	}
	return name, r.mark(start.UpTo(*c), t, name)
}

// define gives a column the type and clauses in c, in place of those that it had. Its keys stay.
func (r *reader) define(t *Table, column *Column, at Mark, c sqltoken.Cursor) {
	column.TypedAt, column.DefaultAt, column.Default, column.Doubtful = at, at, Default{}, false
	inherited := t.collation
	if c.Sees("national") || c.Sees("nchar") || c.Sees("nvarchar") { // which have a character set of their own
		inherited = DefaultCollation
	}
	r.setType(column, &c)
	column.Collation = cmp.Or(collationIn(c), inherited)
	r.columnOptions(t, column, c)
}

// columnOptions reads the clauses after a column's type, and passes over those that say nothing of identifiers.
func (r *reader) columnOptions(t *Table, column *Column, c sqltoken.Cursor) {
	if column.Type.serial {
		column.sequence = objectName(t.Name, column.Name, "seq")
		column.Default = Default{Text: column.Type.Name, Counter: true, needs: []string{column.sequence}}
	}
	self := []*Column{column}
	for name := ""; len(c) > 0; {
		if c.Accept("constraint") {
			name = c.Name()
			continue
		}
		switch {
		case c.Accept("primary", "key"), c.Accept("key"):
			r.schema.addKey(t, &key{kind: primaryKey, columns: self}, name)
		case c.Accept("unique"):
			c.Accept("key")
			r.schema.addKey(t, &key{kind: uniqueKey, columns: self}, name)
		case c.Accept("references"):
			r.addForeignKey(t, name, self, &c)
		case c.Accept("set", "default"), c.Accept("by", "default"): // of ON DELETE and GENERATED
		case c.Accept("default"):
			column.Default = readDefault(&c)
		case c.Accept("auto_increment"):
			r.schema.reveal(MySQL)
			column.Default = Default{Text: "AUTO_INCREMENT", Counter: true}
		case c.Accept("autoincrement"):
			r.schema.reveal(SQLite)
			column.Default = Default{Text: "AUTOINCREMENT", Counter: true}
		case c.Accept("identity"):
			column.Default, column.sequence = identity, objectName(t.Name, column.Name, "seq")
		case c.Accept("as"):
			if formula, ok := c.Group(); ok {
				column.Default, column.sources = expression(formula), t.named(formula)
				column.Default.computed = true
			}
		case c.AcceptAny("after", "collate"):
			c.Name()
		default:
			c.Skip()
		}
		name = ""
	}
}

var identity = Default{Text: "an identity", Counter: true}

// addForeignKey reads what follows REFERENCES.
func (r *reader) addForeignKey(t *Table, name string, columns []*Column, c *sqltoken.Cursor) {
	q := r.tableName(c)
	list, _ := c.Group()
	items := list.Items()
	k := &key{kind: foreignKey, columns: columns}
	for i := range columns {
		to := Reference{TableName: q.name, namespace: q.namespace, Table: r.schema.table(q)}
		if i < len(items) {
			to.ColumnName = items[i].Name()
		}
		if to.Table != nil {
			to.Column = to.Table.target(to.ColumnName, i)
		}
		if to.Column != nil {
			to.Column.referrers = append(to.Column.referrers, k)
		}
		k.targets = append(k.targets, to)
	}
	r.schema.addKey(t, k, name)
}

// isConstraint reports whether an item of a table's definition is a constraint or an index.
// KEY, INDEX and some others are not reserved everywhere, and may as well name a column.
func isConstraint(c sqltoken.Cursor) bool {
	switch {
	case c.At(0).IsAny("constraint", "primary", "unique", "foreign", "check"), c.Sees("period", "for"):
		return true
	case c.AcceptAny("fulltext", "spatial", "inverted") && c.At(0).IsAny("key", "index"):
		return true
	case c.Accept("exclude"):
		return c.At(0).IsAny("using", "(")
	case c.AcceptAny("key", "index", "family"):
		if c.Sees("if", "not") || c.Sees("using") || c.At(1).Is("using") {
			return true
		}
		if !startsOption(c) {
			c.Name()
		}
		return c.Sees("(") && c.At(1).Kind != sqltoken.Number && c.At(1).Kind != sqltoken.Literal
	}
	return false
}

// addConstraint reads a table constraint.
func (r *reader) addConstraint(t *Table, c sqltoken.Cursor) bool {
	name := ""
	if c.Accept("constraint") && !c.At(0).IsAny("primary", "unique", "foreign", "check") {
		c.Accept("if", "not", "exists")
		name = c.Name()
	}
	kind := uniqueKey
	switch {
	case c.Accept("primary", "key"):
		kind = primaryKey
	case c.Accept("foreign", "key"):
		kind = foreignKey
	case c.Accept("unique"), c.Accept("exclude"):
		c.AcceptAny("key", "index")
		c.Accept("if", "not", "exists")
	default:
		return c.At(0).IsAny("check", "not", "key", "index", "fulltext", "spatial", "period", "inverted", "family")
	}
	if c.Accept("using", "index") {
		r.adoptIndex(t, kind, c.Name(), name)
		return true
	}
	if kind == uniqueKey && !c.At(0).IsAny("(", "using", "nulls") {
		name = c.Name() // MySQL's name of the index, by which it is dropped
	}
	columns, ok := t.keyColumns(&c)
	if !ok {
		return false
	}
	if kind != foreignKey {
		r.schema.addKey(t, &key{kind: kind, columns: columns}, name)
		return true
	}
	references := c.Accept("references")
	if references {
		r.addForeignKey(t, name, columns, &c)
	}
	return references
}

// keyColumns reads up to the end of the next list, and returns the columns in it, those in expressions included.
func (t *Table) keyColumns(c *sqltoken.Cursor) ([]*Column, bool) {
	c.SkipTo("(")
	list, ok := c.Group()
	var columns []*Column
	for _, item := range list.Items() {
		rest := item
		if column := t.Column(rest.Name()); column != nil && (len(rest) == 0 || rest.At(0).Kind == sqltoken.Word) {
			columns = append(columns, column)
		} else {
			columns = append(columns, t.named(item)...)
		}
	}
	return columns, ok
}

// adoptIndex turns a unique index into a constraint, which gives it its name if it has one.
func (r *reader) adoptIndex(t *Table, kind keyKind, index, name string) {
	if k := t.key(index); k != nil && k.kind == uniqueKey {
		k.kind, k.index = kind, false
		if name != "" {
			r.schema.renameKey(t, index, name)
		}
	}
}
