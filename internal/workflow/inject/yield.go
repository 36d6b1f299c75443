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
	forms   []string
	minter  generators.Minter // the last of them, if that is a library's minter, with no prefix
	swapped bool              // it comes through a package-level variable that some code replaces
}

// A step is a call on the way to an ID.
type step struct {
	*types.Func
	// subject is what else the result depends on: the origin of a method's receiver, or a function's type arguments.
	subject string
	args    []string
}

// callOf returns the step that calls a function with its own parameters.
func callOf(fn *types.Func, subject string) step {
	s := step{Func: fn, subject: subject}
	for i := range fn.Signature().Params().Len() {
		s.args = append(s.args, fmt.Sprint("$", i))
	}
	return s
}

// form names a method without its type, so that an interface's is that of its implementation.
func (s step) form() string {
	return fmt.Sprintf("%s [%s] %s(%s)", s.Pkg().Path(), s.subject, s.Name(), strings.Join(s.args, ", "))
}

func (x *planner) yieldOf(s step) (y yield) {
	for len(y.forms) < maxForms {
		y.forms, y.swapped = append(y.forms, s.form()), y.swapped || s.subject == swapped
		own := x.FunctionOf(s.Func)
		if own == nil || len(own.Decls) > 1 || s.Signature().TypeParams() != nil {
			break
		}
		decl := own.Decls[0]
		call, ok := unwrap(decl, soleResult(decl)).(*ast.CallExpr)
		if !ok {
			break
		}
		fn, ok := typeutil.Callee(decl.Info, call).(*types.Func)
		if !ok || fn.Pkg() == nil {
			break
		}
		if minter := x.minterAt(decl.File, call, fn); minter.IsPlain(len(call.Args)) {
			y.minter = minter
		}
		s = step{fn, x.subjectOf(decl.File, call.Fun, s.subject), substitute(decl, call.Args, s)}
	}
	return y
}

const swapped = "a variable that is assigned"

// subjectOf returns the subject of a step that calls fun, from a method whose receiver has some origin.
// So ids.Users.New() and ids.Teams.New() differ, and so do ids.New[User]() and ids.New[Team]().
func (x *planner) subjectOf(f *index.File, fun ast.Expr, receiver string) string {
	name, _ := syntax.Uninstantiated(fun).(*ast.Ident)
	if selector, ok := syntax.Uninstantiated(fun).(*ast.SelectorExpr); ok {
		if f.Selections[selector] != nil {
			return x.originOf(f, selector.X, receiver, 0)
		}
		name = selector.Sel
	}
	return fmt.Sprint(slices.Collect(f.Instances[name].TypeArgs.Types()))
}

// originOf spells the expression that made a value, looking through package-level variables and constructors with no arguments.
func (x *planner) originOf(f *index.File, e ast.Expr, receiver string, depth int) string {
	e = syntax.Pointee(e)
	v := f.VariableOf(e)
	switch e := e.(type) {
	case *ast.CallExpr:
		own := x.FunctionOf(typeutil.Callee(f.Info, e))
		if own != nil && len(e.Args) == 0 && own.Obj.Signature().Recv() == nil && depth < maxForms {
			return x.originOfResult(own, depth)
		}
	case *ast.CompositeLit:
		if len(e.Elts) == 0 {
			return index.Spell(f.TypeOf(e))
		}
	}
	switch {
	case v == nil:
	case v.Kind() == types.RecvVar:
		return receiver
	case v.Kind() == types.PackageVar && x.Variable(v).Assigners != nil:
		return swapped
	case v.Kind() == types.PackageVar && x.Variable(v).Initial != nil && depth < maxForms:
		return x.originOf(x.FileOf(v), x.Variable(v).Initial, "", depth+1)
	}
	return fmt.Sprint("@", e.Pos(), receiver)
}

func (x *planner) originOfResult(constructor *index.Function, depth int) string {
	if result := soleResult(constructor.Decls[0]); result != nil {
		return x.originOf(constructor.Decls[0].File, result, "", depth+1)
	}
	return constructor.Name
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

// substitute spells the arguments of a call in a function that was itself called by a step.
func substitute(decl index.Place, exprs []ast.Expr, given step) (args []string) {
	params := slices.Collect(decl.Signature().Params().Variables())
	for _, e := range exprs {
		i := slices.Index(params, decl.VariableOf(e))
		switch {
		case decl.Types[e].Value != nil:
			args = append(args, decl.Types[e].Value.ExactString())
		case i >= 0 && i < len(given.args) && len(assignments(decl, params[i])) == 0:
			args = append(args, given.args[i])
		default:
			args = append(args, fmt.Sprint("@", e.Pos(), given.form()))
		}
	}
	return args
}
