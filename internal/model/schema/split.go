package schema

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// maxTokens is the most that a statement may have and still be read. A table of 1,600 columns has a fifth of it.
const maxTokens = 100_000

// A statement collects tokens up to a semicolon.
type statement struct {
	tokens sqltoken.Cursor // of data, only the first
	last   sqltoken.Token
	depth  int  // open brackets
	broken bool // too long, or holds a token that never ends

	data    bool
	named   bool // it is known what a CREATE creates
	routine bool // a function, procedure, trigger or event, whose body has semicolons of its own
	blocks  int  // open BEGIN and CASE blocks in that body
}

func (st *statement) add(t sqltoken.Token) {
	switch {
	case len(st.tokens) == 0:
		st.tokens = append(st.tokens, t)
		st.data, st.named = t.IsAny("insert", "replace", "values"), !t.Is("create")
	case len(st.tokens) == maxTokens:
		st.broken = st.broken || st.tokens[0].IsAny("create", "alter")
	case !st.data:
		st.tokens = append(st.tokens, t)
	}
	if !st.named {
		st.routine = t.IsAny("function", "procedure", "trigger", "event")
		st.named = st.routine || t.IsAny("table", "index", "view", "type", "domain", "sequence", "schema", "on", "as", "(")
	}
	if st.routine && st.depth == 0 && !st.last.IsAny(".", "of") {
		st.trackBlocks(t)
	}
	st.broken = st.broken || t.Kind == sqltoken.Unclosed
	st.depth += t.Nesting()
	st.last = t
}

func (st *statement) trackBlocks(t sqltoken.Token) {
	switch afterEnd := st.last.Is("end"); {
	case t.Is("end"):
		st.blocks--
	case t.Is("begin"), t.Is("case") && !afterEnd, afterEnd && t.IsAny("if", "loop", "while", "repeat"):
		st.blocks++
	}
}

var definitionStart = lazy.Regexp(`(?i)^(create\s+(table|unique\s+index)|alter\s+table)\s`)

// interruptedBy reports whether t starts a new statement although no semicolon came: after a
// word of procedural code, or at the start of a line where the statement before lacks its end.
func (st *statement) interruptedBy(t sqltoken.Token, src string, procedural bool) bool {
	if t.Kind != sqltoken.Word || len(st.tokens) == 0 || st.routine {
		return false
	}
	if procedural && st.last.IsAny("begin", "then", "else", "loop", "do") && st.depth == 0 {
		return t.IsAny("create", "alter", "drop", "rename", "execute", "prepare", "perform", "call", "set")
	}
	return t.First && t.IsAny("create", "alter") && definitionStart().MatchString(src[t.Pos:])
}

// templateCall matches the actions of a Go template that stand for no name: tern's {{ template "copy.sql" . }}, and comments.
var templateCall = lazy.Regexp(`^\{\{-?\s*(template\s|/\*)`)

// script applies the statements between two offsets of the file.
func (r *reader) script(from, to int) {
	s := &sqltoken.Scanner{Src: r.Text[:to], Off: from, Dialect: r.schema.Dialect.spelling(), MidLine: r.nesting > 0}
	var st statement
	notes := openNotes{reader: r}
	finish := func() {
		notes.endStatement(st.last)
		if len(st.tokens) > 0 && !r.down {
			r.statement(&st)
		}
		if st.tokens.Sees("copy") && st.tokens.Holds("from", "stdin") {
			s.SkipRows()
		}
		st = statement{tokens: st.tokens[:0]}
	}
	for {
		switch t := s.Next(); {
		case t.Kind == sqltoken.EndOfText:
			finish()
			return
		case t.Kind == sqltoken.Comment:
			if down, ok := section(t.Text, r.down); ok && r.nesting == 0 {
				finish()
				r.down = down
			}
			notes.comment(t, &st)
		case t.Kind == sqltoken.Delimiter, t.Is(";") && st.blocks <= 0:
			finish()
		case t.Is(`\`): // a command of psql or mysql
			finish()
			s.RestOfLine()
		case t.Kind == sqltoken.Quoted && strings.HasPrefix(t.Text, "{{") && (len(st.tokens) == 0 || t.First && templateCall().MatchString(t.Text)):
		case len(st.tokens) == 0 && t.Is("delimiter"):
			s.Delimiter = strings.TrimSpace(s.RestOfLine())
			if s.Delimiter == ";" {
				s.Delimiter = ""
			}
		default:
			if st.interruptedBy(t, s.Src, r.nesting > 0) {
				finish()
			}
			notes.code(t, &st)
			st.add(t)
			if st.data && (t.Is(",") || t == st.tokens[0]) && r.nesting == 0 && s.Delimiter == "" && len(notes.stack) == 0 {
				s.SkipValues()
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
