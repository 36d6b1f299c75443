package sqltoken

import (
	"strings"

	"github.com/DataDog/go-sqllexer"

	"github.com/idlint/idlint/internal/base/lazy"
)

// Both limits keep scanning linear in the size of the text.
const (
	maxUnclosed = 16  // fruitless searches for a closing mark, after which no more are made
	maxCut      = 256 // bytes in a run of name or operator characters that is still taken apart
)

// A Dialect is a way of writing strings and comments. Under the zero value the scanner tells them apart as it goes.
type Dialect int

// The dialects.
const (
	Postgres Dialect = iota + 1
	MySQL
	SQLite
)

// A Scanner adapts go-sqllexer, which reads one query of a known dialect, to scripts of any of the three.
// It runs the lexer as for PostgreSQL, and starts it afresh after each token that it had to correct.
type Scanner struct {
	Src       string
	Off       int
	Dialect   Dialect
	Delimiter string // empty while it is the semicolon
	MidLine   bool   // code stands before Off on its line

	lexer    *sqllexer.Lexer // stands at Off, or is nil
	unclosed int             // tokens of that kind so far
	misreads int             // readings as another dialect that ran to the end of the text
}

// Next returns the next token that is not white space.
func (s *Scanner) Next() Token {
	for s.Off < len(s.Src) && s.unclosed <= maxUnclosed {
		rest := s.Src[s.Off:]
		kind, n := s.special(rest)
		if n > 0 {
			s.lexer = nil
		} else {
			kind, n = s.lex(rest)
		}
		t := Token{Kind: kind, Text: rest[:n], Pos: s.Off, First: !s.MidLine}
		s.Off += n
		switch kind {
		case space:
			s.MidLine = s.MidLine && !strings.Contains(t.Text, "\n")
			continue
		case Unclosed:
			s.unclosed++
		}
		s.MidLine = s.MidLine || kind != Comment
		return t
	}
	return Token{Pos: s.Off}
}

// RestOfLine passes over the rest of the line and returns it.
func (s *Scanner) RestOfLine() string {
	line := firstLine(s.Src[s.Off:])
	s.Off, s.lexer = s.Off+len(line), nil
	return line
}

// SkipRows passes over the data of COPY FROM STDIN, up to the backslash and dot that end it.
func (s *Scanner) SkipRows() {
	for s.lexer = nil; s.Off < len(s.Src); {
		_, after, _ := strings.Cut(s.Src[s.Off:], "\n\\.")
		s.Off = len(s.Src) - len(after)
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
func (s *Scanner) special(rest string) (Kind, int) {
	if s.Delimiter != "" && strings.HasPrefix(rest, s.Delimiter) {
		return Delimiter, len(s.Delimiter)
	}
	switch rest[0] {
	case '`':
		return closed(Quoted, quotedLength(rest))
	case '"':
		return closed(Quoted, s.withBackslashes(rest, quotedLength(rest)))
	case '#':
		operator := s.MidLine && len(rest) > 1 && strings.Contains(">-=", rest[1:2])
		if s.Dialect == MySQL || s.Dialect != Postgres && !operator || !s.MidLine && strings.HasPrefix(rest, "# ") {
			return Comment, len(firstLine(rest))
		}
	case '$', '{':
		return Quoted, placeholderLength(rest[:min(len(rest), maxCut)])
	}
	return Symbol, 0
}

func closed(kind Kind, n int) (Kind, int) {
	if n == 0 {
		return Unclosed, 1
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

func (s *Scanner) lex(rest string) (Kind, int) {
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
func (s *Scanner) correct(raw *sqllexer.Token, rest string) (Kind, int) {
	n := len(raw.Value)
	switch raw.Type {
	case sqllexer.SPACE, sqllexer.EOF: // the lexer takes a NUL for the end
		return space, n
	case sqllexer.PUNCTUATION:
		return Symbol, n
	case sqllexer.COMMENT:
		return Comment, n
	case sqllexer.MULTILINE_COMMENT:
		return Comment, s.withNesting(rest, n)
	case sqllexer.STRING:
		if s.Off >= 2 && strings.Contains(raw.Value, "\n") && apostrophe().MatchString(s.Src[s.Off-2:s.Off+2]) {
			return Unclosed, 1
		}
		return Literal, s.withBackslashes(rest, n)
	case sqllexer.INCOMPLETE_STRING:
		return closed(Literal, s.withBackslashes(rest, 0))
	case sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
		return Literal, n
	case sqllexer.ERROR:
		return Unclosed, 1
	case sqllexer.NUMBER:
		return Number, n
	case sqllexer.UNKNOWN:
		if raw.Value == "\uFEFF" || strings.TrimSpace(raw.Value) == "" {
			return space, n
		}
		return Symbol, n
	case sqllexer.OPERATOR, sqllexer.JSON_OP, sqllexer.WILDCARD, sqllexer.BIND_PARAMETER, sqllexer.POSITIONAL_PARAMETER, sqllexer.SYSTEM_VARIABLE:
		return Symbol, cutBefore(raw.Value, "--", "/*", "#", s.Delimiter)
	}
	// The lexer's names run on through dots, quotes and some operators.
	if i := strings.IndexAny(raw.Value, `."/#@!?`); i > 0 && n <= maxCut {
		n = i
	}
	return Word, cutBefore(raw.Value[:n], s.Delimiter)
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
func (s *Scanner) withBackslashes(rest string, n int) int {
	if s.Dialect == Postgres || s.Dialect == SQLite || s.misreads > maxUnclosed || rest[0] == '$' || n > 0 && !strings.Contains(rest[:n], `\`+rest[:1]) {
		return n
	}
	raw := sqllexer.New(rest, sqllexer.WithDBMS(sqllexer.DBMSMySQL)).Scan()
	m := len(raw.Value)
	if raw.Type != sqllexer.STRING || rest[m-1] != rest[0] {
		s.misreads++
		return n
	}
	if s.Dialect == MySQL || m == len(rest) || strings.Contains(" \t\r\n,;)", rest[m:m+1]) {
		return m
	}
	return n
}

// withNesting returns the length of a block comment whose first closing mark ends at n. In PostgreSQL they nest.
func (s *Scanner) withNesting(rest string, n int) int {
	if s.Dialect == MySQL || s.Dialect == SQLite || s.misreads > maxUnclosed || !strings.Contains(rest[2:n], "/*") {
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
