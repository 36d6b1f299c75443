// Package schema replays SQL migrations into a small model of tables, columns and keys.
//
// It reads PostgreSQL, MySQL, SQLite, CockroachDB and Spanner with one grammar, which is the union
// of the parts of their DDL that bear on identifiers. What it cannot follow is counted, and the columns
// that such a statement may have changed are marked, so that nothing stale is reported.
package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Dialect is a kind of database, by the name that policies use. The empty one stands for any.
type Dialect string

// The dialects that are read.
const (
	Postgres Dialect = "postgres"
	MySQL    Dialect = "mysql"
	SQLite   Dialect = "sqlite"
	// Cockroach is written like PostgreSQL, but its integers have 64 bits.
	Cockroach Dialect = "cockroach"
	Spanner   Dialect = "spanner"
)

// spelling returns the dialect whose strings and comments d has.
func (d Dialect) spelling() sqltoken.Dialect {
	switch d {
	case Postgres, Cockroach:
		return sqltoken.Postgres
	case MySQL, Spanner:
		return sqltoken.MySQL
	case SQLite:
		return sqltoken.SQLite
	}
	return 0
}

// A Schema is what a series of files leaves behind. The zero Schema is empty and ready to use.
type Schema struct {
	// Dialect may be set before the first file. Otherwise a statement that only one database takes sets it.
	Dialect Dialect

	tables  []*Table            // in order of creation, some dropped ones included
	byName  map[string][]*Table // standing ones, by folded name
	indexes map[string]*Table   // by the folded name of a unique index
	domains map[string]*domain
	foreign map[string]bool // the folded names of tables of some other kind of database

	temporaries []*Table
	collation   string // the database's
}

// A Table holds columns in the order of their definition.
type Table struct {
	Name    string // without its schema
	Columns []*Column
	// Partial says that the table was created out of sight or from a query, so it may have more columns and keys.
	Partial bool

	namespace string // folded; empty for the default one
	file      string // that created it
	byName    map[string]*Column
	keys      []*key
	heirs     []*Table
	dropped   bool
	child     bool // a partition: its parent speaks for it
	noRowID   bool
	collation string
	// replaceable says that a stray script has dropped the table, which stands unless the script puts another in its place.
	replaceable bool
}

// A Column is a column as it stands, with the places that made it so.
type Column struct {
	Name    string
	Type    Type
	Default Default
	// Collation is the folded name of MySQL's, as the column, its table or its database gave it when the column was defined.
	Collation string
	// Doubtful says that a statement which was not understood may have changed the column.
	Doubtful bool
	// Unseen says that the column may be in keys that are not known: it was defined out of sight, or one was made there.
	Unseen bool

	DefinedAt, TypedAt, DefaultAt Mark

	inherited bool
	sequence  string // the name of the one that it owns, as a serial or an identity
	domain    *domain
	sources   []*Column // what a generated column is computed from
	keys      []*key
	referrers []*key // the foreign keys that point to it
}

// Tables returns the tables that stand and have columns, without partitions and temporary ones.
func (s *Schema) Tables() []*Table {
	return slices.DeleteFunc(slices.Clone(s.standing()), func(t *Table) bool {
		return t.child || len(t.Columns) == 0 || t.namespace == temporary
	})
}

func (s *Schema) standing() []*Table {
	s.tables = slices.DeleteFunc(s.tables, func(t *Table) bool { return t.dropped })
	return s.tables
}

// Column returns the column with a name, in any case, or nil.
func (t *Table) Column(name string) *Column { return t.byName[fold(name)] }

// AddColumn appends c, unless the table has a column of that name.
func (t *Table) AddColumn(c *Column) bool {
	if t.Column(c.Name) != nil {
		return false
	}
	put(&t.byName, fold(c.Name), c)
	t.Columns = append(t.Columns, c)
	return true
}

func (t *Table) renameColumn(c *Column, name string) {
	if other := t.Column(name); other == nil || other == c {
		delete(t.byName, fold(c.Name))
		c.Name, t.byName[fold(name)] = name, c
	}
}

// dropColumn takes the column's keys with it, except in MySQL, where they go on over their other columns.
func (t *Table) dropColumn(c *Column, dialect Dialect) {
	delete(t.byName, fold(c.Name))
	t.Columns = slices.DeleteFunc(t.Columns, func(other *Column) bool { return other == c })
	for _, k := range c.keys {
		k.dropped = k.dropped || dialect != MySQL
	}
	c.sever()
}

// A qualified name has a folded namespace, which is empty where none was written.
type qualified struct{ namespace, name string }

// readQualified reads a name with any qualifiers. Its name is "" if none comes next.
func readQualified(c *sqltoken.Cursor) qualified {
	q := qualified{name: c.Name()}
	for c.Accept(".") {
		q = qualified{fold(q.name), c.Name()}
	}
	return q
}

// temporary is the namespace of the tables that last for a session, and hide others of their name.
const temporary = "pg_temp"

// canonical gives the empty name to the namespace that a database uses by default.
func canonical(namespace string) string {
	if namespace == "public" || namespace == "main" {
		return ""
	}
	return namespace
}

// exactly returns the table of that very namespace and name, or nil.
func (s *Schema) exactly(q qualified) *Table {
	for _, t := range s.byName[fold(q.name)] {
		if t.namespace == canonical(q.namespace) {
			return t
		}
	}
	return nil
}

// table returns the table that q most likely means, or nil. The search path is
// often set outside the files, so a name without a namespace matches one with any.
func (s *Schema) table(q qualified) *Table {
	if t := s.exactly(qualified{temporary, q.name}); t != nil && q.namespace == "" {
		return t
	}
	if t := s.exactly(q); t != nil {
		return t
	}
	for _, t := range s.byName[fold(q.name)] {
		if t.namespace != temporary && (q.namespace == "" || t.namespace == "") {
			return t
		}
	}
	return nil
}

func (s *Schema) add(q qualified, t *Table) *Table {
	s.tables = append(s.tables, t)
	if q.namespace == temporary {
		s.temporaries = append(s.temporaries, t)
	}
	s.bind(q, t)
	return t
}

func (s *Schema) bind(q qualified, t *Table) {
	t.Name, t.namespace = q.name, canonical(q.namespace)
	put(&s.byName, fold(t.Name), append(s.byName[fold(t.Name)], t))
}

func (s *Schema) unbind(t *Table) {
	s.byName[fold(t.Name)] = slices.DeleteFunc(s.byName[fold(t.Name)], func(other *Table) bool { return other == t })
}

func (s *Schema) drop(t *Table) {
	s.unbind(t)
	t.dropped = true
}

// rename does nothing if the new name is taken, as the database would refuse.
func (s *Schema) rename(t *Table, to qualified) {
	to.namespace = cmp.Or(to.namespace, t.namespace)
	if other := s.exactly(to); other != nil && other != t {
		if !other.Partial && !other.replaceable {
			return
		}
		s.drop(other)
	}
	s.unbind(t)
	s.bind(to, t)
}

// reveal notes what a statement shows of the dialect.
func (s *Schema) reveal(dialect Dialect) { s.Dialect = cmp.Or(s.Dialect, dialect) }

// fold gives the form in which names compare. Tables that differ only in case are taken for one.
func fold(name string) string { return strings.ToLower(name) }

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
