package schema

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Script is SQL that is run in one go: a file, or a string that Go code executes.
type Script struct {
	File string // with forward slashes
	Text string
	// Spans say where the pieces of a Go string are written, in order of offset from 0. A file has none.
	Spans []Span
	// Assembled says that each ${name} in the text stands for a piece that is known only at run time.
	Assembled bool `json:",omitzero"`
	Role      Role `json:",omitzero"`
}

// A Span is a piece of a script that stands in one place, letter for letter.
type Span struct {
	Offset            int
	File, Declaration string
	Line, Column      int
}

// A Role is what a script's name and folder say of it.
type Role int

const (
	Migration  Role = iota
	Branch          // a migration in a folder that may turn out to be a schema of its own
	Snapshot        // the whole present schema
	Unnumbered      // a script whose place in the order is not known
	Stray           // an unnumbered one beside numbered migrations, whose tool does not run it
)

// A Mark is a place in a script's source. Lines and columns count from 1, columns in bytes.
type Mark struct {
	File                    string
	Line, Column, EndColumn int
	Name                    string // table.column, as they were called there
	Declaration             string // the top-level declaration, in Go
}

// Site returns the mark as the place of a finding.
func (m Mark) Site() source.Site {
	site := source.SiteIn(m.File, m.Line, m.Column, m.EndColumn)
	if m.Declaration != "" {
		site.Declaration = m.Declaration
	}
	return site
}

// locate returns the place of the text between two offsets, as far as it lies on one line and in one span.
func (r *reader) locate(from, to int) Mark {
	line, column := r.position(from)
	first, _, _ := strings.Cut(r.Text[from:to], "\n")
	width := len(strings.TrimRight(first, "\r"))
	if r.Spans == nil {
		return Mark{File: r.File, Line: line, Column: column, EndColumn: column + width}
	}
	next := sort.Search(len(r.Spans), func(i int) bool { return r.Spans[i].Offset > from })
	if next < len(r.Spans) {
		width = min(width, r.Spans[next].Offset-from)
	}
	span := r.Spans[next-1]
	if r.spanLines == nil {
		for _, s := range r.Spans {
			first, _ := r.position(s.Offset)
			r.spanLines = append(r.spanLines, first)
		}
	}
	if line == r.spanLines[next-1] {
		column = span.Column + from - span.Offset
	}
	line += span.Line - r.spanLines[next-1]
	return Mark{File: span.File, Line: line, Column: column, EndColumn: column + width, Declaration: span.Declaration}
}

// position counts from the offset that it was last given, since most lie close together.
func (r *reader) position(offset int) (line, column int) {
	if offset >= r.offset {
		between := r.Text[r.offset:offset]
		if n := strings.Count(between, "\n"); n > 0 {
			r.line, r.lineStart = r.line+n, r.offset+strings.LastIndexByte(between, '\n')+1
		}
	} else if offset < r.lineStart {
		r.line -= strings.Count(r.Text[offset:r.lineStart], "\n")
		r.lineStart = strings.LastIndexByte(r.Text[:offset], '\n') + 1
	}
	r.offset = offset
	return r.line + 1, offset - r.lineStart + 1
}

// mark returns the place of the tokens that name a column.
func (r *reader) mark(name sqltoken.Cursor, t *Table, column string) Mark {
	at := r.locate(name[0].Pos, name[len(name)-1].End())
	at.Name = t.Name + "." + column
	return at
}

// holdBack keeps what an unnumbered script drops from taking effect until the script defines
// something too, so that a reset.sql changes nothing. It reports whether it has taken the statement.
func (r *reader) holdBack(c sqltoken.Cursor) bool {
	if r.Role < Unnumbered || r.defines || r.Spans != nil {
		return false
	}
	removes := c.Sees("drop") || c.Sees("alter", "table") && c.Holds("drop") && !c.Holds("add") && !c.Holds("column") && !c.Holds("default")
	if removes {
		r.heldBack = append(r.heldBack, slices.Clone(c))
		return true
	}
	head := c[:min(len(c), 4)]
	r.defines = c.At(0).IsAny("create", "alter", "rename") && (head.Holds("table") || head.Holds("unique"))
	if r.defines {
		for _, held := range r.heldBack {
			r.dispatch(&statement{tokens: held})
		}
	}
	return false
}

// supersede makes way for a second definition of a table. No series of migrations
// creates a table twice unasked, so that tells what kind of script this is.
func (r *reader) supersede(old *Table, asked bool) {
	switch {
	case r.Assembled && isOpen(old.Name):
		r.schema.unbind(old) // the variable may hold another name by now
	case r.Role == Branch && !asked && !old.Partial && path.Dir(old.file) != path.Dir(r.File):
		r.schema.unbind(old) // the folders are separate schemas after all, and both tables stand
	case r.Role == Snapshot && old.file != r.File:
		for _, t := range r.schema.standing() {
			if t.file != r.File {
				r.schema.drop(t)
			}
		}
	default:
		r.schema.drop(old)
	}
}
