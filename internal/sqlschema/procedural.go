package sqlschema

import (
	"regexp"
	"slices"
	"strings"
)

// Migrations wrap DDL in procedural code to make it safe to repeat: a DO block, a procedure that is
// called once, or a prepared string. Conditions are not evaluated: every branch is applied, in order.

// maxNesting is how deep blocks, calls and strings are followed.
const maxNesting = 8

func (r *reader) run(body span) {
	if r.nesting < maxNesting {
		r.nesting++
		r.script(body.from, body.to)
		r.nesting--
	}
}

func content(t token) span {
	from, to := t.inner()
	return span{t.pos + from, t.pos + to}
}

func (r *reader) runBlock(c cursor) {
	for _, t := range c {
		if t.kind == literal {
			r.run(content(t))
		}
	}
}

// defineRoutine notes the body of a function or procedure, which does nothing until it is called.
func (r *reader) defineRoutine(c cursor) {
	for len(c) > 0 && !c.acceptAny("function", "procedure") {
		c.skip()
	}
	c.accept("if", "not", "exists")
	name := fold(c.qualified().name)
	for ; len(c) > 0; c.skip() {
		switch {
		case c.sees("as") && c.at(1).kind == literal:
			put(&r.routines, name, content(c[1]))
			return
		case c.sees("begin"):
			put(&r.routines, name, span{c[0].pos, c[len(c)-1].end()})
			return
		}
	}
}

func (r *reader) call(c cursor) {
	name := fold(c.qualified().name)
	if body, ok := r.routines[name]; ok {
		delete(r.routines, name)
		r.run(body)
	}
}

var ddlString = regexp.MustCompile(`(?i)^\s*(alter|create|drop|rename)\s+(table|unique|index)\b`)

// runStrings applies the DDL that stands whole in a statement's strings. It
// reports false for DDL that is put together at run time, and doubts what that may change.
func (r *reader) runStrings(c cursor) bool {
	var statements []span
	var pieces []string
	for _, t := range c {
		if t.kind != literal && t.kind != quoted {
			continue
		}
		body := content(t)
		pieces = append(pieces, r.src[body.from:body.to])
		if ddlString.MatchString(r.src[body.from:body.to]) {
			statements = append(statements, body)
		}
	}
	if len(statements) == 0 {
		return true
	}
	if c.holds("||") || c.holds("format", "(") || c.holds("concat", "(") {
		r.doubtAssembled(fragment(strings.Join(pieces, " ")))
		return false
	}
	for _, body := range statements {
		r.run(body)
	}
	return true
}

// doubtAssembled doubts the columns that the pieces of an ALTER TABLE may redefine.
func (r *reader) doubtAssembled(pieces cursor) {
	redefines := slices.ContainsFunc(pieces, func(t token) bool {
		return t.isAny("type", "modify", "change", "default", "identity", "unique", "rename")
	})
	if redefines || pieces.holds("drop", "column") {
		r.doubtNamed(pieces)
	}
}

// doubtNamed doubts the columns that some tokens name, in the tables that they name or else in all.
func (r *reader) doubtNamed(c cursor) {
	var tables []*Table
	for _, t := range c {
		tables = append(tables, r.schema.byName[fold(t.value())]...)
	}
	if len(tables) == 0 {
		tables = r.schema.tables
	}
	for _, t := range tables {
		t.doubt(c)
	}
}

func (t *Table) doubt(c cursor) {
	for _, column := range t.named(c) {
		column.Doubtful = true
	}
}

// named returns the columns that an expression or list mentions.
func (t *Table) named(c cursor) []*Column {
	var columns []*Column
	for _, mention := range c {
		if column := t.Column(mention.value()); column != nil && mention.kind != symbol {
			columns = append(columns, column)
		}
	}
	return columns
}
