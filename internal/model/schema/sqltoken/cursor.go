package sqltoken

import (
	"slices"
	"strings"
	"unicode"
)

// A Cursor is the tokens of a statement, or of a part of one, that are still to be read.
type Cursor []Token

// At returns the i'th token from here, or one of kind EndOfText.
func (c Cursor) At(i int) Token {
	if i < len(c) {
		return c[i]
	}
	return Token{}
}

// Sees reports whether the keywords and symbols of a phrase come next.
func (c Cursor) Sees(phrase ...string) bool {
	return len(c) >= len(phrase) && slices.EqualFunc(c[:len(phrase)], phrase, Token.Is)
}

// Holds reports whether a phrase comes anywhere.
func (c Cursor) Holds(phrase ...string) bool {
	for i := range c {
		if c[i:].Sees(phrase...) {
			return true
		}
	}
	return false
}

// Accept passes over a phrase if it comes next.
func (c *Cursor) Accept(phrase ...string) bool {
	if !c.Sees(phrase...) {
		return false
	}
	*c = (*c)[len(phrase):]
	return true
}

// AcceptAny passes over the next token if it is one of the choices.
func (c *Cursor) AcceptAny(choices ...string) bool {
	if !c.At(0).IsAny(choices...) {
		return false
	}
	*c = (*c)[1:]
	return true
}

// Skip passes over one token, or all that is in the brackets which it opens.
func (c *Cursor) Skip() {
	depth := 0
	for len(*c) > 0 {
		depth += (*c)[0].Nesting()
		*c = (*c)[1:]
		if depth <= 0 {
			return
		}
	}
}

// Nesting is 1 for an opening bracket and -1 for a closing one.
func (t Token) Nesting() int {
	if t.Kind == Symbol {
		switch t.Text {
		case "(", "[":
			return 1
		case ")", "]":
			return -1
		}
	}
	return 0
}

// Group reads a pair of parentheses and returns what is between them.
func (c *Cursor) Group() (Cursor, bool) {
	if !c.Sees("(") {
		return nil, false
	}
	start := *c
	c.Skip()
	taken := start.UpTo(*c)
	return taken[1:max(1, len(taken)-1)], true
}

// SkipTo moves to the next of some words or symbols that no bracket encloses, or to the end. It returns what it passed.
func (c *Cursor) SkipTo(choices ...string) Cursor {
	start := *c
	for len(*c) > 0 && !c.At(0).IsAny(choices...) {
		c.Skip()
	}
	return start.UpTo(*c)
}

// UpTo returns the tokens that were read between c and a later state of it.
func (c Cursor) UpTo(later Cursor) Cursor { return c[:len(c)-len(later)] }

// Items splits at the commas outside brackets, and leaves out empty items.
func (c Cursor) Items() []Cursor {
	var list []Cursor
	for len(c) > 0 {
		if item := c.SkipTo(","); len(item) > 0 {
			list = append(list, item)
		}
		c.Accept(",")
	}
	return list
}

// Name reads a name in any kind of quotes, or none. It returns "" and stays put if none comes next.
func (c *Cursor) Name() string {
	start := *c
	if c.Sees("[") {
		c.Skip()
		return strings.Trim(start.UpTo(*c).String(), "[]")
	}
	if c.At(0).Kind == Literal { // as SQLite allows
		c.Skip()
		return start[0].Value()
	}
	// Parts that touch are one name: 2fa_codes, ${prefix}users.
	var name strings.Builder
	for i := 0; i < len(start) && start[i].IsNamePart() && (i == 0 || start[i-1].runsInto(start[i])); i++ {
		name.WriteString(start[i].Value())
		*c = start[i+1:]
	}
	return name.String()
}

// IsNamePart reports whether the token can be a name, or a part of one.
func (t Token) IsNamePart() bool { return t.Kind == Word || t.Kind == Quoted || t.Kind == Number }

func (t Token) inQuotes() bool { return t.Text[0] == '"' || t.Text[0] == '`' }

func (t Token) runsInto(next Token) bool {
	return t.End() == next.Pos && !t.inQuotes() && !next.inQuotes()
}

// Inner returns the span of a string's or quoted name's content within the token's text.
func (t Token) Inner() (from, to int) {
	switch {
	case t.Kind == Literal && t.Text[0] == '$':
		from = strings.IndexByte(t.Text[1:], '$') + 2
	case t.Kind == Literal || t.Kind == Quoted && t.inQuotes():
		from = 1
	}
	return from, max(from, len(t.Text)-from)
}

// Value returns the token without its quotes. It is safe to print, and does not keep the file's text alive.
func (t Token) Value() string {
	from, to := t.Inner()
	text := t.Text[from:to]
	if from == 1 {
		text = strings.ReplaceAll(text, t.Text[:1]+t.Text[:1], t.Text[:1])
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
func (c Cursor) String() string {
	var text strings.Builder
	for i, t := range c {
		if i > 0 && c[i-1].End() < t.Pos {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return printable(text.String())
}

// Fragment returns the tokens of a piece of SQL that stands alone.
func Fragment(text string) Cursor {
	var c Cursor
	s := Scanner{Src: text}
	for t := s.Next(); t.Kind != EndOfText; t = s.Next() {
		if t.Kind != Comment {
			c = append(c, t)
		}
	}
	return c
}
