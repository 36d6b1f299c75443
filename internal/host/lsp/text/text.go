// Package text relates the three ways to name a place in a file: by offset, by idlint's line and column, and by the protocol's
// position. It also follows a place through edits, and finds a text that parses for one that is half typed.
package text

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

// A Text is the content of a file at one time. It is safe for concurrent use.
type Text struct {
	content string
	// Both are the offsets at which lines start. The protocol ends a line at any CR, idlint only in a file without LF.
	rows, lines func() []int
}

// A Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Meets reports whether two spans overlap or touch.
func (s Span) Meets(other Span) bool { return s.Start <= other.End && other.Start <= s.End }

// New returns the text with a content.
func New(content string) *Text {
	t := &Text{content: content, rows: sync.OnceValue(func() []int { return lineStarts(content, true) })}
	t.lines = sync.OnceValue(func() []int {
		if !strings.Contains(content, "\r") || !strings.Contains(content, "\n") {
			return t.rows()
		}
		return lineStarts(content, false)
	})
	return t
}

func lineStarts(content string, atCR bool) []int {
	starts := make([]int, 1, strings.Count(content, "\n")+1)
	for i := range len(content) {
		if c := content[i]; c == '\n' || c == '\r' && atCR && !strings.HasPrefix(content[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func (t *Text) String() string { return t.content }

// within returns the span of a line, by its index among starts, without its line end. Past the last line it is the text's end.
func (t *Text) within(starts []int, index int) Span {
	if index >= len(starts) {
		return Span{len(t.content), len(t.content)}
	}
	line := Span{starts[max(index, 0)], len(t.content)}
	if next := max(index, 0) + 1; next < len(starts) {
		line.End = line.Start + len(strings.TrimSuffix(strings.TrimSuffix(t.content[line.Start:starts[next]], "\n"), "\r"))
	}
	return line
}

// Line returns the span of a line, which counts from 1, without its line end.
func (t *Text) Line(number int) Span { return t.within(t.lines(), number-1) }

// LineOf returns the number of the line that holds an offset.
func (t *Text) LineOf(offset int) int {
	number, _ := slices.BinarySearch(t.lines(), offset+1)
	return number
}

// Cut returns the content of a span.
func (t *Text) Cut(span Span) string { return t.content[span.Start:span.End] }

// At returns the offset of a line and a column in bytes, which count from 1. A column past the line stands for its end.
func (t *Text) At(line, column int) int {
	span := t.Line(line)
	return min(span.Start+max(column, 1)-1, span.End)
}

// LineEnd returns what ends the first line, or else LF.
func (t *Text) LineEnd() string {
	if lines := t.lines(); len(lines) > 1 {
		return t.content[t.Line(1).End:lines[1]]
	}
	return "\n"
}

// Offset returns that of a position. A character past the line stands for its end.
func (t *Text) Offset(pos protocol.Position) int {
	row, units := t.within(t.rows(), pos.Line), 0
	for i, r := range t.Cut(row) {
		units += utf16.RuneLen(r)
		if units > pos.Character {
			return row.Start + i
		}
	}
	return row.End
}

// Position returns that of an offset, or of the character that holds it.
func (t *Text) Position(offset int) protocol.Position {
	index, atStart := slices.BinarySearch(t.rows(), offset)
	if !atStart {
		index--
	}
	pos, row := protocol.Position{Line: index}, t.within(t.rows(), index)
	for at := row.Start; at < row.End; {
		r, size := utf8.DecodeRuneInString(t.content[at:])
		at += size
		if at > offset {
			break
		}
		pos.Character += utf16.RuneLen(r)
	}
	return pos
}

// Range returns that of a span.
func (t *Text) Range(span Span) protocol.Range {
	return protocol.Range{Start: t.Position(span.Start), End: t.Position(span.End)}
}

// Span returns that of a range.
func (t *Text) Span(r protocol.Range) Span {
	start := t.Offset(r.Start)
	return Span{start, max(start, t.Offset(r.End))}
}

// Replace returns the text with another content in a span.
func (t *Text) Replace(span Span, content string) *Text {
	return New(t.content[:span.Start] + content + t.content[span.End:])
}
