package schema

import "cmp"

// maxItems is the most columns, or keys, that a table may have. MySQL allows 4,096 columns and PostgreSQL 1,600.
const maxItems = 5000

func (r *reader) create(c cursor) bool {
	replace := c.accept("or", "replace")
	c.acceptAny("global", "local", "unlogged")
	switch {
	case c.accept("table"):
		return r.tableStatement(c, func() bool { return r.createTable(c, replace, r.namespace) })
	case c.accept("temp", "table"), c.accept("temporary", "table"):
		r.createTable(c, replace, temporary) // so that the statements on it reach no other
	case c.accept("unique", "index"), c.accept("unique", "null_filtered", "index"):
		return r.createUniqueIndex(c)
	case c.accept("domain"):
		r.createDomain(c)
	case c.accept("type"):
		r.createType(c)
	case c.acceptAny("database", "schema"):
		r.schema.collation = cmp.Or(collationIn(c), r.schema.collation)
	}
	return true // virtual and foreign tables hold no records of the schema's own
}

// selectInto reads SELECT … INTO TEMP name. Any other table that is made so is as unknown as one out of sight.
func (r *reader) selectInto(c cursor) {
	c.skipTo("into")
	c.skip()
	if c.acceptAny("temp", "temporary") {
		c.accept("table")
		r.schema.add(qualified{temporary, c.qualified().name}, &Table{Partial: true, file: r.File})
	}
}

// tableStatement counts a CREATE TABLE or ALTER TABLE, and applies it unless it is for some other kind of database.
func (r *reader) tableStatement(c cursor, apply func() bool) bool {
	_ = c.accept("if", "not", "exists") || c.accept("if", "exists")
	q := c.qualified()
	r.foreign = r.foreign || isClickHouse(c)
	if r.foreign || r.schema.foreign[fold(q.name)] && r.schema.table(q) == nil && !c.sees("(") {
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
func (r *reader) createTable(c cursor, replace bool, namespace string) bool {
	optional := c.accept("if", "not", "exists") || r.nesting > 0
	q := c.qualified()
	q.namespace = cmp.Or(q.namespace, namespace)
	body, listed := c.group()
	items := body.items()
	if q.name == "" || len(items) > maxItems || !listed && !c.at(0).isAny("as", "select", "like", "partition", "of") && !c.holds("as") {
		return false
	}
	if old := r.schema.exactly(q); old != nil {
		if optional && !old.Partial && !old.replaceable && !(r.Assembled && isOpen(q.name)) {
			return true
		}
		r.supersede(old, replace)
	}
	t := r.schema.add(q, &Table{file: r.File, child: c.sees("partition", "of"), noRowID: c.holds("without", "rowid")})
	t.collation = cmp.Or(collationIn(c), r.schema.collation)
	if c.holds("engine") {
		r.schema.reveal(MySQL)
	}
	switch {
	case c.sees("like"):
		return r.copyTable(t, c, true)
	case !listed || c.sees("as") || body.at(0).isAny("select", "with"):
		t.Partial = listed || !r.copyQuery(t, c)
		return true
	}
	if c.accept("inherits") {
		parents, _ := c.group()
		r.inherit(t, parents.items())
	}
	if c.sees("primary", "key") { // Spanner's stands after the list
		r.schema.reveal(Spanner)
		items = append(items, c.items()[0])
	}
	return r.addItems(t, items)
}

// addItems reads the items of a table's definition: first the columns, since a constraint may come before them.
func (r *reader) addItems(t *Table, items []cursor) bool {
	understood := true
	var constraints []cursor
	for _, item := range items {
		switch {
		case isConstraint(item):
			constraints = append(constraints, splitConstraints(item)...)
		case item.sees("like"):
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
func splitConstraints(c cursor) []cursor {
	var list []cursor
	for len(c) > 0 {
		start := c
		for listed := false; len(c) > 0 && !(listed && c.at(0).isAny("constraint", "primary", "unique", "foreign")); c.skip() {
			listed = listed || c.sees("(")
		}
		list = append(list, start.upTo(c))
	}
	return list
}

func (r *reader) createUniqueIndex(c cursor) bool {
	c.accept("concurrently")
	c.accept("if", "not", "exists")
	name := ""
	if !c.sees("on") {
		name = c.qualified().name
	}
	if c.accept("using") {
		c.skip()
	}
	if !c.accept("on") {
		return false
	}
	c.accept("only")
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
