package schema

import (
	"slices"
	"strings"

	"github.com/DataDog/go-sqllexer"

	"github.com/idlint/idlint/internal/base/lazy"
)

type tokenKind int

const (
	endOfText tokenKind = iota
	space
	comment
	word    // a keyword or a bare name
	quoted  // a name in quotes, or a migration tool's placeholder for one
	literal // a string
	number
	symbol
	delimiter // what MySQL's DELIMITER command chose to end statements
	unclosed  // the first byte of a string, name or comment that never ends
)

type token struct {
	kind  tokenKind
	text  string
	pos   int
	first bool // no code stands before it on its line
}

func (t token) end() int { return t.pos + len(t.text) }

// is reports whether the token is a keyword, in any case, or a symbol.
func (t token) is(text string) bool {
	return len(t.text) == len(text) && (t.kind == word || t.kind == symbol) && strings.EqualFold(t.text, text)
}

func (t token) isAny(texts ...string) bool { return slices.ContainsFunc(texts, t.is) }

// Both limits keep scanning linear in the size of the text.
const (
	maxUnclosed = 16  // fruitless searches for a closing mark, after which no more are made
	maxCut      = 256 // bytes in a run of name or operator characters that is still taken apart
)

// A scanner adapts go-sqllexer, which reads one query of a known dialect, to scripts of any of the three.
// It runs the lexer as for PostgreSQL, and starts it afresh after each token that it had to correct.
type scanner struct {
	src       string
	off       int
	dialect   Dialect
	delimiter string // empty while it is the semicolon

	lexer    *sqllexer.Lexer // stands at off, or is nil
	midLine  bool
	unclosed int // tokens of that kind so far
	misreads int // readings as another dialect that ran to the end of the text
}

// next returns the next token that is not white space.
func (s *scanner) next() token {
	for s.off < len(s.src) && s.unclosed <= maxUnclosed {
		rest := s.src[s.off:]
		kind, n := s.special(rest)
		if n > 0 {
			s.lexer = nil
		} else {
			kind, n = s.lex(rest)
		}
		t := token{kind: kind, text: rest[:n], pos: s.off, first: !s.midLine}
		s.off += n
		switch kind {
		case space:
			s.midLine = s.midLine && !strings.Contains(t.text, "\n")
			continue
		case unclosed:
			s.unclosed++
		}
		s.midLine = s.midLine || kind != comment
		return t
	}
	return token{pos: s.off}
}

// restOfLine passes over the rest of the line and returns it.
func (s *scanner) restOfLine() string {
	line := firstLine(s.src[s.off:])
	s.off, s.lexer = s.off+len(line), nil
	return line
}

// skipRows passes over the data of COPY FROM STDIN, up to the backslash and dot that end it.
func (s *scanner) skipRows() {
	for s.lexer = nil; s.off < len(s.src); {
		_, after, _ := strings.Cut(s.src[s.off:], "\n\\.")
		s.off = len(s.src) - len(after)
		if after == "" || after[0] == '\n' || after[0] == '\r' {
			return
		}
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// special measures the tokens that the lexer lacks. It returns 0 for all others.
func (s *scanner) special(rest string) (tokenKind, int) {
	if s.delimiter != "" && strings.HasPrefix(rest, s.delimiter) {
		return delimiter, len(s.delimiter)
	}
	switch rest[0] {
	case '`':
		return closed(quoted, quotedLength(rest))
	case '"':
		return closed(quoted, s.withBackslashes(rest, quotedLength(rest)))
	case '#':
		operator := s.midLine && len(rest) > 1 && strings.Contains(">-=", rest[1:2])
		if s.dialect == MySQL || s.dialect != Postgres && !operator || !s.midLine && strings.HasPrefix(rest, "# ") {
			return comment, len(firstLine(rest))
		}
	case '$', '{':
		return quoted, placeholderLength(rest[:min(len(rest), maxCut)])
	}
	return symbol, 0
}

func closed(kind tokenKind, n int) (tokenKind, int) {
	if n == 0 {
		return unclosed, 1
	}
	return kind, n
}

// quotedLength measures a name in which the quote is escaped by doubling. It returns 0 if that never ends.
func quotedLength(rest string) int {
	for n := 1; ; n++ {
		i := strings.IndexByte(rest[n:], rest[0])
		if i < 0 {
			return 0
		}
		n += i + 1
		if n == len(rest) || rest[n] != rest[0] {
			return n
		}
	}
}

// placeholderLength measures ${name} and {{ .Name }}, which migration tools fill in.
func placeholderLength(rest string) int {
	for _, marks := range [][2]string{{"${", "}"}, {"{{", "}}"}} {
		if strings.HasPrefix(rest, marks[0]) {
			if i := strings.Index(firstLine(rest), marks[1]); i >= 0 {
				return i + len(marks[1])
			}
		}
	}
	return 0
}

func (s *scanner) lex(rest string) (tokenKind, int) {
	if s.lexer == nil {
		s.lexer = sqllexer.New(rest, sqllexer.WithDBMS(sqllexer.DBMSPostgres))
	}
	raw := s.lexer.Scan()
	kind, n := s.correct(raw, rest)
	n = max(n, 1)
	if n != len(raw.Value) {
		s.lexer = nil
	}
	return kind, n
}

// apostrophe matches a quote inside a word, as in a line of prose. Read as a string, it would hide the statements below.
var apostrophe = lazy.Regexp(`^[A-Za-z]{2}'[A-Za-z]`)

// correct returns the kind and true length of the token at the start of rest.
func (s *scanner) correct(raw *sqllexer.Token, rest string) (tokenKind, int) {
	n := len(raw.Value)
	switch raw.Type {
	case sqllexer.SPACE, sqllexer.EOF: // the lexer takes a NUL for the end
		return space, n
	case sqllexer.PUNCTUATION:
		return symbol, n
	case sqllexer.COMMENT:
		return comment, n
	case sqllexer.MULTILINE_COMMENT:
		return comment, s.withNesting(rest, n)
	case sqllexer.STRING:
		if s.off >= 2 && strings.Contains(raw.Value, "\n") && apostrophe().MatchString(s.src[s.off-2:s.off+2]) {
			return unclosed, 1
		}
		return literal, s.withBackslashes(rest, n)
	case sqllexer.INCOMPLETE_STRING:
		return closed(literal, s.withBackslashes(rest, 0))
	case sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
		return literal, n
	case sqllexer.ERROR:
		return unclosed, 1
	case sqllexer.NUMBER:
		return number, n
	case sqllexer.UNKNOWN:
		if raw.Value == "\uFEFF" || strings.TrimSpace(raw.Value) == "" {
			return space, n
		}
		return symbol, n
	case sqllexer.OPERATOR, sqllexer.JSON_OP, sqllexer.WILDCARD, sqllexer.BIND_PARAMETER, sqllexer.POSITIONAL_PARAMETER, sqllexer.SYSTEM_VARIABLE:
		return symbol, cutBefore(raw.Value, "--", "/*", "#", s.delimiter)
	}
	// The lexer's names run on through dots, quotes and some operators.
	if i := strings.IndexAny(raw.Value, `."/#@!?`); i > 0 && n <= maxCut {
		n = i
	}
	return word, cutBefore(raw.Value[:n], s.delimiter)
}

// cutBefore returns the length of text up to the first of the marks that stands after its first byte.
func cutBefore(text string, marks ...string) int {
	n := len(text)
	if n < 2 || n > maxCut {
		return n
	}
	for _, mark := range marks {
		if i := strings.Index(text[1:], mark); i >= 0 && mark != "" {
			n = min(n, i+1)
		}
	}
	return n
}

// withBackslashes returns the length of a string that is n bytes long, or for 0 endless, if backslashes escape nothing.
// In MySQL they do. With no dialect, MySQL's reading wins if it ends where a string can end.
func (s *scanner) withBackslashes(rest string, n int) int {
	if s.dialect == Postgres || s.dialect == SQLite || s.misreads > maxUnclosed || rest[0] == '$' || n > 0 && !strings.Contains(rest[:n], `\`+rest[:1]) {
		return n
	}
	raw := sqllexer.New(rest, sqllexer.WithDBMS(sqllexer.DBMSMySQL)).Scan()
	m := len(raw.Value)
	if raw.Type != sqllexer.STRING || rest[m-1] != rest[0] {
		s.misreads++
		return n
	}
	if s.dialect == MySQL || m == len(rest) || strings.Contains(" \t\r\n,;)", rest[m:m+1]) {
		return m
	}
	return n
}

// withNesting returns the length of a block comment whose first closing mark ends at n. In PostgreSQL they nest.
func (s *scanner) withNesting(rest string, n int) int {
	if s.dialect == MySQL || s.dialect == SQLite || s.misreads > maxUnclosed || !strings.Contains(rest[2:n], "/*") {
		return n
	}
	for i, depth := 2, 1; i+1 < len(rest); i++ {
		switch rest[i : i+2] {
		case "/*":
			i, depth = i+1, depth+1
		case "*/":
			i, depth = i+1, depth-1
			if depth == 0 {
				return i + 1
			}
		}
	}
	s.misreads++
	return n
}
