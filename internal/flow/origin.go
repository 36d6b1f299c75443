package flow

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
)

// Origins returns e and the expressions that it may be a plain copy of, looking through variables and fields
// a few steps deep. It serves questions about syntax, such as which call made a receiver, that a value cannot answer.
func (t *Tracer) Origins(e ast.Expr, steps int) []ast.Expr {
	e = ast.Unparen(e)
	v := t.VariableOf(e)
	if v == nil || steps == 0 {
		return []ast.Expr{e}
	}
	var copied []ast.Expr
	if l := t.locals[v]; l != nil {
		// A change in place, as by b.WriteString(s), hides no earlier assignment.
		defs := t.seenAt(l, e.Pos()).assignments()
		if slices.ContainsFunc(defs, func(d *def) bool { return d.kind == extends }) {
			defs = l.defs
		}
		for _, d := range defs {
			if d.expr != nil {
				copied = append(copied, d.expr)
			}
		}
	} else if p := t.places[v.Origin()]; p != nil && (!v.IsField() || t.model.Owns(v.Pkg())) {
		copied = p.exprs
	}
	all := []ast.Expr{e}
	for _, from := range copied[:min(len(copied), value.FewShapes)] {
		all = append(all, t.Origins(from, steps-1)...)
	}
	return all
}
