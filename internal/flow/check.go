package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A value is checked at a use if it cannot get there while it is malformed. So a second search looks for
// the definitions that still reach the use once the branches that a malformed value never takes are barred:
//
//	id := r.Header.Get(name) // reaches the log only through the branch where valid is true
//	if !valid(id) {
//		id = fresh()
//	}
//	log.Print(id)
//
// A check whose verdict is not understood, or on which nothing branches, bars the way where it stands.

// A check is a place where a value is validated.
type check struct {
	fn       *Function
	node     ast.Node // after which it has happened
	operand  ast.Expr
	failure  Truth
	subjects []subject // of the operand, once asked for
}

// A subject is what a check is about: a variable, or a read that gives the same value each time, by its [Model] key.
type subject struct {
	variable *types.Var
	read     string
}

// NoteCheck records that a call validates an operand. If that is malformed, the call's last result is failure.
func (t *Tracer) NoteCheck(c *Call, operand ast.Expr, failure Truth) {
	var node ast.Node = c.Expr
	// A loop that checks each byte has checked the text, even if it never runs: for i := range len(s) { check(s[i]) }
	if index, ok := ast.Unparen(operand).(*ast.IndexExpr); ok && syntax.IsText(t.Info.TypeOf(index.X)) {
		switch loop := syntax.InnermostLoop(c.Cur).(type) {
		case *ast.RangeStmt:
			node, failure = loop.X, Either
		case *ast.ForStmt:
			if loop.Cond != nil {
				node, failure = loop.Cond, Either
			}
		}
	}
	c.Caller.noteCheck(node, operand, failure)
}

func (fn *Function) noteCheck(node ast.Node, operand ast.Expr, failure Truth) {
	if top := fn.TopLevel(); top != nil {
		top.checks = append(top.checks, &check{fn: fn.Innermost(node.Pos()), node: node, operand: operand, failure: failure})
	}
}

// subjectsOf returns what e is, or is only a copy, a piece or a tidied form of, a few assignments deep:
// id, for []byte(id), id[4:] and strings.TrimPrefix(id, "req_").
func (t *Tracer) subjectsOf(e ast.Expr, steps int) []subject {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v := t.VariableOf(e); t.locals[v] != nil {
			return append(t.copiedTo(v, e.Pos(), steps), subject{variable: v})
		}
	case *ast.SliceExpr:
		return t.subjectsOf(e.X, steps)
	case *ast.IndexExpr:
		if syntax.IsMap(t.Info.TypeOf(e.X)) {
			return []subject{{read: t.model.ReadKey(e)}}
		}
		return t.subjectsOf(e.X, steps)
	case *ast.CallExpr:
		subjects := []subject{{read: t.model.ReadKey(e)}}
		variable := slices.DeleteFunc(slices.Clone(e.Args), func(arg ast.Expr) bool { return t.Info.Types[arg].Value != nil })
		if len(variable) == 1 && syntax.IsText(t.Info.TypeOf(variable[0])) && syntax.IsText(t.Info.TypeOf(e)) {
			subjects = append(subjects, t.subjectsOf(variable[0], steps)...)
		}
		return subjects
	}
	return nil
}

// copiedTo returns the subjects that a variable holds at pos, and that cannot have changed since.
func (t *Tracer) copiedTo(v *types.Var, pos token.Pos, steps int) []subject {
	var subjects []subject
	if assigned := t.Reaching(v, pos); steps > 0 && len(assigned) <= value.FewShapes {
		for _, a := range assigned {
			subjects = append(subjects, t.subjectsOf(a.Expr, steps-1)...)
		}
	}
	return slices.DeleteFunc(subjects, func(s subject) bool { return s.variable != nil && len(t.locals[s.variable].defs) > 1 })
}

const copySteps = 3

// afterChecks returns v, the value of a local at pos, with what cannot get there unchecked marked as validated.
func (t *Tracer) afterChecks(v value.Value, l *local, own subject, pos token.Pos) value.Value {
	if len(l.fn.TopLevel().checks) == 0 || !t.model.NeedsCheck(v) {
		return v
	}
	if !l.examined {
		subjects := []subject{own}
		if own.variable != nil && len(l.defs) == 1 {
			subjects = append(subjects, t.copiedTo(own.variable, pos, copySteps)...)
		}
		l.unchecked, l.examined = t.pastNoCheck(l, subjects), true
	}
	if l.unchecked == nil {
		return v
	}
	d := l.unchecked.reaching(l.fn.Innermost(pos), pos)
	switch {
	case d == nil:
		return t.model.Validated(v)
	case own.variable == nil:
		return v
	}
	unchecked := t.valueOf(d)
	checked := v.Filter(func(s value.Shape) bool { return !unchecked.Contains(s) })
	if len(checked) == 0 {
		return v
	}
	return value.Union(unchecked, t.model.Validated(checked))
}

// afterRead is afterChecks for a call or a map's entry, which is like a variable that its function is given.
func (t *Tracer) afterRead(v value.Value, e ast.Expr) value.Value {
	if !t.model.NeedsCheck(v) {
		return v
	}
	fn := holding(t.topLevel, e.Pos())
	if fn == nil || len(fn.checks) == 0 {
		return v
	}
	key := t.model.ReadKey(e)
	if fn.reads[key] == nil {
		if fn.reads == nil {
			fn.reads = map[string]*local{}
		}
		fn.reads[key] = &local{fn: fn, defs: []*def{{at: fn.body().Pos(), fn: fn}}}
	}
	return t.afterChecks(v, fn.reads[key], subject{read: key}, e.Pos())
}

// pastNoCheck returns the search for a local that stops at the checks of any of the subjects, or nil if there is none.
func (t *Tracer) pastNoCheck(l *local, subjects []subject) *search {
	m := malformed{Tracer: t, subjects: subjects, checks: map[ast.Node]*check{}, tested: map[*check]bool{}}
	var checks []*check
	for _, c := range l.fn.TopLevel().checks {
		if c.subjects == nil {
			c.subjects = append([]subject{}, t.subjectsOf(c.operand, copySteps)...)
		}
		if m.concerns(c.subjects) {
			checks, m.checks[c.node] = append(checks, c), c
		}
	}
	if len(checks) == 0 {
		return nil
	}
	s, visited := t.newSearch(l), map[*Function]bool{}
	s.barred = map[edge]bool{}
	for _, c := range checks {
		if !visited[c.fn] {
			visited[c.fn] = true
			m.bar(t.graphOf(c.fn), s.barred)
		}
		if !m.tested[c] {
			s.place(&def{kind: bars, at: c.node.End(), fn: c.fn})
		}
	}
	return s
}
