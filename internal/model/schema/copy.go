package schema

import (
	"slices"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// copyTable reads LIKE. MySQL's form copies defaults and keys; PostgreSQL's only those that it includes.
func (r *reader) copyTable(t *Table, c sqltoken.Cursor, whole bool) bool {
	c.Accept("like")
	start := c
	q := r.tableName(&c)
	from := r.schema.table(q)
	if from == nil || from == t {
		t.Partial = true
		return q.name != ""
	}
	includes := func(what string) bool {
		return whole || c.Holds("including", what) || c.Holds("including", "all") && !c.Holds("excluding", what)
	}
	defaults, identities := includes("defaults"), includes("identity")
	for _, original := range from.Columns {
		at := r.mark(start.UpTo(c), t, original.Name)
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
func (r *reader) copyQuery(t *Table, c sqltoken.Cursor) (whole bool) {
	c.Accept("as")
	var list sqltoken.Cursor
	if c.Accept("select") {
		c.Accept("distinct")
		list = c.SkipTo("from")
	}
	if !c.AcceptAny("from", "table") {
		return false
	}
	start := c
	from := r.schema.table(r.tableName(&c))
	if from == nil || from == t || len(c) > 0 && !c.At(0).IsAny("where", "with", "limit", "order") {
		return false
	}
	take := func(original *Column, name string, at Mark) {
		column := &Column{Name: name, Type: original.Type, Collation: original.Collation, Doubtful: original.Doubtful, domain: original.domain}
		column.DefinedAt, column.TypedAt, column.DefaultAt = at, at, at
		column.Unseen = original.Unique() // a backup needs no unique slug
		t.AddColumn(column)
	}
	if len(list) == 0 || len(list) == 1 && list.Sees("*") {
		for _, original := range from.Columns {
			take(original, original.Name, r.mark(start.UpTo(c), t, original.Name))
		}
		return !from.Partial
	}
	whole = true
	for _, item := range list.Items() {
		name, at := r.columnName(t, &item)
		original := from.Column(name)
		if item.Accept("as") {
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
func (r *reader) inherit(t *Table, parents []sqltoken.Cursor) {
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
func reachesHeirs(c sqltoken.Cursor) bool {
	switch {
	case c.Accept("add"):
		return !isConstraint(c)
	case c.AcceptAny("alter", "drop", "rename"):
		return !c.At(0).IsAny("constraint", "to")
	}
	return false
}
