// Package sqltoken turns SQL scripts of any dialect into tokens, and steps through those of a statement.
package sqltoken

import (
	"slices"
	"strings"
)

// A Kind says what sort of text a token is.
type Kind int

// The kinds of token.
const (
	EndOfText Kind = iota
	space
	Comment
	Word    // a keyword or a bare name
	Quoted  // a name in quotes, or a migration tool's placeholder for one
	Literal // a string
	Number
	Symbol
	Delimiter // what MySQL's DELIMITER command chose to end statements
	Unclosed  // the first byte of a string, name or comment that never ends
)

// A Token is a piece of SQL as it was written, at the offset Pos.
type Token struct {
	Kind  Kind
	Text  string
	Pos   int
	First bool // no code stands before it on its line
}

// End returns the offset after the token.
func (t Token) End() int { return t.Pos + len(t.Text) }

// Is reports whether the token is a keyword, in any case, or a symbol.
func (t Token) Is(text string) bool {
	return len(t.Text) == len(text) && (t.Kind == Word || t.Kind == Symbol) && strings.EqualFold(t.Text, text)
}

// IsAny reports whether the token is one of the keywords or symbols.
func (t Token) IsAny(texts ...string) bool { return slices.ContainsFunc(texts, t.Is) }
