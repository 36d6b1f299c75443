package schema

import "strings"

// A Default says how the database fills a column in. The zero Default stands for none.
type Default struct {
	Text    string // as written: an expression, AUTO_INCREMENT, or a serial type
	Counter bool   // the database counts rows itself: serial, identity, auto-increment
	Calls   []Call // the functions that the expression calls, outermost first

	sequence string // the folded name of a serial column's sequence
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
			d.Calls = append(d.Calls, call)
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

// needs reports whether the default is lost with the function or sequence of a folded name.
func (d Default) needs(name string) bool {
	for _, call := range d.Calls {
		sequence := fold(strings.Trim(call.Argument[strings.LastIndexByte(call.Argument, '.')+1:], `"`))
		if call.Func == name || call.Func == "nextval" && sequence == name {
			return true
		}
	}
	return d.sequence == name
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
