package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// MaxFileSize is the size in bytes of the largest file that is read. A file is held in memory while it is applied.
const MaxFileSize = 1 << 30

// A Report is what a file holds beside its effect on the schema.
type Report struct {
	Notes      []Note
	Understood int // CREATE TABLE and ALTER TABLE statements that were followed
	Skipped    []Skipped
	Foreign    int // table statements for some other kind of database
}

// A reader applies one script.
type reader struct {
	Script
	schema *Schema
	report Report

	down      bool   // in a section that does not count
	foreign   bool   // the file is for some other kind of database
	namespace string // set by USE or the search path
	// nesting counts the blocks and strings around the statement. Inside any, it may stand
	// under a condition, so it is taken to do nothing where it would fail.
	nesting  int
	routines map[string]span // the bodies of those defined here and not yet called
	noted    map[int]bool

	defines  bool // a statement so far has defined a table or key
	heldBack []sqltoken.Cursor

	offset, line, lineStart int   // the last position asked for, with its line counted from 0
	spanLines               []int // the line of the text on which each span starts
}

type span struct{ from, to int }

// Apply runs the statements of a script.
func (s *Schema) Apply(script Script) Report {
	if !strings.Contains(script.Text, "\n") {
		script.Text = strings.ReplaceAll(script.Text, "\r", "\n")
	}
	r := &reader{Script: script, schema: s, foreign: inClickHouseFolder(script.File), noted: map[int]bool{}}
	r.script(0, len(r.Text))
	if r.Spans == nil { // Go's strings share a session
		for _, t := range s.temporaries {
			s.drop(t)
		}
		s.temporaries = nil
	}
	return r.report
}

// tableName reads the name of a table, in the namespace that is in use unless it gives one.
func (r *reader) tableName(c *sqltoken.Cursor) qualified {
	q := readQualified(c)
	if q.namespace == "" && r.namespace != "" && r.schema.exactly(qualified{temporary, q.name}) == nil &&
		(r.schema.table(q) == nil || r.schema.table(qualified{r.namespace, q.name}) != nil) {
		q.namespace = r.namespace
	}
	return q
}

// inert holds the first words of the statements that change no table's definition.
var inert = wordSet(`abort analyse analyze attach begin checkpoint close cluster comment commit copy deallocate declare delete
	desc describe detach discard end explain fetch flush go grant insert install listen load lock merge notify optimize reassign
	refresh reindex release repair replace reset revoke rollback savepoint security show start table truncate unlock update
	vacuum values with (`)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

func (r *reader) statement(st *statement) {
	whole := !st.broken && (st.depth == 0 || !st.tokens[0].IsAny("create", "alter")) && st.blocks <= 0
	apply := r.dispatch
	if r.Assembled && slices.ContainsFunc(st.tokens, isOpenName) {
		apply = r.assembled
	}
	if whole && (r.holdBack(st.tokens) || apply(st)) {
		return
	}
	r.report.Skipped = append(r.report.Skipped, r.skipped(st.tokens))
	if !whole && st.tokens.Sees("alter", "table") {
		r.doubtNamed(st.tokens)
	}
}

// dispatch applies a statement and reports whether it was understood.
func (r *reader) dispatch(st *statement) bool {
	c := st.tokens
	switch {
	case st.routine:
		r.defineRoutine(c)
	case c.Accept("create"):
		return r.create(c)
	case c.Accept("alter"):
		return r.alter(c)
	case c.Accept("drop"):
		r.drop(c)
	case c.Accept("rename"):
		r.renameTables(c)
	case c.Accept("do"):
		r.runBlock(c)
	case c.Sees("select") && r.nesting == 0 && c.Holds("into"):
		r.selectInto(c)
	case c.AcceptAny("call", "select", "perform"):
		r.call(c)
	case c.Accept("use"):
		r.namespace = fold(c.Name())
	case c.Accept("set", "search_path"), c.Accept("set", "local", "search_path"):
		c.AcceptAny("to", "=")
		r.namespace = fold(c.Name())
		if r.namespace == "default" || strings.ContainsAny(r.namespace, "$,") {
			r.namespace = ""
		}
	case c.Accept("pragma"):
		r.schema.reveal(SQLite)
	case c.At(0).IsAny("set", "prepare", "execute"), r.nesting > 0 && c.Holds(":="):
		return r.runStrings(c)
	default:
		return r.nesting > 0 || inert[fold(c[0].Text)]
	}
	return true
}
