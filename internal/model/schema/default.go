package schema

import (
	"slices"
	"strings"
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
func ParseDefault(text string) Default { return expression(fragment(text)) }

// readDefault reads an expression up to the next clause of a column definition.
func readDefault(c *cursor) Default {
	start := *c
	for c.skip(); len(*c) > 0 && !startsOption(*c); {
		c.skip()
	}
	return expression(start.upTo(*c))
}

func expression(c cursor) Default {
	d := Default{Text: c.String(), Counter: c.holds("next", "value", "for")}
	for i, t := range c {
		isType := i > 0 && c[i-1].isAny("::", "as") || t.is("varying")
		if (t.kind == word || t.kind == quoted) && c.at(i+1).is("(") && !isType && !t.is("cast") {
			call := Call{Func: fold(t.value())}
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
func constantArgument(c cursor) (string, bool) {
	if c.at(1).isAny("=>", ":=") {
		c = c[2:]
	}
	value := c.at(0)
	if value.kind != literal {
		return "", false
	}
	c = c[1:]
	if c.accept("::") {
		for c.at(0).kind == word {
			c.skip()
		}
	}
	return value.value(), c.at(0).isAny(",", ")")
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
