package inject

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A yield is what a function returns, as far as it only passes on the result of another.
// Two functions that share a form give the same IDs.
type yield struct {
	// forms are the calls that the result comes through, with $0 for the first parameter: New($0), join($0, "_").
	forms  []string
	minter generators.Minter // the last of them, if that is a library's minter, with no prefix
}

func parameters(fn *types.Func) (list []string) {
	for i := range fn.Signature().Params().Len() {
		list = append(list, fmt.Sprint("$", i))
	}
	return list
}

// formOf names a method without its type, so that an interface's is that of its implementation.
func formOf(fn *types.Func, args []string) string {
	return fmt.Sprintf("%s %t %s(%s)", fn.Pkg().Path(), fn.Signature().Recv() != nil, fn.Name(), strings.Join(args, ", "))
}

func (x *planner) yieldOf(fn *types.Func) (y yield) {
	for args := parameters(fn); !slices.Contains(y.forms, formOf(fn, args)) && len(y.forms) < maxForms; {
		y.forms = append(y.forms, formOf(fn, args))
		own := x.FunctionOf(fn)
		if own == nil || len(own.Decls) > 1 {
			break
		}
		decl := own.Decls[0]
		call, ok := unwrap(decl, soleResult(decl)).(*ast.CallExpr)
		if !ok {
			break
		}
		fn, ok = typeutil.Callee(decl.Info, call).(*types.Func)
		if !ok || fn.Pkg() == nil {
			break
		}
		if minter := x.minterAt(decl.File, call, fn); minter.IsPlain(len(call.Args)) {
			y.minter = minter
		}
		args = substitute(decl, call.Args, args)
	}
	return y
}

// maxForms ends a recursion whose arguments differ each time.
const maxForms = 16

// minterAt returns the minter that a call calls, or the zero Minter.
func (x *planner) minterAt(f *index.File, call *ast.CallExpr, fn *types.Func) generators.Minter {
	if fn.Pkg().Path() == catalog.Generator && fn.Name() == "New" {
		return x.bareMinter(f.TypeOf(call))
	}
	return minterOf(fn)
}

func minterOf(fn *types.Func) generators.Minter {
	symbol := syntax.SymbolOf(fn)
	mint, _ := catalog.Find[catalog.Mint](catalog.Roles(fn.Pkg().Path())[strings.TrimPrefix(symbol, fn.Pkg().Path()+".")])
	return generators.Minter{Symbol: symbol, Mint: mint}
}

// bareMinter matches the results of ids.New[ids.ULID[E]](gen), where E's Prefix method returns "".
func (x *planner) bareMinter(results types.Type) (none generators.Minter) {
	tuple, ok := results.(*types.Tuple)
	if !ok {
		return none
	}
	id, ok := types.Unalias(tuple.At(0).Type()).(*types.Named)
	if !ok || id.TypeArgs().Len() != 1 || index.MethodOf(id.TypeArgs().At(0), "Prefix") == nil {
		return none
	}
	prefix := x.FunctionOf(index.MethodOf(id.TypeArgs().At(0), "Prefix"))
	if prefix == nil {
		return none
	}
	value := prefix.Decls[0].Types[soleResult(prefix.Decls[0])].Value
	if value == nil || value.ExactString() != `""` {
		return none
	}
	return generators.BareMinter(id.Obj().Name())
}

// substitute spells the arguments of a call in a function that was itself called with some.
func substitute(decl index.Place, exprs []ast.Expr, given []string) (args []string) {
	params := slices.Collect(decl.Signature().Params().Variables())
	for _, e := range exprs {
		i := slices.Index(params, decl.VariableOf(e))
		switch {
		case decl.Types[e].Value != nil:
			args = append(args, decl.Types[e].Value.ExactString())
		case i >= 0 && i < len(given) && len(assignments(decl, params[i])) == 0:
			args = append(args, given[i])
		default:
			args = append(args, fmt.Sprint("@", e.Pos(), given))
		}
	}
	return args
}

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
