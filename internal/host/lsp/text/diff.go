package text

import (
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

// A Diff is the edits, in order, that lead from one text to another.
type Diff []udiff.Edit

// hunks returns the runs of lines that differ.
func hunks(before, after string) (all Diff) {
	for _, edit := range udiff.Lines(before, after) {
		if last := len(all) - 1; last >= 0 && all[last].End == edit.Start {
			all[last].End, all[last].New = edit.End, all[last].New+edit.New
		} else {
			all = append(all, edit)
		}
	}
	return all
}

// DiffTo compares lines first, so that one which was only moved up or down is never taken apart.
func (t *Text) DiffTo(later *Text) (diff Diff) {
	if t.content == later.content {
		return nil
	}
	for _, hunk := range hunks(t.content, later.content) {
		old := t.content[hunk.Start:hunk.End]
		if !utf8.ValidString(old) || !utf8.ValidString(hunk.New) { // the library would count such bytes wrong
			diff = append(diff, hunk)
			continue
		}
		for _, edit := range udiff.Strings(old, hunk.New) {
			diff = append(diff, udiff.Edit{Start: hunk.Start + edit.Start, End: hunk.Start + edit.End, New: edit.New})
		}
	}
	return diff
}

// Follow returns where a span has gone, and whether its content is still the same.
func (d Diff) Follow(span Span) (_ Span, intact bool) {
	moved := 0
	for _, edit := range d {
		switch {
		case edit.End <= span.Start:
			moved += len(edit.New) - (edit.End - edit.Start)
		case edit.Start < span.End || edit.Start < span.Start:
			start := min(span.Start, edit.Start) + moved
			return Span{start, start}, false
		}
	}
	return Span{span.Start + moved, span.End + moved}, true
}

// EditsTo returns the edits that make an editor's text into another. Each keeps the start and the end that its lines have in common,
// so that the cursor and marks stay where they are.
func (t *Text) EditsTo(later *Text) (edits []protocol.TextEdit) {
	// A position cannot lie inside a character, nor between CR and LF.
	splits := func(s string, at int) bool {
		return at < len(s) && (!utf8.RuneStart(s[at]) || s[at] == '\n' && strings.HasSuffix(s[:at], "\r"))
	}
	for _, hunk := range hunks(t.content, later.content) {
		old, head, tail := t.content[hunk.Start:hunk.End], 0, 0
		for head < min(len(old), len(hunk.New)) && old[head] == hunk.New[head] {
			head++
		}
		for splits(old, head) && head > 0 || splits(hunk.New, head) && head > 0 {
			head--
		}
		for tail < min(len(old), len(hunk.New))-head && old[len(old)-1-tail] == hunk.New[len(hunk.New)-1-tail] {
			tail++
		}
		for splits(old, len(old)-tail) || splits(hunk.New, len(hunk.New)-tail) {
			tail--
		}
		edits = append(edits, protocol.TextEdit{
			Range: t.Range(Span{hunk.Start + head, hunk.End - tail}), NewText: hunk.New[head : len(hunk.New)-tail],
		})
	}
	return edits
}
