package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A local is a variable of a function, or a parameter.
type local struct {
	fn        *Function // that declares it
	isResult  bool
	defs      []*def // in source order
	unordered []*def // those of them that a closure or a pointer makes

	shapesRead int // by all its uses so far
	all        *search
	unchecked  *search // along the paths that pass no check; nil if there is no check of it
	examined   bool    // for checks
}

// A def is a definition of a local: one assignment to it, or a merge of several.
type def struct {
	kind    defKind
	at      token.Pos // where it takes effect
	fn      *Function
	cur     *syntax.Cursor
	expr    ast.Expr // what it assigns, if that is one expression's only or first result
	merged  []*def
	compute func() value.Value // nil for a plain merge
	cell    Cell
}

type defKind uint8

const (
	replaces defKind = iota // s = t
	zeroes                  // var s string
	extends                 // s += t, b.WriteString(t), s = append(s, t)
	escapes                 // f(&s)
	merges
	bars // is no definition, but a check that a search does not pass
)

func (w *walker) define(v *types.Var, d *def) {
	l := w.locals[v]
	if l == nil {
		l = &local{fn: w.current, isResult: v.Kind() == types.ResultVar}
		for l.fn.Outer != nil && !syntax.Contains(l.fn.Syntax, v.Pos()) {
			l.fn = l.fn.Outer
		}
		w.locals[v] = l
	}
	d.fn = w.current
	l.defs, l.all = inOrder(l.defs, d), nil
	if d.fn != l.fn || d.kind == escapes {
		l.unordered = append(l.unordered, d)
	}
}

// after returns the definitions that stand after pos.
func (l *local) after(pos token.Pos) []*def {
	return l.defs[sort.Search(len(l.defs), func(i int) bool { return l.defs[i].at > pos }):]
}

// seenAt returns the definition that a use at pos sees, or nil.
func (t *Tracer) seenAt(l *local, pos token.Pos) *def {
	if len(l.defs) == 1 && !l.isResult {
		return l.defs[0] // the declaration
	}
	if l.all == nil {
		l.all = t.newSearch(l)
	}
	return l.all.reaching(l.fn.Innermost(pos), pos)
}

// maxShapesRead bounds the work on one variable. It takes hundreds of assignments, each with a use that sees all before it.
const maxShapesRead = 250_000

// readLocal returns the value of a local at pos.
func (t *Tracer) readLocal(v *types.Var, pos token.Pos) value.Value {
	l := t.locals[v]
	if l == nil {
		return value.Opaque
	}
	if isChannel(v.Type()) {
		return t.everSent(l)
	}
	if l.shapesRead > maxShapesRead && len(l.defs) > 1 {
		l.fn.CutOff = true
		return value.Opaque
	}
	val := t.valueOf(t.seenAt(l, pos))
	if !t.tracing { // a trace must not change a verdict
		l.shapesRead += len(val)
	}
	return t.afterChecks(val, l, subject{variable: v}, pos)
}

// valueOf returns the value of a definition, which may be nil.
func (t *Tracer) valueOf(d *def) value.Value {
	if d == nil {
		return nil
	}
	if d.compute != nil {
		return t.Solve(&d.cell, d.compute)
	}
	return t.Solve(&d.cell, func() value.Value {
		// A merge that no use has asked for gets no value of its own, or a chain of n branches would hold n² shapes.
		var set value.Set
		unasked := func(inner *def) bool { return inner == d || inner.compute == nil && inner.cell.state != settled }
		for _, inner := range d.expand(unasked) {
			set.AddAll(t.valueOf(inner))
		}
		return set.Value()
	})
}

// expand returns the definitions that d stands for, each once, looking into the merges that open accepts.
func (d *def) expand(open func(*def) bool) []*def {
	var found []*def
	seen := map[*def]bool{nil: true}
	var visit func(*def)
	visit = func(d *def) {
		if seen[d] {
			return
		}
		seen[d] = true
		if d.kind != merges || !open(d) {
			found = append(found, d)
			return
		}
		for _, inner := range d.merged {
			visit(inner)
		}
	}
	visit(d)
	return found
}

// assignments returns all that a definition, which may be nil, stands for.
func (d *def) assignments() []*def {
	if d != nil && d.kind != merges {
		return []*def{d}
	}
	return d.expand(func(*def) bool { return true })
}

// An Assigned is an assignment to a local: where it is, and what it assigns if that is one expression.
type Assigned struct {
	Cur  *syntax.Cursor
	Expr ast.Expr
}

// Reaching returns the assignments to a local whose values a use at pos may see.
func (t *Tracer) Reaching(v *types.Var, pos token.Pos) []Assigned {
	l := t.locals[v]
	if l == nil {
		return nil
	}
	var all []Assigned
	for _, d := range t.seenAt(l, pos).assignments() {
		all = append(all, Assigned{d.cur, d.expr})
	}
	return all
}
