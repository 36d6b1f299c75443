package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Default says how the database fills a column in. The zero Default stands for none.
type Default struct {
	Text    string `json:",omitzero"` // as written: an expression, AUTO_INCREMENT, or a serial type
	Counter bool   `json:",omitzero"` // the database counts rows itself: serial, identity, auto-increment
	Calls   []Call `json:",omitzero"` // the functions that the expression calls, outermost first

	needs    []string // the folded names of the functions and sequences with which it is lost
	computed bool     // it is a generated column's formula
}

// A Call is a call of a function in a default.
type Call struct {
	Func     string // in lower case, without its schema
	Argument string // the first one, if Constant
	Constant bool   // the first argument is a string and nothing more
}

// ParseDefault reads a default's expression that stands alone.
func ParseDefault(text string) Default { return expression(sqltoken.Fragment(text)) }

// readDefault reads an expression up to the next clause of a column definition.
func readDefault(c *sqltoken.Cursor) Default {
	start := *c
	for c.Skip(); len(*c) > 0 && !startsOption(*c); {
		c.Skip()
	}
	return expression(start.UpTo(*c))
}

func expression(c sqltoken.Cursor) Default {
	d := Default{Text: c.String(), Counter: c.Holds("next", "value", "for")}
	for i, t := range c {
		isType := i > 0 && c[i-1].IsAny("::", "as") || t.Is("varying")
		if (t.Kind == sqltoken.Word || t.Kind == sqltoken.Quoted) && c.At(i+1).Is("(") && !isType && !t.Is("cast") {
			call := Call{Func: fold(t.Value())}
			call.Argument, call.Constant = constantArgument(c[i+2:])
			d.Calls, d.needs = append(d.Calls, call), append(d.needs, call.Func)
			if call.Func == "nextval" {
				d.needs = append(d.needs, keyName(strings.Trim(call.Argument[strings.LastIndexByte(call.Argument, '.')+1:], `"`)))
			}
		}
	}
	return d
}

// constantArgument reads 'x', 'x'::text or name => 'x'.
func constantArgument(c sqltoken.Cursor) (string, bool) {
	if c.At(1).IsAny("=>", ":=") {
		c = c[2:]
	}
	value := c.At(0)
	if value.Kind != sqltoken.Literal {
		return "", false
	}
	c = c[1:]
	if c.Accept("::") {
		for c.At(0).Kind == sqltoken.Word {
			c.Skip()
		}
	}
	return value.Value(), c.At(0).IsAny(",", ")")
}

// eachDefault visits the defaults that need the function or sequence of a folded name.
func (s *Schema) eachDefault(name string, visit func(*Default)) {
	for _, t := range s.standing() {
		for _, c := range t.Columns {
			if slices.Contains(c.Default.needs, name) {
				visit(&c.Default)
			}
		}
	}
}

// renameNeeded follows a function or sequence to its new name.
func (s *Schema) renameNeeded(from, to string) {
	s.eachDefault(keyName(from), func(d *Default) {
		d.needs = slices.Clone(d.needs) // copies of a column share them
		d.needs[slices.Index(d.needs, keyName(from))] = keyName(to)
	})
}

// Filling returns how the database fills a column of a table in, and the place that says so:
// by the column's own default, by its domain's, or as SQLite's row ID.
func (s *Schema) Filling(t *Table, c *Column) (Default, Mark) {
	switch {
	case c.Default.Text != "":
		return c.Default, c.DefaultAt
	case c.domain != nil:
		return c.domain.fallback, c.TypedAt
	case s.Dialect == SQLite && !t.noRowID && strings.EqualFold(c.Type.Name, "integer") && c.Primary() && len(t.PrimaryKey()) == 1:
		return Default{Text: "INTEGER PRIMARY KEY", Counter: true}, c.TypedAt
	}
	return Default{}, c.DefinedAt
}
