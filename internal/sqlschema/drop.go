package sqlschema

import "slices"

func (r *reader) drop(c cursor) {
	object := c.at(0)
	c.skip()
	c.accept("concurrently")
	c.accept("if", "exists")
	cascade := c.holds("cascade")
	for _, item := range c.items() {
		q := r.tableName(&item)
		switch name := fold(q.name); {
		case name == "":
		case object.isAny("table", "tables"):
			if t := r.schema.table(q); t != nil && !r.foreign {
				r.schema.drop(t)
			}
		case object.is("index"):
			t := r.schema.indexes[name]
			if item.accept("on") {
				t = r.schema.table(r.tableName(&item))
			}
			if t != nil {
				t.dropKey(name)
			}
		case object.isAny("schema", "database"):
			for _, t := range r.schema.tables {
				if !t.dropped && t.namespace == canonical(name) {
					r.schema.drop(t)
				}
			}
		case object.isAny("domain", "type"):
			r.schema.dropDomain(name, cascade)
		case object.isAny("sequence", "function") && cascade:
			r.schema.dropDefaults(name)
		}
	}
}

// dropDomain also drops the columns of that type if it cascades.
func (s *Schema) dropDomain(name string, cascade bool) {
	d := s.domains[name]
	if delete(s.domains, name); d == nil || !cascade {
		return
	}
	for _, t := range s.tables {
		for _, c := range slices.Clone(t.Columns) {
			if c.domain == d {
				t.dropColumn(c, Postgres)
			}
		}
	}
}

// dropDefaults removes the defaults that need a function or sequence.
func (s *Schema) dropDefaults(name string) {
	for _, t := range s.tables {
		for _, c := range t.Columns {
			if c.Default.needs(name) {
				c.Default = Default{}
			}
		}
	}
}
