package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// soleResult returns the first result of a function's one return statement, those with an error aside, or nil.
func soleResult(decl index.Place) ast.Expr {
	var all, successes []ast.Expr
	ast.Inspect(decl.Node(), func(node ast.Node) bool {
		if stmt, ok := node.(*ast.ReturnStmt); ok {
			var first ast.Expr
			if len(stmt.Results) > 0 {
				first = stmt.Results[0]
			}
			all = append(all, first)
			if len(stmt.Results) < 2 || decl.Types[stmt.Results[len(stmt.Results)-1]].IsNil() {
				successes = append(successes, first)
			}
		}
		return !syntax.Is[*ast.FuncLit](node)
	})
	switch {
	case len(all) == 1:
		return all[0]
	case len(successes) == 1:
		return successes[0]
	}
	return nil
}

// unwrap looks through Must, String, and a variable that is assigned once.
func unwrap(decl index.Place, e ast.Expr) ast.Expr {
	for range maxForms {
		switch inner := ast.Unparen(e).(type) {
		case *ast.Ident:
			values := assignments(decl, decl.VariableOf(inner))
			if len(values) != 1 || decl.VariableOf(inner).Kind() != types.LocalVar {
				return nil
			}
			e = values[0]
		case *ast.CallExpr:
			if selector, ok := inner.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == "String" && len(inner.Args) == 0 {
				e = selector.X
			} else if generators.Unwraps(decl.Info, inner) {
				e = inner.Args[0]
			} else {
				return inner
			}
		default:
			return nil
		}
	}
	return nil
}

// assignments returns the values that a declaration's statements assign to a variable.
func assignments(decl index.Place, v *types.Var) (values []ast.Expr) {
	for node := range ast.Preorder(decl.Node()) {
		if stmt, ok := node.(*ast.AssignStmt); ok && v != nil {
			if i := slices.IndexFunc(stmt.Lhs, func(e ast.Expr) bool { return decl.VariableOf(e) == v }); i >= 0 {
				values = append(values, stmt.Rhs[min(i, len(stmt.Rhs)-1)])
			}
		}
	}
	return values
}
