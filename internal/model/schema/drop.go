package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

func (r *reader) drop(c sqltoken.Cursor) {
	c.Accept("temporary")
	object := c.At(0)
	c.Skip()
	c.Accept("concurrently")
	c.Accept("if", "exists")
	cascade := c.Holds("cascade")
	for _, item := range c.Items() {
		q := r.tableName(&item)
		switch name := fold(q.name); {
		case name == "":
		case object.IsAny("table", "tables"):
			if t := r.schema.table(q); t != nil && !r.foreign {
				for _, member := range append(t.descendants(), t) {
					r.dropTable(member, cascade)
				}
			}
		case object.Is("index"):
			r.dropIndex(name, item, cascade)
		case object.IsAny("schema", "database"):
			for _, t := range r.schema.standing() {
				if t.namespace == canonical(name) {
					r.dropTable(t, cascade)
				}
			}
		case object.IsAny("domain", "type"):
			r.schema.dropDomain(name, cascade)
		case object.IsAny("sequence", "function") && cascade:
			r.schema.dropDefaults(name)
		case object.Is("extension") && cascade:
			for _, function := range extensionFuncs[name] {
				r.schema.dropDefaults(function)
			}
		}
	}
}

// dropIndex drops the index of a constraint only in MySQL and CockroachDB, since the other databases refuse to.
func (r *reader) dropIndex(name string, c sqltoken.Cursor, cascade bool) {
	if c.Accept("on") {
		if t := r.schema.table(r.tableName(&c)); t != nil {
			t.dropKey(name, false)
		}
	} else if index, ok := strings.CutPrefix(c[:min(len(c), 2)].String(), "@"); ok { // table@index
		if t := r.schema.table(qualified{name: name}); t != nil {
			t.dropKey(strings.Trim(strings.Fields(index + " .")[0], `"`), cascade)
		}
	} else if t := r.schema.indexed(name); t != nil {
		if k := t.key(name); k != nil && (k.index || r.schema.Dialect == Cockroach) {
			k.drop(cascade)
		}
	}
}

// dropDomain also drops the columns of that type if it cascades.
func (s *Schema) dropDomain(name string, cascade bool) {
	d := s.domains[name]
	delete(s.domains, name)
	if d == nil || !cascade {
		return
	}
	for _, t := range s.standing() {
		for _, c := range slices.Clone(t.Columns) {
			if c.domain == d {
				t.dropColumn(c, Postgres)
			}
		}
	}
}

// dropDefaults removes the defaults that need a function or sequence.
func (s *Schema) dropDefaults(name string) {
	if name != "" {
		s.eachDefault(keyName(name), func(d *Default) { *d = Default{} })
	}
}

// extensionFuncs are the functions that defaults take from extensions. gen_random_uuid is PostgreSQL's own since version 13.
var extensionFuncs = map[string][]string{
	"uuid-ossp": {"uuid_generate_v1", "uuid_generate_v1mc", "uuid_generate_v3", "uuid_generate_v4", "uuid_generate_v5", "uuid_nil"},
	"pgcrypto":  {"gen_random_bytes", "digest"},
	"pg_uuidv7": {"uuid_generate_v7"},
}

// dropTable leaves a migration's table standing if only a stray script drops it.
func (r *reader) dropTable(t *Table, cascade bool) {
	if r.Role == Stray && t.file != r.File {
		t.replaceable = true
		return
	}
	r.schema.drop(t)
	for _, c := range t.Columns {
		if cascade {
			c.sever()
			r.schema.dropDefaults(c.sequence)
		}
	}
}
