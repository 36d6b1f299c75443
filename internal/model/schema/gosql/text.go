package gosql

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

// A text is a string as the pieces that it is joined from. A number is its digits.
type text struct {
	pieces []piece
	step   step
}

// A piece stands letter for letter at one place, or is open: known only at run time.
type piece struct {
	text         string
	node         token.Pos // of the expression that gives it
	line, column int
	open         bool
	ddl          bool // its literal mentions DDL
}

func (t text) String() string {
	if len(t.pieces) == 1 {
		return t.pieces[0].text
	}
	var all strings.Builder
	for _, p := range t.pieces {
		all.WriteString(p.text)
	}
	return all.String()
}

func (t text) hasVerb() bool {
	return slices.ContainsFunc(t.pieces, func(p piece) bool { return strings.Contains(p.text, "%") && leftVerb().MatchString(p.text) })
}

// plain returns the string that v is, if all of it is known.
func plain(v value) (string, bool) {
	t, ok := v.(text)
	for _, p := range t.pieces {
		ok = ok && !p.open
	}
	return t.String(), ok
}

// textAt returns a string that is not spelt out where it stands, such as another package's constant.
func (w *walker) textAt(at ast.Node, s string) text {
	position := w.Scope.Position(at.Pos())
	flat := strings.NewReplacer("\n", " ", "\r", " ").Replace(s)
	return text{pieces: []piece{{text: flat, node: at.Pos(), line: position.Line, column: position.Column}}}
}

// orOpen returns v if it is a text, and otherwise a placeholder that is named for its expression.
func (w *walker) orOpen(v value, e ast.Expr) text {
	if t, ok := v.(text); ok {
		return t
	}
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 { // quote(table)
		e = call.Args[0]
	}
	t := w.textAt(e, "${"+strings.Join(names.Of(w.NameOf(e)), "_")+"}")
	t.pieces[0].open = true
	return t
}

// literal returns the text of a string literal. Each escape is a piece of its own, so that what follows keeps its column.
func (w *walker) literal(lit *ast.BasicLit) text {
	position := w.Scope.Position(lit.Pos())
	next := piece{node: lit.Pos(), line: position.Line, column: position.Column + 1, ddl: mentionsDDL(lit.Value)}
	rest := lit.Value[1:max(1, len(lit.Value)-1)]
	var t text
	for lit.Value[0] == '"' && strings.Contains(rest, `\`) {
		before := strings.IndexByte(rest, '\\')
		char, _, after, err := strconv.UnquoteChar(rest[before:], '"')
		if err != nil {
			break
		}
		next.text = rest[:before] + string(char)
		if char >= utf8.RuneSelf {
			next.text = rest[:before] + "?"
		}
		t.pieces = append(t.pieces, next)
		next.column, rest = next.column+len(rest)-len(after), after
	}
	next.text = rest
	t.pieces = append(t.pieces, next)
	return t
}

// maxPieces bounds a string, which a loop could double without end. A schema of 5,000 lines with an escape on each has a tenth of it.
const maxPieces = 50_000

func (w *walker) join(texts ...text) (joined text) {
	for _, t := range texts {
		if w.spend(len(t.pieces)/8) && len(joined.pieces)+len(t.pieces) <= maxPieces {
			joined.pieces = append(joined.pieces, t.pieces...)
		} else {
			w.stop()
		}
		if joined.step.path == "" {
			joined.step = t.step
		}
	}
	return joined
}

// split cuts a piece before the byte at an offset.
func (p piece) split(offset int) (head, tail piece) {
	head, tail = p, p
	head.text, tail.text = p.text[:offset], p.text[offset:]
	tail.column += offset
	if strings.Contains(head.text, "\n") {
		tail.line, tail.column = p.line+strings.Count(head.text, "\n"), offset-strings.LastIndexByte(head.text, '\n')
	}
	return head, tail
}

// replace puts what with returns in the place of each match within a piece.
func (w *walker) replace(t text, pattern *regexp.Regexp, with func(match piece) text) text {
	parts := []text{{step: t.step}}
	for _, p := range t.pieces {
		done := 0
		for _, span := range pattern.FindAllStringIndex(p.text, -1) {
			before, rest := p.split(span[0] - done)
			match, after := rest.split(span[1] - span[0])
			parts = append(parts, text{pieces: []piece{before}}, with(match))
			p, done = after, span[1]
		}
		parts = append(parts, text{pieces: []piece{p}})
	}
	return w.join(parts...)
}

var (
	verb = lazy.Regexp(`%(?:\[\d+\])?[-+#0-9.]*[a-zA-Z%]`)
	// leftVerb is one that code out of sight must fill in. Any other percent sign may be SQL's own.
	leftVerb = lazy.Regexp(`%(?:\[\d+\])?[svqd]`)
)

// format is fmt.Sprintf, for the verbs that a pattern matches.
func (w *walker) format(t text, verbs *regexp.Regexp, args []text) text {
	next := 0
	return w.replace(t, verbs, func(match piece) text {
		if index, _, ok := strings.Cut(match.text[1:], "]"); ok {
			n, _ := strconv.Atoi(index[1:])
			next = max(n-1, 0)
		}
		kind, mark := match.text[len(match.text)-1], match
		if kind == '%' {
			mark.text = "%"
			return text{pieces: []piece{mark}}
		}
		if next++; next > len(args) {
			mark.text, mark.open = "${}", true
			return text{pieces: []piece{mark}}
		}
		if kind != 'q' {
			return args[next-1]
		}
		mark.text = `"`
		return w.join(text{pieces: []piece{mark}}, args[next-1], text{pieces: []piece{mark}})
	})
}
