package schema

import (
	"strings"
	"unicode"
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

func (o *openNotes) comment(t token, st *statement) {
	r := o.reader
	text := strings.TrimLeftFunc(t.text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-#/*", r) })
	if len(text) < len(notePrefix) || !strings.EqualFold(text[:len(notePrefix)], notePrefix) || r.noted[t.pos] {
		return
	}
	r.noted[t.pos] = true // the body of a procedure is scanned again when it is called
	at := r.locate(t.pos, t.end())
	r.report.Notes = append(r.report.Notes, Note{at, strings.Clone(strings.TrimSuffix(text, "*/")), at.Line})
	if t.first {
		note := openNote{len(r.report.Notes) - 1, t.pos, st.depth}
		if len(st.tokens) == 0 {
			note.depth = wholeStatement
		}
		o.stack = append(o.stack, note)
	}
}

// code ends the notes above the list item that t ends.
func (o *openNotes) code(t token, st *statement) {
	if len(o.stack) == 0 || !t.isAny(",", ")") {
		return
	}
	for len(o.stack) > 0 {
		top := o.stack[len(o.stack)-1]
		if top.depth < st.depth || top.pos > st.last.pos && t.is(",") {
			return
		}
		o.close(top, st.last)
		o.stack = o.stack[:len(o.stack)-1]
	}
}

// endStatement ends the notes that stand before the statement's last token. Later ones are about the next.
func (o *openNotes) endStatement(last token) {
	if last.kind == endOfText {
		return
	}
	var later []openNote
	for _, note := range o.stack {
		if note.pos < last.pos {
			o.close(note, last)
		} else {
			later = append(later, openNote{note.index, note.pos, wholeStatement})
		}
	}
	o.stack = later
}

func (o *openNotes) close(note openNote, last token) {
	n, end := &o.reader.report.Notes[note.index], max(last.end()-1, note.pos)
	if at := o.reader.locate(end, end); at.File == n.File {
		n.LastLine = max(n.Line, at.Line)
	}
}
