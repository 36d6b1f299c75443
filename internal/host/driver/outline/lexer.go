package outline

import (
	"bytes"
	"go/token"
)

// A kind is a class of token: one of these constants, or a punctuation byte.
type kind = byte

const (
	eof      kind = 0
	word     kind = 'a' // an identifier or keyword
	literal  kind = '"'
	ellipsis kind = 'e'
	finish   kind = ';' // written, or implied by a line's end
)

// A lexer tells apart only the tokens that bound declarations and name things,
// which makes it several times as fast as go/scanner. It accepts any input.
type lexer struct {
	src        []byte
	kind       kind
	start, end int  // of the current token
	last       int  // the end of the token before it
	unclosed   bool // a block ran to the end of the input
}

func newLexer(src []byte) *lexer {
	l := &lexer{src: src, kind: finish, end: len(src) - len(bytes.TrimPrefix(src, []byte("\ufeff")))}
	l.next()
	return l
}

func (l *lexer) text() []byte { return l.src[l.start:l.end] }

func (l *lexer) is(keyword string) bool { return l.kind == word && string(l.text()) == keyword }

var inWord, endsRun = func() (inWord, endsRun [256]bool) {
	for c := range inWord {
		inWord[c] = c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	for _, c := range "{}\"'`/" {
		endsRun[c] = true
	}
	return inWord, endsRun
}()

func (l *lexer) next() {
	src, at := l.src, l.end
	l.last = at
	for at < len(src) {
		end := at + 1
		if c := src[at]; c == '/' {
			end = commentEnd(src, at)
			if end == at {
				break
			}
		} else if c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			break
		}
		if (src[at] == '\n' || src[at] == '/' && bytes.IndexByte(src[at:end], '\n') >= 0) && l.mayFinish() {
			l.kind, l.start = finish, l.end
			return
		}
		at = end
	}
	l.start = at
	l.kind, l.end = tokenAt(src, at)
}

// mayFinish reports whether a line's end after the current token finishes a declaration.
func (l *lexer) mayFinish() bool {
	switch l.kind {
	case word:
		return !token.IsKeyword(string(l.text()))
	case literal, ')', ']', '}':
		return true
	}
	return false
}

func tokenAt(src []byte, at int) (kind, int) {
	if at == len(src) {
		return eof, at
	}
	end := at + 1
	switch c := src[at]; {
	case '0' <= c && c <= '9':
		for end < len(src) && (inWord[src[end]] || src[end] == '.') {
			end++
		}
		return literal, end
	case inWord[c]:
		for end < len(src) && inWord[src[end]] {
			end++
		}
		return word, end
	case c == '"' || c == '\'' || c == '`':
		return literal, quoteEnd(src, at)
	case c == '.' && bytes.HasPrefix(src[at:], []byte("...")):
		return ellipsis, at + len("...")
	default:
		return c, end
	}
}

// commentEnd returns the end of the comment at a slash, or at itself if none starts there.
func commentEnd(src []byte, at int) int {
	rest := src[at:]
	n := 0
	switch {
	case bytes.HasPrefix(rest, []byte("//")):
		n = bytes.IndexByte(rest, '\n')
		if n < 0 {
			return len(src)
		}
	case bytes.HasPrefix(rest, []byte("/*")):
		n = bytes.Index(rest[2:], []byte("*/"))
		if n < 0 {
			return len(src)
		}
		n += len("/**/")
	}
	return at + n
}

func quoteEnd(src []byte, at int) int {
	quote := src[at]
	for at++; at < len(src); at++ {
		switch c := src[at]; {
		case c == quote || c == '\n' && quote != '`':
			return at + 1
		case c == '\\' && quote != '`':
			at++
		}
	}
	return len(src)
}

// skipBlock moves from an opening brace to its closing one.
func (l *lexer) skipBlock() {
	src, depth := l.src, 0
	for at := l.start; at < len(src); at++ {
		if !endsRun[src[at]] {
			continue
		}
		switch src[at] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				l.kind, l.start, l.end = '}', at, at+1
				return
			}
		case '/':
			at = max(at, commentEnd(src, at)-1)
		default:
			at = quoteEnd(src, at) - 1
		}
	}
	l.kind, l.start, l.end, l.unclosed = eof, len(src), len(src), true
}
