package noinlineuuid

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/analyzers/internal/rewrite"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// fixOnce turns Default(ids.New()) into DefaultFunc(ids.New), and puts any other text that is minted in the argument into a function literal.
func fixOnce(pass *rule.Pass, call *ast.CallExpr, setter string) *finding.Fix {
	arg := call.Args[0]
	method, ok := call.Fun.(*ast.SelectorExpr)
	file := pass.Scope.FileAt(arg.Pos())
	mintedElsewhere := func(p value.Part) bool { return p.Node == nil || !syntax.Contains(arg, p.Node.Pos()) }
	if !ok || file == nil || file.Cgo {
		return nil
	}
	fix := &finding.Fix{
		Title: "Give " + setter + " a function", Then: "run ent's code generator, since the code that it wrote still expects a value",
		Edits: []finding.Edit{rewrite.Edit(pass, method.Sel.Pos(), method.Sel.End(), setter)},
	}
	inner, _ := arg.(*ast.CallExpr)
	switch {
	case inner != nil && len(inner.Args) == 0 && isPlainFunction(pass, inner):
		fix.Edits = append(fix.Edits, rewrite.Edit(pass, inner.Lparen, inner.End(), ""))
	case typeString(pass.TypesInfo.TypeOf(arg)) == "string" && !slices.ContainsFunc(pass.Flow.Eval(arg).Parts(model.Fresh), mintedElsewhere):
		fix.Edits = append(fix.Edits, rewrite.Edit(pass, arg.Pos(), arg.Pos(), "func() string { return "), rewrite.Edit(pass, arg.End(), arg.End(), " }"))
	default:
		return nil
	}
	return fix
}

// isPlainFunction reports whether a call is of a declared function that needs neither a receiver nor a type to be named as a value.
func isPlainFunction(pass *rule.Pass, call *ast.CallExpr) bool {
	callee := pass.Flow.CalleeAt(call)
	sig, ok := pass.TypesInfo.TypeOf(call.Fun).(*types.Signature)
	return ok && !sig.Variadic() && callee != nil && callee.Func != nil && callee.Func.Signature().Recv() == nil
}
