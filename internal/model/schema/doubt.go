package schema

import "slices"

// doubtAssembled marks the columns that DDL may redefine or make unique, given the pieces that it is put together from.
func (r *reader) doubtAssembled(pieces cursor) {
	redefines := pieces.holds("drop", "column") || pieces.holds("rename", "column") ||
		slices.ContainsFunc(pieces, func(t token) bool { return t.isAny("type", "modify", "change", "default", "identity") })
	switch {
	case redefines && pieces.holds("alter", "table"):
		r.doubtNamed(pieces)
	case pieces.holds("unique"):
		for _, c := range r.schema.named(pieces) {
			c.Unseen = true
		}
	}
}

func (r *reader) doubtNamed(c cursor) { doubt(r.schema.named(c)) }

func doubt(columns []*Column) {
	for _, c := range columns {
		c.Doubtful = true
	}
}

// named returns the columns that some tokens name, in the tables that they name or else in all.
func (s *Schema) named(c cursor) []*Column {
	names := c.mentions()
	var tables []*Table
	for _, name := range names {
		tables = append(tables, s.byName[name]...)
	}
	if len(tables) == 0 {
		tables = s.standing()
	}
	var columns []*Column
	for _, t := range tables {
		columns = t.appendNamed(columns, names)
	}
	return columns
}

// named returns the columns that an expression or list mentions.
func (t *Table) named(c cursor) []*Column { return t.appendNamed(nil, c.mentions()) }

func (t *Table) appendNamed(columns []*Column, names []string) []*Column {
	for _, name := range names {
		if column := t.byName[name]; column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

// mentions returns all that may be a name, folded.
func (c cursor) mentions() []string {
	var names []string
	for _, t := range c {
		if t.kind != symbol {
			names = append(names, fold(t.value()))
		}
	}
	return names
}
