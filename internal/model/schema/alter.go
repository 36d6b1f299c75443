package schema

import (
	"cmp"
	"slices"
)

func (r *reader) alter(c cursor) bool {
	c.acceptAny("online", "ignore")
	switch {
	case c.accept("table"):
		return r.tableStatement(c, func() bool { return r.alterTable(c) })
	case c.acceptAny("index", "sequence", "function"):
		c.accept("if", "exists")
		r.renameOther(c.qualified().name, c)
	case c.acceptAny("domain", "type"):
		r.alterDomain(c)
	case c.acceptAny("schema", "database"):
		r.schema.collation = cmp.Or(collationIn(c), r.schema.collation)
		if from := canonical(fold(c.name())); c.accept("rename", "to") {
			to := canonical(fold(c.name()))
			for _, t := range r.schema.standing() {
				if t.namespace == from {
					t.namespace = to
				}
			}
		}
	}
	return true
}

// renameOther reads RENAME TO for what is no table: an index, a sequence or a function.
func (r *reader) renameOther(name string, c cursor) {
	c.group()
	if !c.accept("rename", "to") {
		return
	}
	if t := r.schema.indexed(name); t != nil && t.key(name) != nil {
		r.schema.renameKey(t, name, c.name())
	} else {
		r.schema.renameNeeded(name, c.name())
	}
}

func (r *reader) alterTable(c cursor) bool {
	optional := c.accept("if", "exists") || r.nesting > 0
	only := c.accept("only")
	q := r.tableName(&c)
	c.accept("*")
	if q.name == "" {
		r.doubtNamed(c)
		return false
	}
	t := r.schema.table(q)
	if t == nil {
		r.renameOther(q.name, c) // PostgreSQL lets ALTER TABLE rename any of them
		t = &Table{Name: q.name, Partial: true}
		if optional {
			return true
		}
		r.schema.add(q, t)
	}
	understood := true
	actions := c.items()
	slices.SortStableFunc(actions, func(a, b cursor) int { return cmp.Compare(stage(a), stage(b)) })
	for _, action := range actions {
		if len(t.Columns) > maxItems || len(t.keys) > maxItems {
			return false
		}
		if !r.action(t, action) {
			understood = false
			doubt(t.named(action))
		} else if !only && reachesHeirs(action) {
			for _, heir := range t.descendants() {
				r.action(heir, action)
			}
		}
	}
	return understood
}

// stage orders the actions of one ALTER TABLE as the databases do, however they are written:
// first what is dropped, then the columns' definitions, and last the keys and defaults.
func stage(c cursor) int {
	switch {
	case c.sees("drop"), c.sees("alter") && c.holds("drop"):
		return 0
	case c.sees("add") && isConstraint(c[1:]), c.sees("alter") && (c.holds("set", "default") || c.holds("add", "generated")):
		return 2
	}
	return 1
}

// inertActions holds the first words of the actions that change no column and no key.
var inertActions = wordSet(`owner enable disable force no set reset cluster replica validate inherit of not detach options
	engine auto_increment algorithm lock comment convert default character charset collate row_format key_block_size order
	partition reorganize coalesce truncate remove exchange analyze optimize rebuild repair discard import compression
	encryption tablespace with without stats_persistent configure split unsplit scatter replace`)

// action applies one action of ALTER TABLE and reports whether it was understood.
func (r *reader) action(t *Table, c cursor) bool {
	switch {
	case c.accept("add"):
		return r.addAction(t, c)
	case c.accept("drop"):
		return r.dropAction(t, c)
	case c.accept("alter", "primary", "key"): // CockroachDB's, which keeps the old key unique
		columns, ok := t.keyColumns(&c)
		for _, k := range t.keys {
			if k.kind == primaryKey {
				k.kind = uniqueKey
			}
		}
		r.schema.addKey(t, &key{kind: primaryKey, columns: columns}, "")
		return ok
	case c.accept("alter"):
		return c.at(0).isAny("constraint", "check") || c.sees("index") && c.at(2).isAny("visible", "invisible") || r.alterColumn(t, c)
	case c.at(0).isAny("modify", "change"):
		return r.redefineColumn(t, c)
	case c.accept("rename"):
		return r.renameAction(t, c)
	case c.accept("set", "schema"):
		r.schema.rename(t, qualified{fold(c.name()), t.Name})
	case c.accept("attach", "partition"):
		if child := r.schema.table(r.tableName(&c)); child != nil {
			child.child = true
		}
	default:
		t.setCollation(c)
		return inertActions[fold(c[0].text)]
	}
	return true
}

func (r *reader) addAction(t *Table, c cursor) bool {
	if isConstraint(c) {
		return r.addConstraint(t, c)
	}
	if c.sees("partition", "(") || c.sees("partition", "partitions") || c.sees("row", "deletion") {
		return true
	}
	c.accept("column")
	c.accept("if", "not", "exists")
	if list, ok := c.group(); ok {
		items := list.items()
		return len(items) <= maxItems && r.addItems(t, items)
	}
	return r.addColumn(t, c)
}

func (r *reader) dropAction(t *Table, c cursor) bool {
	named := len(c) > 1 && !c[1].isAny("cascade", "restrict") // else KEY and its like name a column
	switch {
	case c.accept("primary", "key"):
		t.dropPrimaryKey()
	case c.accept("foreign", "key"):
		c.accept("if", "exists")
		if k := t.key(c.name()); k != nil && k.kind == foreignKey {
			k.dropped = true
		}
	case named && c.acceptAny("constraint", "index", "key"):
		c.accept("if", "exists")
		t.dropKey(c.name(), c.holds("cascade"))
	case named && c.acceptAny("check", "partition"), c.sees("row", "deletion"):
	default:
		c.accept("column")
		c.accept("if", "exists")
		name := c.name()
		c.acceptAny("cascade", "restrict")
		if name == "" || len(c) > 0 {
			return false
		}
		if column := t.Column(name); column != nil {
			t.dropColumn(column, r.schema.Dialect)
			r.schema.dropDefaults(column.sequence)
		}
	}
	return true
}

// existing returns the column that an action names. One that is not known was made out
// of sight, and joins the table, unless the action may stand under a condition.
func (r *reader) existing(t *Table, name string, at Mark) *Column {
	if column := t.Column(name); column != nil {
		return column
	}
	column := &Column{Name: name, Unseen: true, DefinedAt: at, TypedAt: at}
	if r.nesting == 0 {
		t.AddColumn(column)
	}
	return column
}

func (r *reader) alterColumn(t *Table, c cursor) bool {
	c.accept("column")
	name, at := r.columnName(t, &c)
	if name == "" {
		return false
	}
	switch {
	case c.accept("type"), c.accept("set", "data", "type"):
		column := r.existing(t, name, at)
		r.setType(column, &c)
		column.TypedAt, column.Doubtful = at, false
	case c.accept("set", "default"):
		column := r.existing(t, name, at)
		column.Default, column.DefaultAt = readDefault(&c), at
	case c.accept("add", "generated"):
		column := r.existing(t, name, at)
		column.Default, column.DefaultAt, column.sequence = identity, at, objectName(t.Name, name, "seq")
	case c.accept("drop", "default"):
		r.existing(t, name, at).Default = Default{}
	case c.sees("drop", "identity"), c.sees("drop", "expression"): // with IF EXISTS, any other default stays
		if d := &r.existing(t, name, at).Default; d.Text == identity.Text && c[1].is("identity") || d.computed && c[1].is("expression") {
			*d = Default{}
		}
	case c.at(0).isAny("string", "bytes", "int64"): // Spanner restates the column
		r.define(t, r.existing(t, name, at), at, c)
	default:
		return c.at(0).isAny("set", "reset", "restart", "options") || c.sees("drop", "not", "null")
	}
	return true
}

// redefineColumn reads MySQL's MODIFY and CHANGE, which give the whole definition anew.
func (r *reader) redefineColumn(t *Table, c cursor) bool {
	r.schema.reveal(MySQL)
	renames := c.sees("change")
	c.skip()
	c.accept("column")
	c.accept("if", "exists")
	old, at := r.columnName(t, &c)
	name := old
	if renames {
		name, at = r.columnName(t, &c)
	}
	if name == "" || len(c) == 0 {
		return false
	}
	column := r.existing(t, old, at)
	if t.Column(old) == column && fold(name) != fold(old) {
		t.renameColumn(column, name)
		column.DefinedAt = at
	}
	r.define(t, column, at, c)
	return true
}

func (r *reader) renameAction(t *Table, c cursor) bool {
	ofKey := !c.at(1).is("to") && c.acceptAny("constraint", "index", "key")
	if !ofKey && (c.acceptAny("to", "as") || !c.holds("to")) {
		to := c.qualified()
		if to.name != "" {
			r.schema.rename(t, to)
		}
		return to.name != ""
	}
	c.accept("column")
	from := c.name()
	c.accept("to")
	to := c.name()
	switch column := t.Column(from); {
	case to == "":
		return false
	case ofKey:
		r.schema.renameKey(t, from, to)
	case column != nil:
		t.renameColumn(column, to)
	}
	return true
}

// renameTables reads MySQL's RENAME TABLE.
func (r *reader) renameTables(c cursor) {
	if !c.acceptAny("table", "tables") {
		return
	}
	for _, pair := range c.items() {
		if t := r.schema.table(r.tableName(&pair)); t != nil && pair.accept("to") {
			r.schema.rename(t, pair.qualified())
		}
	}
}
