package schema

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema/sqltoken"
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

func content(t sqltoken.Token) span {
	from, to := t.Inner()
	return span{t.Pos + from, t.Pos + to}
}

func (r *reader) runBlock(c sqltoken.Cursor) {
	for _, t := range c {
		if t.Kind == sqltoken.Literal {
			r.run(content(t))
		}
	}
}

// defineRoutine notes the body of a function or procedure, which does nothing until it is called.
func (r *reader) defineRoutine(c sqltoken.Cursor) {
	c.SkipTo("function", "procedure")
	c.Skip()
	c.Accept("if", "not", "exists")
	name := fold(readQualified(&c).name)
	for ; len(c) > 0; c.Skip() {
		switch {
		case c.Sees("as") && c.At(1).Kind == sqltoken.Literal:
			put(&r.routines, name, content(c[1]))
			return
		case c.Sees("begin"):
			put(&r.routines, name, span{c[0].Pos, c[len(c)-1].End()})
			return
		}
	}
}

func (r *reader) call(c sqltoken.Cursor) {
	name := fold(readQualified(&c).name)
	if body, ok := r.routines[name]; ok {
		delete(r.routines, name)
		r.run(body)
	}
}

var ddlString = lazy.Regexp(`(?i)^\s*(alter|create|drop|rename)\s+(table|unique|index)\b`)

// runStrings applies the DDL that stands whole in a statement's strings. It
// reports false for DDL that is put together at run time, and doubts what that may change.
func (r *reader) runStrings(c sqltoken.Cursor) bool {
	var statements []span
	var pieces []string
	for _, t := range c {
		if t.Kind != sqltoken.Literal && t.Kind != sqltoken.Quoted {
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
	if c.Holds("||") || c.Holds("format", "(") || c.Holds("concat", "(") {
		r.doubtAssembled(sqltoken.Fragment(strings.Join(pieces, " ")))
		return false
	}
	for _, body := range statements {
		r.run(body)
	}
	return true
}
