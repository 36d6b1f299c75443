package schema

import "slices"

// copyTable reads LIKE. MySQL's form copies defaults and keys; PostgreSQL's only those that it includes.
func (r *reader) copyTable(t *Table, c cursor, whole bool) bool {
	c.accept("like")
	start := c
	q := r.tableName(&c)
	from := r.schema.table(q)
	if from == nil || from == t {
		t.Partial = true
		return q.name != ""
	}
	includes := func(what string) bool {
		return whole || c.holds("including", what) || c.holds("including", "all") && !c.holds("excluding", what)
	}
	defaults, identities := includes("defaults"), includes("identity")
	for _, original := range from.Columns {
		at := r.mark(start.upTo(c), t, original.Name)
		column := &Column{Name: original.Name, Type: original.Type, Collation: original.Collation, domain: original.domain}
		column.Doubtful, column.Unseen = original.Doubtful, original.Unseen
		column.DefinedAt, column.TypedAt, column.DefaultAt = at, at, at
		if isIdentity := original.Default.Text == identity.Text; isIdentity && identities || !isIdentity && defaults {
			column.Default = original.Default
		}
		t.AddColumn(column)
	}
	t.Partial = t.Partial || from.Partial
	if includes("indexes") {
		r.copyKeys(t, from)
	}
	return true
}

// copyQuery reads the AS of a table that takes columns from one other, without defaults or keys. It reports whether that is all.
//
//	AS TABLE orders
//	AS SELECT id, owner AS owner_id FROM orders WHERE …
func (r *reader) copyQuery(t *Table, c cursor) (whole bool) {
	c.accept("as")
	var list cursor
	if c.accept("select") {
		c.accept("distinct")
		list = c.skipTo("from")
	}
	if !c.acceptAny("from", "table") {
		return false
	}
	start := c
	from := r.schema.table(r.tableName(&c))
	if from == nil || from == t || len(c) > 0 && !c.at(0).isAny("where", "with", "limit", "order") {
		return false
	}
	take := func(original *Column, name string, at Mark) {
		column := &Column{Name: name, Type: original.Type, Collation: original.Collation, Doubtful: original.Doubtful, domain: original.domain}
		column.DefinedAt, column.TypedAt, column.DefaultAt = at, at, at
		column.Unseen = original.Unique() // a backup needs no unique slug
		t.AddColumn(column)
	}
	if len(list) == 0 || len(list) == 1 && list.sees("*") {
		for _, original := range from.Columns {
			take(original, original.Name, r.mark(start.upTo(c), t, original.Name))
		}
		return !from.Partial
	}
	whole = true
	for _, item := range list.items() {
		name, at := r.columnName(t, &item)
		original := from.Column(name)
		if item.accept("as") {
			name, at = r.columnName(t, &item)
		}
		if original == nil || name == "" || len(item) > 0 {
			whole = false
		} else {
			take(original, name, at)
		}
	}
	return whole
}

func (r *reader) copyKeys(t, from *Table) {
	for _, k := range from.keys {
		if k.dropped || k.kind == foreignKey {
			continue
		}
		var columns []*Column
		for _, c := range k.columns {
			columns = append(columns, t.Column(c.Name))
		}
		r.schema.addKey(t, &key{kind: k.kind, index: k.index, columns: slices.DeleteFunc(columns, func(c *Column) bool { return c == nil })}, "")
	}
}

// inherit gives a table its parents' columns, which keep their places. Keys are not inherited.
func (r *reader) inherit(t *Table, parents []cursor) {
	for _, name := range parents {
		parent := r.schema.table(r.tableName(&name))
		if parent == nil || parent == t {
			t.Partial = true
			continue
		}
		parent.heirs = append(parent.heirs, t)
		for _, original := range parent.Columns {
			column := *original
			column.keys, column.sources, column.referrers, column.sequence = nil, nil, nil, ""
			if column.Default.Text == identity.Text {
				column.Default = Default{}
			}
			column.inherited = true
			t.AddColumn(&column)
		}
	}
}

// descendants returns the standing tables that inherit from t, each once.
func (t *Table) descendants() []*Table {
	family, seen := []*Table{t}, map[*Table]bool{}
	for i := 0; i < len(family); i++ {
		for _, heir := range family[i].heirs {
			if !seen[heir] && !heir.dropped {
				family, seen[heir] = append(family, heir), true
			}
		}
	}
	return family[1:]
}

// reachesHeirs reports whether an action of ALTER TABLE is about a column, and so applies to descendants too.
func reachesHeirs(c cursor) bool {
	switch {
	case c.accept("add"):
		return !isConstraint(c)
	case c.acceptAny("alter", "drop", "rename"):
		return !c.at(0).isAny("constraint", "to")
	}
	return false
}
