package opaqueid

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/suite/rule"
)

// isOnlyMeasured reports whether the text that an operation gives is only measured or compared with "",
// at once or as a local variable:
//
//	len(id.Suffix())
//	if _, rest, _ := strings.Cut(id, "_"); rest == "" { … }
func isOnlyMeasured(pass *rule.Pass, op ast.Node) bool {
	measured, holder := false, types.Object(nil)
	declaration := syntax.Root(pass.Scope.FileAt(op.Pos()).Syntax).Child(pass.Flow.DeclarationAt(op.Pos()))
	syntax.Walk(declaration, func(node ast.Node, here func() *syntax.Cursor) bool {
		if node == op {
			piece := here()
			if _, ok := piece.Parent().Node().(*ast.IndexExpr); ok && !syntax.IsText(pass.TypesInfo.TypeOf(op.(ast.Expr))) {
				piece = piece.Parent() // strings.Split(id, "_")[1]
			}
			holder = declaredBy(pass, piece)
			measured = holder != nil || isMeasured(pass, piece)
		} else if id, ok := node.(*ast.Ident); ok && holder != nil && pass.TypesInfo.Uses[id] == holder {
			measured = measured && isMeasured(pass, here())
		}
		return true
	})
	return measured
}

// declaredBy returns the variable that := declares for the last text which the expression at cur gives, or nil.
func declaredBy(pass *rule.Pass, cur *syntax.Cursor) (v types.Object) {
	if assign, ok := cur.Parent().Node().(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && len(assign.Rhs) == 1 {
		for _, lhs := range assign.Lhs {
			if typ := pass.TypesInfo.TypeOf(lhs); typ != nil && syntax.IsText(typ) {
				v = pass.TypesInfo.Defs[lhs.(*ast.Ident)]
			}
		}
	}
	return v
}

func isMeasured(pass *rule.Pass, cur *syntax.Cursor) bool {
	isEmpty := func(e ast.Expr) bool {
		text, constant := pass.Flow.ConstantString(e)
		return constant && text == ""
	}
	switch outer := cur.Parent().Node().(type) {
	case *ast.ParenExpr:
		return isMeasured(pass, cur.Parent())
	case *ast.BinaryExpr:
		return outer.Op != token.ADD && (isEmpty(outer.X) || isEmpty(outer.Y))
	case *ast.CallExpr:
		callee := pass.Flow.CalleeAt(outer)
		return pass.Flow.Builtin(outer) == "len" || callee != nil && callee.Symbol == "unicode/utf8.RuneCountInString"
	}
	return false
}
