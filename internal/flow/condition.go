package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Truth is what is known of a condition. For an error, true means that it is not nil.
type Truth int8

const (
	False Truth = iota - 1
	Either
	True
)

// A malformed works out a function's conditions on the assumption that some subjects are malformed, and so not empty.
type malformed struct {
	*Tracer
	subjects []subject
	checks   map[ast.Node]*check // of the subjects
	tested   map[*check]bool     // those whose verdict a condition depends on
}

func (m malformed) concerns(subjects []subject) bool {
	return slices.ContainsFunc(subjects, func(s subject) bool { return slices.Contains(m.subjects, s) })
}

// bar adds to barred the edges that are then never taken.
func (m malformed) bar(g *graph, barred map[edge]bool) {
	for i := range g.blocks {
		b := &g.blocks[i]
		switch m.truth(m.condition(b), b) {
		case False:
			barred[edge{b, &g.blocks[b.Succs[0].Index]}] = true
		case True:
			barred[edge{b, &g.blocks[b.Succs[1].Index]}] = true
		}
	}
}

// truth returns what is known of an expression in a block.
func (m malformed) truth(e ast.Expr, b *block) Truth {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		if c := m.checks[e]; c != nil && c.failure != Either {
			m.tested[c] = true
			return c.failure
		}
	case *ast.Ident:
		return m.truth(m.lastAssigned(e, b))
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return -m.truth(e.X, b)
		}
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND:
			return min(m.truth(e.X, b), m.truth(e.Y, b))
		case token.LOR:
			return max(m.truth(e.X, b), m.truth(e.Y, b))
		case token.NEQ, token.GTR:
			return m.differs(e.X, e.Y, b)
		case token.EQL:
			return -m.differs(e.X, e.Y, b)
		}
	}
	return Either
}

// differs returns what is known of err != nil, s != "" and len(s) != 0.
func (m malformed) differs(x, y ast.Expr, b *block) Truth {
	if m.Info.Types[y].IsNil() {
		return m.truth(x, b)
	}
	if call, ok := x.(*ast.CallExpr); ok && m.Builtin(call) == "len" && m.IsZero(y) {
		x = call.Args[0]
	} else if text, ok := m.ConstantString(y); !ok || text != "" {
		return Either
	}
	if m.concerns(m.subjectsOf(x, copySteps)) {
		return True
	}
	return Either
}

// maxLookBack bounds the blocks between a verdict and the branch on it.
const maxLookBack = 16

// lastAssigned returns the expression whose last result a variable holds at id, and its block,
// if only one path leads from there: _, err := uuid.Parse(s).
func (m malformed) lastAssigned(id *ast.Ident, b *block) (ast.Expr, *block) {
	v := m.Info.Uses[id]
	for steps := range maxLookBack {
		for _, node := range slices.Backward(b.Nodes) {
			if e, ok := m.assignedBy(node, v); ok && (steps > 0 || node.End() <= id.Pos()) {
				return e, b
			}
		}
		if len(b.preds) != 1 || !b.Live {
			break
		}
		b = b.preds[0]
	}
	return nil, b
}

// assignedBy reports whether a statement assigns v, and returns the expression whose last result it assigns, if any.
func (m malformed) assignedBy(node ast.Node, v types.Object) (ast.Expr, bool) {
	isV := func(id *ast.Ident) bool { return id != nil && m.Info.ObjectOf(id) == v }
	i, n, from := -1, 0, []ast.Expr(nil)
	switch node := node.(type) {
	case *ast.ValueSpec:
		i, n, from = slices.IndexFunc(node.Names, isV), len(node.Names), node.Values
	case *ast.AssignStmt:
		n, from = len(node.Lhs), node.Rhs
		i = slices.IndexFunc(node.Lhs, func(e ast.Expr) bool { id, _ := e.(*ast.Ident); return isV(id) })
	}
	switch {
	case i >= 0 && len(from) == n:
		return from[i], true
	case i >= 0 && len(from) == 1 && i == n-1:
		return from[0], true
	}
	return nil, i >= 0
}
