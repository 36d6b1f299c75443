package schema

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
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
	c.skipTo("function", "procedure")
	c.skip()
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

var ddlString = lazy.Regexp(`(?i)^\s*(alter|create|drop|rename)\s+(table|unique|index)\b`)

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
		pieces = append(pieces, r.Text[body.from:body.to])
		if ddlString().MatchString(r.Text[body.from:body.to]) {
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
