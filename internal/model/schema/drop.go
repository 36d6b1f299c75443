package schema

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
				for _, member := range append(t.descendants(), t) {
					r.schema.drop(member)
				}
			}
		case object.is("index"):
			r.dropIndex(name, item)
		case object.isAny("schema", "database"):
			for _, t := range r.schema.standing() {
				if t.namespace == canonical(name) {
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

// dropIndex drops the index of a constraint only in MySQL's form, since the other databases refuse to.
func (r *reader) dropIndex(name string, c cursor) {
	if c.accept("on") {
		if t := r.schema.table(r.tableName(&c)); t != nil {
			t.dropKey(name)
		}
	} else if t := r.schema.indexes[name]; t != nil {
		if k := t.key(name); k != nil && k.index {
			k.dropped = true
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
	for _, t := range s.standing() {
		for _, c := range t.Columns {
			if c.Default.needs(name) {
				c.Default = Default{}
			}
		}
	}
}
