package cut

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/model"
)

// pieceContext says what becomes of the piece that the operation at op cuts from a value.
func (m *Model) pieceContext(op *syntax.Cursor, val ast.Expr) (flags model.Flags) {
	if m.texts.OnlyReaches(op, m.isShown) || m.isComparedWithConstant(op) {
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

// isShown reports whether the text at cur goes to a log, an error or the terminal, or is the result of a String method.
func (m *Model) isShown(cur *syntax.Cursor) bool {
	if syntax.Is[*ast.ReturnStmt](cur.Parent().Node()) {
		fn := m.Declaring(cur)
		return fn != nil && (fn.Func.Name() == "String" || fn.Func.Name() == "Error")
	}
	return m.IsLogged(cur) || prints(m.CalleeAt(cur.Parent().Node()))
}

// prints reports whether a function of package fmt writes its text out, or makes an error of it.
func prints(c *model.Callee) bool {
	return c != nil && c.Func != nil && c.Func.Pkg() != nil && c.Func.Pkg().Path() == "fmt" &&
		c.Words.Has("print", "printf", "println", "errorf")
}

// isJoinedToTail reports whether the text around a piece also has the end of the same value: key[:6] + "…" + key[len(key)-4:].
func (m *Model) isJoinedToTail(op *syntax.Cursor, val ast.Expr) bool {
	wholes := []*syntax.Cursor{m.texts.Whole(op)}
	for _, use := range m.texts.UsesOfResult(wholes[0]) {
		wholes = append(wholes, m.texts.Whole(use))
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
	whole := m.texts.Whole(cut).Node()
	return slices.ContainsFunc(m.Returns(fn.Body), func(returned flow.Hop) bool {
		return returned.From != nil && slices.ContainsFunc(m.Origins(returned.From, 2), func(e ast.Expr) bool { return e == whole })
	})
}
