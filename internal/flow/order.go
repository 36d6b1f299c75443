package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// orderSink emits the sink for a comparison of two values, unless it only breaks a tie.
func (t *tracer) orderSink(cur *Cursor, left, right ast.Expr) {
	test, tested := cur.Parent().Node().(*ast.BinaryExpr)
	if left == nil || right == nil || tested && (test.Op == token.EQL || test.Op == token.NEQ) && t.isZero(test.Y) {
		return
	}
	s := Sink{Detail: Detail{Kind: OrderSink}, Value: t.eval(left), Node: left, Op: cur.Node()}
	if s.Value.has(RequestID, Input) && !t.breaksTie(cur, left) {
		s.Context = t.eval(right)
		t.emit(s, nil)
	}
}

// breaksTie reports whether the function has already compared another key of two values.
func (t *tracer) breaksTie(comparison *Cursor, key ast.Expr) bool {
	for fn := range comparison.enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		for node := range ast.Preorder(fn.Node()) {
			var a, b ast.Expr
			switch e := node.(type) {
			case *ast.BinaryExpr:
				a, b = e.X, e.Y
			case *ast.CallExpr:
				if c := t.calls[e]; c != nil && len(c.args) == 2 {
					a, b = c.args[0], c.args[1]
				} else if c != nil && c.recv != nil && len(c.args) == 1 {
					a, b = c.recv, c.args[0]
				}
			}
			other := t.keyOf(a)
			if node.End() <= comparison.Node().Pos() && other != nil && other == t.keyOf(b) && other != t.keyOf(key) {
				return true
			}
		}
		break
	}
	return false
}

// keyOf returns the field or getter that an expression selects, or nil.
func (t *tracer) keyOf(e ast.Expr) types.Object {
	if getter, ok := e.(*ast.CallExpr); ok {
		if e = getter.Fun; len(getter.Args) == 1 {
			return t.keyOf(getter.Args[0])
		}
	}
	for _, origin := range t.origins(e, 1) {
		if selector, ok := origin.(*ast.SelectorExpr); ok {
			return t.info.Uses[selector.Sel]
		}
	}
	return nil
}

func (t *tracer) isZero(e ast.Expr) bool {
	value := t.info.Types[e].Value
	return value != nil && value.String() == "0"
}
