package schema

import "slices"

type keyKind int

const (
	uniqueKey keyKind = iota
	primaryKey
	foreignKey
)

// A key is a primary key, a unique constraint or index, or a foreign key.
type key struct {
	kind    keyKind
	names   []string // folded: its own, or those that the databases would give it
	columns []*Column
	targets []Reference // of a foreign key, one for each column
	index   bool        // made by CREATE INDEX
	dropped bool
}

// A Reference is what a foreign key's column points to.
type Reference struct {
	TableName  string
	ColumnName string  // empty for the primary key
	Table      *Table  // nil if the table is out of sight
	Column     *Column // nil if the column is

	namespace string
}

// Primary reports whether the column is the primary key, or part of it.
func (c *Column) Primary() bool { return c.key(primaryKey) != nil }

// Unique reports whether the column is in a primary key, or in a unique constraint or index.
func (c *Column) Unique() bool { return c.Primary() || c.key(uniqueKey) != nil }

// InForeignKey reports whether the column is at either end of a foreign key.
func (c *Column) InForeignKey() bool {
	return c.key(foreignKey) != nil || slices.ContainsFunc(c.referrers, func(k *key) bool { return !k.dropped })
}

func (c *Column) key(kind keyKind) *key {
	for _, k := range c.keys {
		if k.kind == kind && !k.dropped {
			return k
		}
	}
	return nil
}

// PrimaryKey returns the columns of the table's primary key, if it has one.
func (t *Table) PrimaryKey() []*Column {
	for _, k := range t.keys {
		if k.kind == primaryKey && !k.dropped {
			return k.columns
		}
	}
	return nil
}

// AddPrimaryKey makes columns the table's primary key.
func (t *Table) AddPrimaryKey(columns ...*Column) { t.addKey(&key{kind: primaryKey, columns: columns}) }

// AddUnique puts a column under a unique constraint.
func (t *Table) AddUnique(c *Column) { t.addKey(&key{kind: uniqueKey, columns: []*Column{c}}) }

// AddReference makes a column a foreign key.
func (t *Table) AddReference(c *Column, to Reference) {
	t.addKey(&key{kind: foreignKey, columns: []*Column{c}, targets: []Reference{to}})
}

// sever drops the foreign keys that point to the column, as CASCADE does.
func (c *Column) sever() {
	for _, k := range c.referrers {
		k.dropped = true
	}
}

func (t *Table) addKey(k *key) {
	t.keys = append(slices.DeleteFunc(t.keys, func(k *key) bool { return k.dropped && k.kind != foreignKey }), k)
	for _, c := range k.columns {
		c.keys = append(c.keys, k)
		for _, source := range c.sources {
			if k.kind == uniqueKey {
				source.keys = append(source.keys, k)
			}
		}
	}
}

// key returns the standing key with a name, or nil.
func (t *Table) key(name string) *key {
	name = keyName(name)
	for _, k := range t.keys {
		if !k.dropped && slices.Contains(k.names, name) {
			return k
		}
	}
	return nil
}

func (t *Table) dropKey(name string, cascade bool) {
	if k := t.key(name); k != nil {
		k.drop(cascade)
	}
}

// drop takes with it, if it cascades, the foreign keys that need the key.
func (k *key) drop(cascade bool) {
	k.dropped = true
	for _, c := range k.columns {
		if cascade && k.kind != foreignKey && !c.Unique() {
			c.sever()
		}
	}
}

func (t *Table) dropPrimaryKey() {
	for _, k := range t.keys {
		k.dropped = k.dropped || k.kind == primaryKey
	}
}

func (s *Schema) addKey(t *Table, k *key, name string) {
	k.names = []string{keyName(name)}
	if name == "" {
		k.names = s.implicitNames(t, k)
	}
	t.addKey(k)
	for _, name := range k.names {
		s.index(t, name)
	}
}

// index notes whose key has a name. One of a temporary table only hides another.
func (s *Schema) index(t *Table, name string) {
	if t.namespace != temporary {
		put(&s.indexes, name, t)
	}
}

// indexed returns the table that has, or last had, a key with a name, or nil.
func (s *Schema) indexed(name string) *Table {
	for _, t := range s.temporaries {
		if !t.dropped && t.key(name) != nil {
			return t
		}
	}
	return s.indexes[keyName(name)]
}

func (s *Schema) renameKey(t *Table, from, to string) {
	if k := t.key(from); k != nil {
		k.names = []string{keyName(to)}
		s.index(t, keyName(to))
	}
}

// Reference returns what a column's foreign key points to, and whether it has one.
// A key follows its target through renames, and passes to a table that was rebuilt under the same name.
func (s *Schema) Reference(c *Column) (Reference, bool) {
	k := c.key(foreignKey)
	if k == nil {
		return Reference{}, false
	}
	to := k.targets[slices.Index(k.columns, c)]
	if to.Table == nil || to.Table.dropped {
		wasDropped := to.Table != nil
		to.Table, to.Column = s.table(qualified{to.namespace, to.TableName}), nil
		if to.Table == nil {
			return to, !wasDropped
		}
	}
	if to.Column == nil {
		to.Column = to.Table.target(to.ColumnName, slices.Index(k.columns, c))
	}
	return to, true
}

// target returns the column with a name or, for the empty name, the i'th of the primary key.
func (t *Table) target(name string, i int) *Column {
	if primary := t.PrimaryKey(); name == "" && i < len(primary) {
		return primary[i]
	}
	return t.Column(name)
}
