package schema

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// maxTokens is the most that a statement may have and still be read. A table of 1,600 columns has a fifth of it.
const maxTokens = 100_000

// A statement collects tokens up to a semicolon.
type statement struct {
	tokens cursor // of data, only the first
	last   token
	depth  int  // open brackets
	broken bool // too long, or holds a token that never ends

	data    bool
	named   bool // it is known what a CREATE creates
	routine bool // a function, procedure, trigger or event, whose body has semicolons of its own
	blocks  int  // open BEGIN and CASE blocks in that body
}

func (st *statement) add(t token) {
	switch {
	case len(st.tokens) == 0:
		st.tokens = append(st.tokens, t)
		st.data, st.named = t.isAny("insert", "replace", "values"), !t.is("create")
	case len(st.tokens) == maxTokens:
		st.broken = st.broken || st.tokens[0].isAny("create", "alter")
	case !st.data:
		st.tokens = append(st.tokens, t)
	}
	if !st.named {
		st.routine = t.isAny("function", "procedure", "trigger", "event")
		st.named = st.routine || t.isAny("table", "index", "view", "type", "domain", "sequence", "schema", "on", "as", "(")
	}
	if st.routine && st.depth == 0 && !st.last.isAny(".", "of") {
		st.trackBlocks(t)
	}
	st.broken = st.broken || t.kind == unclosed
	st.depth += t.nesting()
	st.last = t
}

func (st *statement) trackBlocks(t token) {
	switch afterEnd := st.last.is("end"); {
	case t.is("end"):
		st.blocks--
	case t.is("begin"), t.is("case") && !afterEnd, afterEnd && t.isAny("if", "loop", "while", "repeat"):
		st.blocks++
	}
}

var definitionStart = lazy.Regexp(`(?i)^(create\s+(table|unique\s+index)|alter\s+table)\s`)

// interruptedBy reports whether t starts a new statement although no semicolon came: after a
// word of procedural code, or at the start of a line where the statement before lacks its end.
func (st *statement) interruptedBy(t token, src string, procedural bool) bool {
	if t.kind != word || len(st.tokens) == 0 || st.routine {
		return false
	}
	if procedural && st.last.isAny("begin", "then", "else", "loop", "do") && st.depth == 0 {
		return t.isAny("create", "alter", "drop", "rename", "execute", "prepare", "perform", "call", "set")
	}
	return t.first && t.isAny("create", "alter") && definitionStart().MatchString(src[t.pos:])
}

// templateCall matches the actions of a Go template that stand for no name: tern's {{ template "copy.sql" . }}, and comments.
var templateCall = lazy.Regexp(`^\{\{-?\s*(template\s|/\*)`)

// script applies the statements between two offsets of the file.
func (r *reader) script(from, to int) {
	s := &scanner{src: r.Text[:to], off: from, dialect: r.schema.Dialect.spelling(), midLine: r.nesting > 0}
	var st statement
	notes := openNotes{reader: r}
	finish := func() {
		notes.endStatement(st.last)
		if len(st.tokens) > 0 && !r.down {
			r.statement(&st)
		}
		if st.tokens.sees("copy") && st.tokens.holds("from", "stdin") {
			s.skipRows()
		}
		st = statement{tokens: st.tokens[:0]}
	}
	for {
		switch t := s.next(); {
		case t.kind == endOfText:
			finish()
			return
		case t.kind == comment:
			if down, ok := section(t.text, r.down); ok && r.nesting == 0 {
				finish()
				r.down = down
			}
			notes.comment(t, &st)
		case t.kind == delimiter, t.is(";") && st.blocks <= 0:
			finish()
		case t.is(`\`): // a command of psql or mysql
			finish()
			s.restOfLine()
		case t.kind == quoted && strings.HasPrefix(t.text, "{{") && (len(st.tokens) == 0 || t.first && templateCall().MatchString(t.text)):
		case len(st.tokens) == 0 && t.is("delimiter"):
			s.delimiter = strings.TrimSpace(s.restOfLine())
			if s.delimiter == ";" {
				s.delimiter = ""
			}
		default:
			if st.interruptedBy(t, s.src, r.nesting > 0) {
				finish()
			}
			notes.code(t, &st)
			st.add(t)
			if st.data && (t.is(",") || t == st.tokens[0]) && r.nesting == 0 && s.delimiter == "" && len(notes.stack) == 0 {
				s.skipValues()
			}
		}
	}
}

// sectionMarker matches the comments by which goose, sql-migrate, dbmate, Atlas, tern, bun, go-pg, Liquibase, MyBatis and sqlc divide a file.
// A query of sqlc is run by the program, so like a down section it is no part of the schema.
var sectionMarker = lazy.Regexp(`(?i)^(?:--|/\*)\s*(?:` +
	`(?P<up>\+(?:goose|migrate)\s+up\b|migrate:up\b|migration\.sql --)|` +
	`(?P<down>\+(?:goose|migrate)\s+down\b|migrate:down\b|//\s*@undo\b|` +
	`down\.sql --|-- create above / drop below ----|name:\s*\w+\s+:(?:one|many|exec|batch|copyfrom))|` +
	`\+(?:goose|migrate)\s+statement(?:begin|end)\b|(?:bun|gopg):split\b|changeset\s+(?:"[^"]*"|\S+):\S)`)

// section reports whether a comment ends any statement before it, and whether those after it are to be left out.
func section(comment string, wasDown bool) (down, ok bool) {
	match := sectionMarker().FindStringSubmatch(comment)
	if match == nil {
		return wasDown, false
	}
	return match[2] != "" || wasDown && match[1] == "", true
}
