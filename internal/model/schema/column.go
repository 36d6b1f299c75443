package schema

import "cmp"

// optionWords begin the clauses that follow a column's type.
var optionWords = wordSet(`not null default primary unique references check constraint collate generated
	auto_increment autoincrement identity comment on after first`)

func startsOption(c cursor) bool {
	return c.at(0).kind == word && optionWords[fold(c[0].text)] || c.sees("as", "(")
}

// addColumn reads a column definition. A column that exists stays as it is, unless it was inherited.
func (r *reader) addColumn(t *Table, c cursor) bool {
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
func (r *reader) columnName(t *Table, c *cursor) (string, Mark) {
	start := *c
	name := c.name()
	if name == "" {
		return "", Mark{}
	}
	return name, r.mark(start.upTo(*c), t, name)
}

// define gives a column the type and clauses in c, in place of those that it had. Its keys stay.
func (r *reader) define(t *Table, column *Column, at Mark, c cursor) {
	column.TypedAt, column.DefaultAt, column.Default, column.Doubtful = at, at, Default{}, false
	inherited := t.collation
	if c.sees("national") || c.sees("nchar") || c.sees("nvarchar") { // which have a character set of their own
		inherited = DefaultCollation
	}
	r.setType(column, &c)
	column.Collation = cmp.Or(collationIn(c), inherited)
	r.columnOptions(t, column, c)
}

// columnOptions reads the clauses after a column's type, and passes over those that say nothing of identifiers.
func (r *reader) columnOptions(t *Table, column *Column, c cursor) {
	if column.Type.serial {
		column.sequence = objectName(t.Name, column.Name, "seq")
		column.Default = Default{Text: column.Type.Name, Counter: true, needs: []string{column.sequence}}
	}
	self := []*Column{column}
	for name := ""; len(c) > 0; {
		if c.accept("constraint") {
			name = c.name()
			continue
		}
		switch {
		case c.accept("primary", "key"), c.accept("key"):
			r.schema.addKey(t, &key{kind: primaryKey, columns: self}, name)
		case c.accept("unique"):
			c.accept("key")
			r.schema.addKey(t, &key{kind: uniqueKey, columns: self}, name)
		case c.accept("references"):
			r.addForeignKey(t, name, self, &c)
		case c.accept("set", "default"), c.accept("by", "default"): // of ON DELETE and GENERATED
		case c.accept("default"):
			column.Default = readDefault(&c)
		case c.accept("auto_increment"):
			r.schema.reveal(MySQL)
			column.Default = Default{Text: "AUTO_INCREMENT", Counter: true}
		case c.accept("autoincrement"):
			r.schema.reveal(SQLite)
			column.Default = Default{Text: "AUTOINCREMENT", Counter: true}
		case c.accept("identity"):
			column.Default, column.sequence = identity, objectName(t.Name, column.Name, "seq")
		case c.accept("as"):
			if formula, ok := c.group(); ok {
				column.Default, column.sources = expression(formula), t.named(formula)
				column.Default.computed = true
			}
		case c.acceptAny("after", "collate"):
			c.name()
		default:
			c.skip()
		}
		name = ""
	}
}

var identity = Default{Text: "an identity", Counter: true}

// addForeignKey reads what follows REFERENCES.
func (r *reader) addForeignKey(t *Table, name string, columns []*Column, c *cursor) {
	q := r.tableName(c)
	list, _ := c.group()
	items := list.items()
	k := &key{kind: foreignKey, columns: columns}
	for i := range columns {
		to := Reference{TableName: q.name, namespace: q.namespace, Table: r.schema.table(q)}
		if i < len(items) {
			to.ColumnName = items[i].name()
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
func isConstraint(c cursor) bool {
	switch {
	case c.at(0).isAny("constraint", "primary", "unique", "foreign", "check"), c.sees("period", "for"):
		return true
	case c.acceptAny("fulltext", "spatial", "inverted") && c.at(0).isAny("key", "index"):
		return true
	case c.accept("exclude"):
		return c.at(0).isAny("using", "(")
	case c.acceptAny("key", "index", "family"):
		if c.sees("if", "not") || c.sees("using") || c.at(1).is("using") {
			return true
		}
		if !startsOption(c) {
			c.name()
		}
		return c.sees("(") && c.at(1).kind != number && c.at(1).kind != literal
	}
	return false
}

// addConstraint reads a table constraint.
func (r *reader) addConstraint(t *Table, c cursor) bool {
	name := ""
	if c.accept("constraint") && !c.at(0).isAny("primary", "unique", "foreign", "check") {
		c.accept("if", "not", "exists")
		name = c.name()
	}
	kind := uniqueKey
	switch {
	case c.accept("primary", "key"):
		kind = primaryKey
	case c.accept("foreign", "key"):
		kind = foreignKey
	case c.accept("unique"), c.accept("exclude"):
		c.acceptAny("key", "index")
		c.accept("if", "not", "exists")
	default:
		return c.at(0).isAny("check", "not", "key", "index", "fulltext", "spatial", "period", "inverted", "family")
	}
	if c.accept("using", "index") {
		r.adoptIndex(t, kind, c.name(), name)
		return true
	}
	if kind == uniqueKey && !c.at(0).isAny("(", "using", "nulls") {
		name = c.name() // MySQL's name of the index, by which it is dropped
	}
	columns, ok := t.keyColumns(&c)
	if !ok {
		return false
	}
	if kind != foreignKey {
		r.schema.addKey(t, &key{kind: kind, columns: columns}, name)
		return true
	}
	references := c.accept("references")
	if references {
		r.addForeignKey(t, name, columns, &c)
	}
	return references
}

// keyColumns reads up to the end of the next list, and returns the columns in it, those in expressions included.
func (t *Table) keyColumns(c *cursor) ([]*Column, bool) {
	c.skipTo("(")
	list, ok := c.group()
	var columns []*Column
	for _, item := range list.items() {
		rest := item
		if column := t.Column(rest.name()); column != nil && (len(rest) == 0 || rest.at(0).kind == word) {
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
