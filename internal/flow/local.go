package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A local is a variable of a function, or a parameter.
type local struct {
	defs    []*def
	checked token.Pos // where it is first passed to a validating function
}

// A def is one assignment to a local.
type def struct {
	cell    Cell
	at      token.Pos // where it takes effect
	cur     *syntax.Cursor
	block   ast.Node // in the rest of which it has certainly happened; nil if nowhere
	expr    ast.Expr // what it assigns, if that is one expression's only or first result
	compute func() value.Value
	extends bool // its value is made from the variable's own
}

func (t *Tracer) local(v *types.Var) *local {
	l := t.locals[v]
	if l == nil {
		l = &local{}
		t.locals[v] = l
	}
	return l
}

func (t *Tracer) define(v *types.Var, d *def) {
	l := t.local(v)
	i := sort.Search(len(l.defs), func(i int) bool { return l.defs[i].at > d.at })
	l.defs = slices.Insert(l.defs, i, d)
}

// blockAround returns the block, clause or statement that directly holds the statement at cur.
func blockAround(cur *syntax.Cursor) ast.Node {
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

// readLocal returns the value of a local at pos.
func (t *Tracer) readLocal(v *types.Var, pos token.Pos) value.Value {
	l := t.locals[v]
	if l == nil {
		return value.Opaque
	}
	val := t.merge(t.reaching(l, pos))
	if l.checked.IsValid() && l.checked < pos {
		val = val.Mark(value.Checked, value.FirstModelKind+2, value.Input)
	}
	return val
}

const mergeBudget = 2048

func (t *Tracer) merge(defs []*def) value.Value {
	values := make([]value.Value, len(defs))
	for i, d := range defs {
		values[i] = t.Solve(&d.cell, d.compute)
	}
	first, parts := len(values), 0
	for first > 0 && parts < mergeBudget {
		first--
		if first < len(values)-1 && defs[first].extends {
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
	return value.Union(kept...)
}

// Assigned returns where a local is assigned the values that a use at pos may see, and what, if that is one expression.
func (t *Tracer) Assigned(v *types.Var, pos token.Pos) (at []*syntax.Cursor, exprs []ast.Expr) {
	if l := t.locals[v]; l != nil {
		for _, d := range t.reaching(l, pos) {
			at, exprs = append(at, d.cur), append(exprs, d.expr)
		}
	}
	return at, exprs
}

// WasChecked reports whether a call that is written like read was validated shortly before it.
func (t *Tracer) WasChecked(read ast.Expr) bool {
	return slices.ContainsFunc(t.checks, func(e ast.Expr) bool {
		return e.Pos() <= read.Pos() && read.Pos()-e.Pos() < 2000 && types.ExprString(e) == types.ExprString(read)
	})
}

// NoteCheck records that the value of e, or of the variable that it is made from, is validated there.
func (t *Tracer) NoteCheck(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := t.Info.Uses[e].(*types.Var); ok && v.Kind() != types.PackageVar && (!t.local(v).checked.IsValid() || e.Pos() < t.local(v).checked) {
			t.local(v).checked = e.Pos()
		}
	case *ast.IndexExpr:
		t.NoteCheck(e.X)
	case *ast.CallExpr:
		t.checks = append(t.checks, e)
		if len(e.Args) == 1 {
			t.NoteCheck(e.Args[0])
		}
	}
}
