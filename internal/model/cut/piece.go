package cut

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// pieceContext says what becomes of the piece that the operation at op cuts from a value.
func (m *Model) pieceContext(op *syntax.Cursor, val ast.Expr) (flags model.Flags) {
	if m.isOnlyShown(op, 3) || m.isComparedWithConstant(op) {
		flags |= model.Shown
	}
	if m.isJoinedToTail(op, val) {
		flags |= model.Masked
	}
	return flags
}

// isComparedWithConstant reports whether a piece is only tested, as by HasPrefix: id[:4] == "cron".
func (m *Model) isComparedWithConstant(op *syntax.Cursor) bool {
	test, ok := op.Parent().Node().(*ast.BinaryExpr)
	return ok && test.Op != token.ADD && (m.Info.Types[test.X].Value != nil || m.Info.Types[test.Y].Value != nil)
}

// wholeText returns the outermost expression that builds text of the one at cur: by +, a format or a conversion.
func (m *Model) wholeText(cur *syntax.Cursor) *syntax.Cursor {
	for ; ; cur = cur.Parent() {
		switch outer := cur.Parent().Node().(type) {
		case *ast.ParenExpr:
		case *ast.IndexExpr:
			if outer.X != cur.Node() {
				return cur
			}
		case *ast.BinaryExpr:
			if outer.Op != token.ADD {
				return cur
			}
		case *ast.CallExpr:
			c := m.CalleeAt(outer)
			if !m.Info.Types[outer.Fun].IsType() && !model.HasRole[catalog.Format](c) && !model.HasRole[catalog.Concat](c) &&
				!model.HasRole[catalog.Pass](c) && !model.HasRole[catalog.Recase](c) {
				return cur
			}
		default:
			return cur
		}
	}
}

// isOnlyShown reports whether the text at cur goes nowhere but to a log, an error or the terminal:
// directly, through a variable, or as the result of a String method or of a function whose calls all do.
func (m *Model) isOnlyShown(cur *syntax.Cursor, depth int) bool {
	if cur = m.wholeText(cur); m.IsLogged(cur) || prints(m.CalleeAt(cur.Node())) || prints(m.CalleeAt(cur.Parent().Node())) {
		return true
	}
	uses := m.usesOfResult(cur)
	if _, returned := cur.Parent().Node().(*ast.ReturnStmt); returned {
		fn := m.Declaring(cur)
		if fn == nil || fn.Body == nil || fn.Func.Name() == "String" || fn.Func.Name() == "Error" {
			return fn != nil
		}
		for _, c := range fn.Body.CalledAt {
			uses = append(uses, c.Cur)
		}
	}
	return depth > 0 && len(uses) > 0 && !slices.ContainsFunc(uses, func(use *syntax.Cursor) bool { return !m.isOnlyShown(use, depth-1) })
}

// prints reports whether a function of package fmt writes its text out, or makes an error of it.
func prints(c *model.Callee) bool {
	return c != nil && c.Func != nil && c.Func.Pkg() != nil && c.Func.Pkg().Path() == "fmt" &&
		c.Words.Has("print", "printf", "println", "errorf")
}

// isJoinedToTail reports whether the text around a piece also has the end of the same value: key[:6] + "…" + key[len(key)-4:].
func (m *Model) isJoinedToTail(op *syntax.Cursor, val ast.Expr) bool {
	wholes := []*syntax.Cursor{m.wholeText(op)}
	for _, use := range m.usesOfResult(wholes[0]) {
		wholes = append(wholes, m.wholeText(use))
	}
	isTail := func(e ast.Expr) bool {
		tail, ok := e.(*ast.SliceExpr)
		return ok && tail.Low != nil && tail.High == nil && m.isSame(tail.X, val)
	}
	for _, whole := range wholes {
		for node := range ast.Preorder(whole.Node()) {
			if e, ok := node.(ast.Expr); ok && slices.ContainsFunc(m.Origins(e, 1), isTail) {
				return true
			}
		}
	}
	return false
}

// isReturned reports whether the function around a cut gives the piece to its caller as it is, as one that shortens IDs does.
// One that decodes the piece, or checks it, does not.
func (m *Model) isReturned(cut *syntax.Cursor) bool {
	fn := m.Declaring(cut)
	if fn == nil || fn.Body == nil {
		return false
	}
	whole := m.wholeText(cut).Node()
	return slices.ContainsFunc(m.Returns(fn.Body), func(returned flow.Hop) bool {
		return returned.From != nil && slices.ContainsFunc(m.Origins(returned.From, 2), func(e ast.Expr) bool { return e == whole })
	})
}
