package schema

import (
	"cmp"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// maxItems is the most columns, or keys, that a table may have. MySQL allows 4,096 columns and PostgreSQL 1,600.
const maxItems = 5000

func (r *reader) create(c sqltoken.Cursor) bool {
	replace := c.Accept("or", "replace")
	c.AcceptAny("global", "local", "unlogged")
	switch {
	case c.Accept("table"):
		return r.tableStatement(c, func() bool { return r.createTable(c, replace, r.namespace) })
	case c.Accept("temp", "table"), c.Accept("temporary", "table"):
		r.createTable(c, replace, temporary) // so that the statements on it reach no other
	case c.Accept("unique", "index"), c.Accept("unique", "null_filtered", "index"):
		return r.createUniqueIndex(c)
	case c.Accept("domain"):
		r.createDomain(c)
	case c.Accept("type"):
		r.createType(c)
	case c.AcceptAny("database", "schema"):
		r.schema.collation = cmp.Or(collationIn(c), r.schema.collation)
	}
	return true // virtual and foreign tables hold no records of the schema's own
}

// selectInto reads SELECT … INTO TEMP name. Any other table that is made so is as unknown as one out of sight.
func (r *reader) selectInto(c sqltoken.Cursor) {
	c.SkipTo("into")
	c.Skip()
	if c.AcceptAny("temp", "temporary") {
		c.Accept("table")
		r.schema.add(qualified{temporary, readQualified(&c).name}, &Table{Partial: true, file: r.File})
	}
}

// tableStatement counts a CREATE TABLE or ALTER TABLE, and applies it unless it is for some other kind of database.
func (r *reader) tableStatement(c sqltoken.Cursor, apply func() bool) bool {
	_ = c.Accept("if", "not", "exists") || c.Accept("if", "exists")
	q := readQualified(&c)
	r.foreign = r.foreign || isClickHouse(c)
	if r.foreign || r.schema.foreign[fold(q.name)] && r.schema.table(q) == nil && !c.Sees("(") {
		put(&r.schema.foreign, fold(q.name), true)
		r.report.Foreign++
		return true
	}
	if !apply() {
		return false
	}
	r.report.Understood++
	return true
}

// createTable makes a table in the namespace that its name gives, or else in another.
func (r *reader) createTable(c sqltoken.Cursor, replace bool, namespace string) bool {
	optional := c.Accept("if", "not", "exists") || r.nesting > 0
	q := readQualified(&c)
	q.namespace = cmp.Or(q.namespace, namespace)
	body, listed := c.Group()
	items := body.Items()
	if q.name == "" || len(items) > maxItems || !listed && !c.At(0).IsAny("as", "select", "like", "partition", "of") && !c.Holds("as") {
		return false
	}
	if old := r.schema.exactly(q); old != nil {
		if optional && !old.Partial && !old.replaceable && !(r.Assembled && isOpen(q.name)) {
			return true
		}
		r.supersede(old, replace)
	}
	t := r.schema.add(q, &Table{file: r.File, child: c.Sees("partition", "of"), noRowID: c.Holds("without", "rowid")})
	t.collation = cmp.Or(collationIn(c), r.schema.collation)
	if c.Holds("engine") {
		r.schema.reveal(MySQL)
	}
	switch {
	case c.Sees("like"):
		return r.copyTable(t, c, true)
	case !listed || c.Sees("as") || body.At(0).IsAny("select", "with"):
		t.Partial = listed || !r.copyQuery(t, c)
		return true
	}
	if c.Accept("inherits") {
		parents, _ := c.Group()
		r.inherit(t, parents.Items())
	}
	if c.Sees("primary", "key") { // Spanner's stands after the list
		r.schema.reveal(Spanner)
		items = append(items, c.Items()[0])
	}
	return r.addItems(t, items)
}

// addItems reads the items of a table's definition: first the columns, since a constraint may come before them.
func (r *reader) addItems(t *Table, items []sqltoken.Cursor) bool {
	understood := true
	var constraints []sqltoken.Cursor
	for _, item := range items {
		switch {
		case isConstraint(item):
			constraints = append(constraints, splitConstraints(item)...)
		case item.Sees("like"):
			understood = r.copyTable(t, item, r.schema.Dialect == MySQL) && understood
		default:
			understood = r.addColumn(t, item) && understood
		}
	}
	for _, item := range constraints {
		if !r.addConstraint(t, item) {
			understood = false
			doubt(t.named(item))
		}
	}
	return understood
}

// splitConstraints parts the table constraints that SQLite lets follow each other with no comma.
func splitConstraints(c sqltoken.Cursor) []sqltoken.Cursor {
	var list []sqltoken.Cursor
	for len(c) > 0 {
		start := c
		for listed := false; len(c) > 0 && !(listed && c.At(0).IsAny("constraint", "primary", "unique", "foreign")); c.Skip() {
			listed = listed || c.Sees("(")
		}
		list = append(list, start.UpTo(c))
	}
	return list
}

func (r *reader) createUniqueIndex(c sqltoken.Cursor) bool {
	c.Accept("concurrently")
	c.Accept("if", "not", "exists")
	name := ""
	if !c.Sees("on") {
		name = readQualified(&c).name
	}
	if c.Accept("using") {
		c.Skip()
	}
	if !c.Accept("on") {
		return false
	}
	c.Accept("only")
	t := r.schema.table(r.tableName(&c))
	if t == nil || t.key(name) != nil {
		return true
	}
	columns, ok := t.keyColumns(&c)
	ok = ok && len(t.keys) < maxItems
	if ok {
		r.schema.addKey(t, &key{kind: uniqueKey, columns: columns, index: true}, name)
	}
	return ok
}
