package noinlineuuid

import (
	"cmp"
	"go/ast"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

var onceRule = &rule.Rule{Name: "noinlineuuid/once", Check: checkOnce}

// checkOnce matches field.String("id").Default(ids.New()). ent evaluates a schema once, as the program starts.
func checkOnce(pass *rule.Pass) {
	for _, call := range pass.Flow.Calls {
		if call.Callee == nil || len(call.Args) != 1 || !strings.HasPrefix(call.Callee.Symbol, "entgo.io/ent/schema/field.") ||
			!strings.HasPrefix(call.Callee.Func.Name(), "Default") {
			continue
		}
		arg := call.Args[0]
		id := arg
		if method, ok := arg.(*ast.SelectorExpr); ok && method.Sel.Name == "String" {
			id = method.X // the method value xid.New().String is bound to one ID
		}
		if typ := pass.TypesInfo.TypeOf(id); typ == nil || isFunc(typ) || !model.HasFresh(pass.Flow.CloseOver(pass.Flow.Eval(id), nil)) {
			continue
		}
		setter := "DefaultFunc"
		if call.Callee.Owner() == "uuidBuilder" || call.Callee.Owner() == "otherBuilder" {
			setter = "Default"
		}
		var fix *finding.Fix
		if id == arg && model.HasFresh(pass.Flow.Eval(arg)) { // else a caller mints it, and must change too
			fix = fixOnce(pass, call.Expr, setter)
		}
		pass.Offering(fix).Report(arg, fieldName(pass, call.Expr), "%s is minted once for the process, so every row gets the same ID; give %s a function that mints",
			syntax.Quote(arg), setter)
	}
}

// fieldName returns the name that a chain of calls starts with. As the subject, it stays the same when mint's fix rewrites the argument.
func fieldName(pass *rule.Pass, call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		if earlier, ok := selector.X.(*ast.CallExpr); ok {
			return fieldName(pass, earlier)
		}
	}
	if len(call.Args) == 0 {
		return "-"
	}
	return cmp.Or(pass.Flow.NameOf(call.Args[0]), "-")
}

func isFunc(typ types.Type) bool {
	_, ok := typ.Underlying().(*types.Signature)
	return ok
}
