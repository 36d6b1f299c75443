package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A local is a variable of a function, or a parameter.
type local struct {
	defs    []*def
	checked token.Pos // where it is first passed to a validating function
}

// A def is one assignment to a local.
type def struct {
	cell
	at      token.Pos // where it takes effect
	cur     *Cursor
	block   ast.Node // in the rest of which it has certainly happened; nil if nowhere
	expr    ast.Expr // what it assigns, if that is one expression's only or first result
	compute func() Value
	extends bool // its value is made from the variable's own
}

func (t *tracer) local(v *types.Var) *local {
	l := t.locals[v]
	if l == nil {
		l = &local{}
		t.locals[v] = l
	}
	return l
}

func (t *tracer) define(v *types.Var, d *def) {
	l := t.local(v)
	l.defs = append(l.defs, d)
}

func (l *local) sort() {
	slices.SortStableFunc(l.defs, func(a, b *def) int { return cmp.Compare(a.at, b.at) })
}

// blockAround returns the block, clause or statement that directly holds the statement at cur.
func blockAround(cur *Cursor) ast.Node {
	for {
		if _, ok := cur.Node().(ast.Stmt); ok || cur.Parent().Node() == nil {
			break
		}
		cur = cur.Parent()
	}
	if loop, ok := cur.Parent().Node().(*ast.ForStmt); ok && loop.Post == cur.Node() {
		return nil
	}
	return cur.Parent().Node()
}

func contains(node ast.Node, pos token.Pos) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}

// readLocal returns the value of a local at pos.
func (t *tracer) readLocal(v *types.Var, pos token.Pos) Value {
	l := t.locals[v]
	if l == nil {
		return unknown
	}
	value := t.merge(t.reaching(l, pos))
	if l.checked.IsValid() && l.checked < pos {
		value = value.mark(Checked, RequestID, Input)
	}
	return value
}

// mergeBudget is how many parts of earlier assignments one use looks at. In a long run of
// conditional appends the latest assignments already hold what the earlier ones do.
const mergeBudget = 2048

func (t *tracer) merge(defs []*def) Value {
	values := make([]Value, len(defs))
	for i, d := range defs {
		values[i] = t.solve(&d.cell, d.compute)
	}
	first, parts := len(values), 0
	for first > 0 && parts < mergeBudget {
		if first--; first < len(values)-1 && defs[first].extends {
			for _, shape := range values[first] {
				parts += len(shape)
			}
		}
	}
	kept := values[:0]
	for i, v := range values {
		if i >= first || !defs[i].extends {
			kept = append(kept, v)
		}
	}
	return union(kept...)
}

// noteCheck records that the value of e, or of the variable that it is made from, is validated there.
func (t *tracer) noteCheck(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := t.info.Uses[e].(*types.Var); ok && v.Kind() != types.PackageVar && !t.local(v).checked.IsValid() {
			t.local(v).checked = e.Pos()
		}
	case *ast.IndexExpr:
		t.noteCheck(e.X)
	case *ast.CallExpr:
		t.checks = append(t.checks, e)
		if len(e.Args) == 1 {
			t.noteCheck(e.Args[0])
		}
	}
}
