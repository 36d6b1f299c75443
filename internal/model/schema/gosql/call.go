package gosql

import (
	"go/ast"
	"go/types"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// A call is one whose operands have been evaluated.
type call struct {
	*ast.CallExpr
	callee    *types.Func // nil for a variable
	signature *types.Signature
	args      []value
}

func (w *walker) call(e *ast.CallExpr) value {
	if w.Info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return w.eval(e.Args[0])
	}
	if name := w.Builtin(e); name != "" {
		return w.builtin(name, e)
	}
	c := call{CallExpr: e}
	c.callee, _ = w.Referent(e.Fun).(*types.Func)
	if t := w.Info.TypeOf(e.Fun); t != nil {
		c.signature, _ = t.Underlying().(*types.Signature)
	}
	if isUndo(w.NameOf(e.Fun)) {
		return nil
	}
	if len(e.Args) == 3 && syntax.IsBool(w.Info.TypeOf(e.Args[0])) { // ternary(isMySQL, a, b)
		if t := w.decide(e.Args[0]); t != undecided {
			return w.eval(e.Args[t])
		}
	}
	receiver, target := w.callee(c)
	c.args = w.arguments(c)
	w.build(e)
	if v, ok := w.stringCall(c, receiver); ok {
		return v
	}
	if target != nil && w.enters(c, target) {
		return each(target, func(v value) value {
			if fn, ok := v.(function); ok {
				return w.invoke(fn, w.packed(c))
			}
			return w.handOver(c, v)
		})
	}
	return w.handOver(c, receiver)
}

// callee evaluates what stands before a call's arguments.
func (w *walker) callee(c call) (receiver, target value) {
	selector, ok := ast.Unparen(c.Fun).(*ast.SelectorExpr)
	if !ok || w.Info.Selections[selector] == nil {
		return nil, w.eval(c.Fun)
	}
	receiver = w.force(w.eval(selector.X))
	if d := w.declarationOf(w.Info.Uses[selector.Sel]); d != nil {
		return receiver, each(receiver, func(receiver value) value { return bound(w.global(d), receiver) })
	}
	target = w.member(receiver, selector.Sel.Name)
	if target != nil || c.callee == nil {
		return nil, target
	}
	return receiver, nil
}

// arguments evaluates a call's arguments, but not its way down, and gives them the version that stands beside them.
//
//	goose.AddMigrationContext(up, down)
//	goose.NewGoMigration(7, &goose.GoFunc{RunTx: up}, nil)
func (w *walker) arguments(c call) []value {
	args := make([]value, len(c.Args))
	var version []string
	for i, e := range c.Args {
		name := ""
		if c.signature != nil && c.signature.Params().Len() > 0 {
			name = c.signature.Params().At(min(i, c.signature.Params().Len()-1)).Name()
		}
		if isUndo(name) || i == 1 && w.registersPair(c) {
			continue
		}
		args[i] = w.evalAs(name, e)
		if runnable(args[i]) && !w.isFor(dialectsIn(name)) {
			args[i] = nil
		}
		if s, ok := plain(args[i]); ok && version == nil && wordsOf(name).Has("version", "filename") {
			version = layout.Version(path.Base(s))
		}
	}
	for i, arg := range args {
		if version != nil && runnable(arg) {
			args[i] = inStep(arg, w.step.within(c.Pos()).numbered(version))
		}
	}
	return args
}

// registersPair matches go-pg's migrations.MustRegisterTx(up, down), whose parameters have no names of their own.
func (w *walker) registersPair(c call) bool {
	isFunc := func(e ast.Expr) bool {
		t := w.Info.TypeOf(e)
		if t != nil {
			t = t.Underlying()
		}
		_, ok := t.(*types.Signature)
		return ok
	}
	return len(c.Args) == 2 && wordsOf(w.NameOf(c.Fun)).Has("register") && isFunc(c.Args[0]) && isFunc(c.Args[1]) &&
		c.callee != nil && !w.Owns(c.callee.Pkg())
}

// packed returns the arguments with the variadic ones as one list. An unknown string keeps the name that it has here.
func (w *walker) packed(c call) []value {
	c.args = slices.Clone(c.args)
	for i, e := range c.Args {
		if c.args[i] == nil && w.VariableOf(e) != nil && isString(w.Info.TypeOf(e)) {
			c.args[i] = w.orOpen(nil, e)
		}
	}
	if c.signature == nil || !c.signature.Variadic() || c.Ellipsis.IsValid() || len(c.args) < c.signature.Params().Len()-1 {
		return c.args
	}
	last := c.signature.Params().Len() - 1
	rest := slices.Clone(c.args[last:])
	for i := range rest {
		if rest[i] == nil {
			rest[i] = w.orOpen(nil, c.Args[last+i])
		}
	}
	return append(c.args[:last:last], listOf(sequence, rest...))
}

// enters reports whether a function's body is worth walking: it leads to DDL, or makes a piece of it, or a function.
func (w *walker) enters(c call, target value) bool {
	fn, ok := target.(function)
	if !ok || fn.declaration == nil || fn.declaration.leadsToDDL {
		return true
	}
	if c.signature == nil || c.signature.Results().Len() == 0 {
		return false
	}
	result := c.signature.Results().At(0).Type()
	_, givesFunc := result.Underlying().(*types.Signature)
	return givesFunc || isString(syntax.ElementOf(result)) && !slices.ContainsFunc(c.args, runnable) && len(w.stack) < maxHelperDepth
}

// maxHelperDepth is the depth of calls past which a string that is no DDL is left open.
const maxHelperDepth = 12
