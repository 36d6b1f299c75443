package schema

import (
	"cmp"
	"slices"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

func (r *reader) alter(c sqltoken.Cursor) bool {
	c.AcceptAny("online", "ignore")
	switch {
	case c.Accept("table"):
		return r.tableStatement(c, func() bool { return r.alterTable(c) })
	case c.AcceptAny("index", "sequence", "function"):
		c.Accept("if", "exists")
		r.renameOther(readQualified(&c).name, c)
	case c.AcceptAny("domain", "type"):
		r.alterDomain(c)
	case c.AcceptAny("schema", "database"):
		r.schema.collation = cmp.Or(collationIn(c), r.schema.collation)
		if from := canonical(fold(c.Name())); c.Accept("rename", "to") {
			to := canonical(fold(c.Name()))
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
func (r *reader) renameOther(name string, c sqltoken.Cursor) {
	c.Group()
	if !c.Accept("rename", "to") {
		return
	}
	if t := r.schema.indexed(name); t != nil && t.key(name) != nil {
		r.schema.renameKey(t, name, c.Name())
	} else {
		r.schema.renameNeeded(name, c.Name())
	}
}

func (r *reader) alterTable(c sqltoken.Cursor) bool {
	optional := c.Accept("if", "exists") || r.nesting > 0
	only := c.Accept("only")
	q := r.tableName(&c)
	c.Accept("*")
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
	actions := c.Items()
	slices.SortStableFunc(actions, func(a, b sqltoken.Cursor) int { return cmp.Compare(stage(a), stage(b)) })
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
func stage(c sqltoken.Cursor) int {
	switch {
	case c.Sees("drop"), c.Sees("alter") && c.Holds("drop"):
		return 0
	case c.Sees("add") && isConstraint(c[1:]), c.Sees("alter") && (c.Holds("set", "default") || c.Holds("add", "generated")):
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
func (r *reader) action(t *Table, c sqltoken.Cursor) bool {
	switch {
	case c.Accept("add"):
		return r.addAction(t, c)
	case c.Accept("drop"):
		return r.dropAction(t, c)
	case c.Accept("alter", "primary", "key"): // CockroachDB's, which keeps the old key unique
		columns, ok := t.keyColumns(&c)
		for _, k := range t.keys {
			if k.kind == primaryKey {
				k.kind = uniqueKey
			}
		}
		r.schema.addKey(t, &key{kind: primaryKey, columns: columns}, "")
		return ok
	case c.Accept("alter"):
		return c.At(0).IsAny("constraint", "check") || c.Sees("index") && c.At(2).IsAny("visible", "invisible") || r.alterColumn(t, c)
	case c.At(0).IsAny("modify", "change"):
		return r.redefineColumn(t, c)
	case c.Accept("rename"):
		return r.renameAction(t, c)
	case c.Accept("set", "schema"):
		r.schema.rename(t, qualified{fold(c.Name()), t.Name})
	case c.Accept("attach", "partition"):
		if child := r.schema.table(r.tableName(&c)); child != nil {
			child.child = true
		}
	default:
		t.setCollation(c)
		return inertActions[fold(c[0].Text)]
	}
	return true
}

func (r *reader) addAction(t *Table, c sqltoken.Cursor) bool {
	if isConstraint(c) {
		return r.addConstraint(t, c)
	}
	if c.Sees("partition", "(") || c.Sees("partition", "partitions") || c.Sees("row", "deletion") {
		return true
	}
	c.Accept("column")
	c.Accept("if", "not", "exists")
	if list, ok := c.Group(); ok {
		items := list.Items()
		return len(items) <= maxItems && r.addItems(t, items)
	}
	return r.addColumn(t, c)
}

func (r *reader) dropAction(t *Table, c sqltoken.Cursor) bool {
	named := len(c) > 1 && !c[1].IsAny("cascade", "restrict") // else KEY and its like name a column
	switch {
	case c.Accept("primary", "key"):
		t.dropPrimaryKey()
	case c.Accept("foreign", "key"):
		c.Accept("if", "exists")
		if k := t.key(c.Name()); k != nil && k.kind == foreignKey {
			k.dropped = true
		}
	case named && c.AcceptAny("constraint", "index", "key"):
		c.Accept("if", "exists")
		t.dropKey(c.Name(), c.Holds("cascade"))
	case named && c.AcceptAny("check", "partition"), c.Sees("row", "deletion"):
	default:
		c.Accept("column")
		c.Accept("if", "exists")
		name := c.Name()
		c.AcceptAny("cascade", "restrict")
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

func (r *reader) alterColumn(t *Table, c sqltoken.Cursor) bool {
	c.Accept("column")
	name, at := r.columnName(t, &c)
	if name == "" {
		return false
	}
	switch {
	case c.Accept("type"), c.Accept("set", "data", "type"):
		column := r.existing(t, name, at)
		r.setType(column, &c)
		column.TypedAt, column.Doubtful = at, false
	case c.Accept("set", "default"):
		column := r.existing(t, name, at)
		column.Default, column.DefaultAt = readDefault(&c), at
	case c.Accept("add", "generated"):
		column := r.existing(t, name, at)
		column.Default, column.DefaultAt, column.sequence = identity, at, objectName(t.Name, name, "seq")
	case c.Accept("drop", "default"):
		r.existing(t, name, at).Default = Default{}
	case c.Sees("drop", "identity"), c.Sees("drop", "expression"): // with IF EXISTS, any other default stays
		if d := &r.existing(t, name, at).Default; d.Text == identity.Text && c[1].Is("identity") || d.computed && c[1].Is("expression") {
			*d = Default{}
		}
	case c.At(0).IsAny("string", "bytes", "int64"): // Spanner restates the column
		r.define(t, r.existing(t, name, at), at, c)
	default:
		return c.At(0).IsAny("set", "reset", "restart", "options") || c.Sees("drop", "not", "null")
	}
	return true
}

// redefineColumn reads MySQL's MODIFY and CHANGE, which give the whole definition anew.
func (r *reader) redefineColumn(t *Table, c sqltoken.Cursor) bool {
	r.schema.reveal(MySQL)
	renames := c.Sees("change")
	c.Skip()
	c.Accept("column")
	c.Accept("if", "exists")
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

func (r *reader) renameAction(t *Table, c sqltoken.Cursor) bool {
	ofKey := !c.At(1).Is("to") && c.AcceptAny("constraint", "index", "key")
	if !ofKey && (c.AcceptAny("to", "as") || !c.Holds("to")) {
		to := readQualified(&c)
		if to.name != "" {
			r.schema.rename(t, to)
		}
		return to.name != ""
	}
	c.Accept("column")
	from := c.Name()
	c.Accept("to")
	to := c.Name()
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
func (r *reader) renameTables(c sqltoken.Cursor) {
	if !c.AcceptAny("table", "tables") {
		return
	}
	for _, pair := range c.Items() {
		if t := r.schema.table(r.tableName(&pair)); t != nil && pair.Accept("to") {
			r.schema.rename(t, readQualified(&pair))
		}
	}
}
