package cut

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// orderSink emits the sink for a comparison of two values, unless it only breaks a tie.
func (m *Model) orderSink(cur *syntax.Cursor, left, right ast.Expr) {
	test, tested := cur.Parent().Node().(*ast.BinaryExpr)
	if left == nil || right == nil || tested && (test.Op == token.EQL || test.Op == token.NEQ) && m.IsZero(test.Y) {
		return
	}
	s := model.Sink{Detail: model.Detail{Kind: model.OrderSink}, Value: m.Eval(left), Node: left, Op: cur.Node()}
	if s.Value.Has(model.RequestID, value.Input) && !m.breaksTie(cur, left) {
		s.Context = m.Eval(right)
		m.Emit(s)
	}
}

// breaksTie reports whether the function has already compared another key of two values:
//
//	if !a.At.Equal(b.At) { return a.At.Before(b.At) }
//	return a.RequestID < b.RequestID
func (m *Model) breaksTie(comparison *syntax.Cursor, key ast.Expr) bool {
	for fn := range comparison.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		own := m.keyOf(key)
		for other, end := range m.comparedIn(fn.Node()) {
			if other != own && end <= comparison.Node().Pos() {
				return true
			}
		}
		break
	}
	return false
}

// comparedIn returns the keys by which a function compares two values, each with the end of the first such comparison.
func (m *Model) comparedIn(fn ast.Node) map[types.Object]token.Pos {
	if keys, ok := m.compared[fn]; ok {
		return keys
	}
	keys := map[types.Object]token.Pos{}
	for node := range ast.Preorder(fn) {
		var a, b ast.Expr
		switch e := node.(type) {
		case *ast.BinaryExpr:
			a, b = e.X, e.Y
		case *ast.CallExpr:
			if c := m.CallAt(e); c != nil && len(c.Args) == 2 {
				a, b = c.Args[0], c.Args[1]
			} else if c != nil && c.Recv != nil && len(c.Args) == 1 {
				a, b = c.Recv, c.Args[0]
			}
		}
		if key := m.keyOf(a); key != nil && key == m.keyOf(b) && (!keys[key].IsValid() || node.End() < keys[key]) {
			keys[key] = node.End()
		}
	}
	m.compared[fn] = keys
	return keys
}

// keyOf returns the field or getter that an expression selects, or nil.
func (m *Model) keyOf(e ast.Expr) types.Object {
	if getter, ok := e.(*ast.CallExpr); ok {
		if len(getter.Args) == 1 {
			return m.keyOf(getter.Args[0])
		}
		e = getter.Fun
	}
	for _, origin := range m.Origins(e, 1) {
		if selector, ok := origin.(*ast.SelectorExpr); ok {
			return m.Info.Uses[selector.Sel]
		}
	}
	return nil
}
