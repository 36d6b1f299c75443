package schema

import (
	"slices"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// doubtAssembled marks the columns that DDL may redefine or make unique, given the pieces that it is put together from.
func (r *reader) doubtAssembled(pieces sqltoken.Cursor) {
	redefines := pieces.Holds("drop", "column") || pieces.Holds("rename", "column") ||
		slices.ContainsFunc(pieces, func(t sqltoken.Token) bool { return t.IsAny("type", "modify", "change", "default", "identity") })
	switch {
	case redefines && pieces.Holds("alter", "table"):
		r.doubtNamed(pieces)
	case pieces.Holds("unique"):
		for _, c := range r.schema.named(pieces) {
			c.Unseen = true
		}
	}
}

func (r *reader) doubtNamed(c sqltoken.Cursor) { doubt(r.schema.named(c)) }

func doubt(columns []*Column) {
	for _, c := range columns {
		c.Doubtful = true
	}
}

// named returns the columns that some tokens name, in the tables that they name or else in all.
func (s *Schema) named(c sqltoken.Cursor) []*Column {
	names := mentions(c)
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
func (t *Table) named(c sqltoken.Cursor) []*Column { return t.appendNamed(nil, mentions(c)) }

func (t *Table) appendNamed(columns []*Column, names []string) []*Column {
	for _, name := range names {
		if column := t.byName[name]; column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

// mentions returns all that may be a name, folded.
func mentions(c sqltoken.Cursor) []string {
	var names []string
	for _, t := range c {
		if t.Kind != sqltoken.Symbol {
			names = append(names, fold(t.Value()))
		}
	}
	return names
}
