package schema

import (
	"strings"
	"unicode"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Note is a comment that is addressed to idlint.
type Note struct {
	Mark
	Text string // without the comment's delimiters
	// LastLine ends what the comment is about: its own line if it follows code,
	// and otherwise the statement, column or clause below it.
	LastLine int
}

const notePrefix = "idlint:"

// openNotes are the notes of a script whose subject has not ended yet, innermost last.
type openNotes struct {
	reader *reader
	stack  []openNote
}

type openNote struct {
	index, pos int
	depth      int // brackets around it; wholeStatement if it stands above one
}

const wholeStatement = -1 << 30

func (o *openNotes) comment(t sqltoken.Token, st *statement) {
	r := o.reader
	text := strings.TrimLeftFunc(t.Text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-#/*", r) })
	if len(text) < len(notePrefix) || !strings.EqualFold(text[:len(notePrefix)], notePrefix) || r.noted[t.Pos] {
		return
	}
	r.noted[t.Pos] = true // the body of a procedure is scanned again when it is called
	at := r.locate(t.Pos, t.End())
	r.report.Notes = append(r.report.Notes, Note{at, strings.Clone(strings.TrimSuffix(text, "*/")), at.Line})
	if t.First {
		note := openNote{len(r.report.Notes) - 1, t.Pos, st.depth}
		if len(st.tokens) == 0 {
			note.depth = wholeStatement
		}
		o.stack = append(o.stack, note)
	}
}

// code ends the notes above the list item that t ends.
func (o *openNotes) code(t sqltoken.Token, st *statement) {
	if len(o.stack) == 0 || !t.IsAny(",", ")") {
		return
	}
	for len(o.stack) > 0 {
		top := o.stack[len(o.stack)-1]
		if top.depth < st.depth || top.pos > st.last.Pos && t.Is(",") {
			return
		}
		o.close(top, st.last)
		o.stack = o.stack[:len(o.stack)-1]
	}
}

// endStatement ends the notes that stand before the statement's last token. Later ones are about the next.
func (o *openNotes) endStatement(last sqltoken.Token) {
	if last.Kind == sqltoken.EndOfText {
		return
	}
	var later []openNote
	for _, note := range o.stack {
		if note.pos < last.Pos {
			o.close(note, last)
		} else {
			later = append(later, openNote{note.index, note.pos, wholeStatement})
		}
	}
	o.stack = later
}

func (o *openNotes) close(note openNote, last sqltoken.Token) {
	n, end := &o.reader.report.Notes[note.index], max(last.End()-1, note.pos)
	if at := o.reader.locate(end, end); at.File == n.File {
		n.LastLine = max(n.Line, at.Line)
	}
}
