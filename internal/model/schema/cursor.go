package schema

import (
	"slices"
	"strings"
	"unicode"
)

// A cursor is the tokens of a statement, or of a part of one, that are still to be read.
type cursor []token

// at returns the i'th token from here, or one of kind endOfText.
func (c cursor) at(i int) token {
	if i < len(c) {
		return c[i]
	}
	return token{}
}

// sees reports whether the keywords and symbols of a phrase come next.
func (c cursor) sees(phrase ...string) bool {
	return len(c) >= len(phrase) && slices.EqualFunc(c[:len(phrase)], phrase, token.is)
}

// holds reports whether a phrase comes anywhere.
func (c cursor) holds(phrase ...string) bool {
	for i := range c {
		if c[i:].sees(phrase...) {
			return true
		}
	}
	return false
}

// accept passes over a phrase if it comes next.
func (c *cursor) accept(phrase ...string) bool {
	if !c.sees(phrase...) {
		return false
	}
	*c = (*c)[len(phrase):]
	return true
}

// acceptAny passes over the next token if it is one of the choices.
func (c *cursor) acceptAny(choices ...string) bool {
	if !c.at(0).isAny(choices...) {
		return false
	}
	*c = (*c)[1:]
	return true
}

// skip passes over one token, or all that is in the brackets which it opens.
func (c *cursor) skip() {
	depth := 0
	for len(*c) > 0 {
		depth += (*c)[0].nesting()
		*c = (*c)[1:]
		if depth <= 0 {
			return
		}
	}
}

// nesting is 1 for an opening bracket and -1 for a closing one.
func (t token) nesting() int {
	if t.kind == symbol {
		switch t.text {
		case "(", "[":
			return 1
		case ")", "]":
			return -1
		}
	}
	return 0
}

// group reads a pair of parentheses and returns what is between them.
func (c *cursor) group() (cursor, bool) {
	if !c.sees("(") {
		return nil, false
	}
	start := *c
	c.skip()
	taken := start.upTo(*c)
	return taken[1:max(1, len(taken)-1)], true
}

// skipTo moves to the next of some words or symbols that no bracket encloses, or to the end. It returns what it passed.
func (c *cursor) skipTo(choices ...string) cursor {
	start := *c
	for len(*c) > 0 && !c.at(0).isAny(choices...) {
		c.skip()
	}
	return start.upTo(*c)
}

// upTo returns the tokens that were read between c and a later state of it.
func (c cursor) upTo(later cursor) cursor { return c[:len(c)-len(later)] }

// items splits at the commas outside brackets, and leaves out empty items.
func (c cursor) items() []cursor {
	var list []cursor
	for len(c) > 0 {
		if item := c.skipTo(","); len(item) > 0 {
			list = append(list, item)
		}
		c.accept(",")
	}
	return list
}

// name reads a name in any kind of quotes, or none. It returns "" and stays put if none comes next.
func (c *cursor) name() string {
	start := *c
	if c.sees("[") {
		c.skip()
		return strings.Trim(start.upTo(*c).String(), "[]")
	}
	if c.at(0).kind == literal { // as SQLite allows
		c.skip()
		return start[0].value()
	}
	// Parts that touch are one name: 2fa_codes, ${prefix}users.
	var name strings.Builder
	for i := 0; i < len(start) && start[i].isNamePart() && (i == 0 || start[i-1].runsInto(start[i])); i++ {
		name.WriteString(start[i].value())
		*c = start[i+1:]
	}
	return name.String()
}

func (t token) isNamePart() bool { return t.kind == word || t.kind == quoted || t.kind == number }

func (t token) inQuotes() bool { return t.text[0] == '"' || t.text[0] == '`' }

func (t token) runsInto(next token) bool {
	return t.end() == next.pos && !t.inQuotes() && !next.inQuotes()
}

// qualified reads a name with any qualifiers. Its name is "" if none comes next.
func (c *cursor) qualified() qualified {
	q := qualified{name: c.name()}
	for c.accept(".") {
		q = qualified{fold(q.name), c.name()}
	}
	return q
}

// inner returns the span of a string's or quoted name's content within the token's text.
func (t token) inner() (from, to int) {
	switch {
	case t.kind == literal && t.text[0] == '$':
		from = strings.IndexByte(t.text[1:], '$') + 2
	case t.kind == literal || t.kind == quoted && t.inQuotes():
		from = 1
	}
	return from, max(from, len(t.text)-from)
}

// value returns the token without its quotes. It is safe to print, and does not keep the file's text alive.
func (t token) value() string {
	from, to := t.inner()
	text := t.text[from:to]
	if from == 1 {
		text = strings.ReplaceAll(text, t.text[:1]+t.text[:1], t.text[:1])
	}
	return printable(text)
}

func printable(text string) string {
	return strings.Clone(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}

// String returns the tokens as they were written, on one line and without comments.
func (c cursor) String() string {
	var text strings.Builder
	for i, t := range c {
		if i > 0 && c[i-1].end() < t.pos {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return printable(text.String())
}

// fragment returns the tokens of a piece of SQL that stands alone.
func fragment(text string) cursor {
	var c cursor
	s := scanner{src: text}
	for t := s.next(); t.kind != endOfText; t = s.next() {
		if t.kind != comment {
			c = append(c, t)
		}
	}
	return c
}
