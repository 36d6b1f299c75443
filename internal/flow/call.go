package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A Call is a call of a function, as opposed to a conversion or a built-in.
type Call struct {
	Target
	Index  int // in [Index.Calls]
	Expr   *ast.CallExpr
	Cur    *syntax.Cursor
	Caller *Function
	Fun    ast.Expr // names the target: in the call itself, or where it was put into a variable
	Recv   ast.Expr
	Args   []ast.Expr // without the receiver

	tracer  *Tracer
	results []Cell
}

// A Target is a function that can be called. It is zero for a function value of unknown origin.
type Target struct {
	Func *types.Func // nil for a literal
	Body *Function   // nil if it is in another package
}

// CallAt returns the call that a node is, or nil.
func (t *Tracer) CallAt(node ast.Node) *Call {
	e, _ := node.(*ast.CallExpr)
	return t.calls[e]
}

func (w *walker) indexCall(cur *syntax.Cursor, e *ast.CallExpr) {
	w.convertArguments(e)
	if tv := w.Info.Types[e.Fun]; !tv.IsValue() || tv.IsBuiltin() {
		if w.Builtin(e) == "new" && w.Info.Types[e.Args[0]].IsType() {
			w.Constructions = append(w.Constructions, cur)
		}
		return
	}
	c := &Call{Index: len(w.Calls), Expr: e, Cur: cur, Caller: w.current, Args: e.Args, tracer: w.Tracer}
	w.calls[e], w.Calls, w.called = c, append(w.Calls, c), syntax.Uninstantiated(e.Fun)
	if caller := w.current.TopLevel(); caller != nil {
		caller.EndCall = len(w.Calls)
	}
}

// resolveCalls finds each call's target, also through a variable or field that holds only one function.
func (t *Tracer) resolveCalls() {
	for _, c := range t.Calls {
		c.Target, c.Fun = t.TargetOf(c.Expr.Fun)
		if selector, ok := c.Fun.(*ast.SelectorExpr); ok && t.Info.Selections[selector] != nil {
			c.Recv = selector.X
			if t.Info.Selections[selector].Kind() == types.MethodExpr && len(c.Args) > 0 {
				c.Recv, c.Args = c.Args[0], c.Args[1:]
			}
		}
		if c.Body != nil {
			c.Body.CalledAt = append(c.Body.CalledAt, c)
		}
	}
}

// TargetOf returns the one function that e is or holds, and the expression that names it.
func (t *Tracer) TargetOf(e ast.Expr) (found Target, fun ast.Expr) {
	found = t.named(e)
	if found != (Target{}) {
		return found, syntax.Uninstantiated(e)
	}
	for _, origin := range t.Origins(e, 3) {
		target := t.named(origin)
		if target == (Target{}) {
			continue
		}
		if fun != nil && target != found {
			return Target{}, nil
		}
		found, fun = target, syntax.Uninstantiated(origin)
	}
	return found, fun
}

// named returns the function that e names or is the literal of.
func (t *Tracer) named(e ast.Expr) Target {
	e = syntax.Uninstantiated(e)
	if fn, ok := t.Referent(e).(*types.Func); ok {
		return Target{fn.Origin(), t.bodies[fn.Origin()]}
	}
	lit, _ := e.(*ast.FuncLit)
	return Target{Body: t.literals[lit]}
}

// Signature returns that of the function that is called, which may be nil in code with errors.
func (c *Call) Signature() *types.Signature {
	if c.Func != nil {
		return c.Func.Signature()
	}
	sig, _ := c.tracer.Info.TypeOf(c.Expr.Fun).Underlying().(*types.Signature)
	return sig
}

// Operand returns the expression that is passed at a position, or nil if the call lacks it.
func (c *Call) Operand(i int) ast.Expr {
	switch {
	case i == Receiver:
		return c.Recv
	case i >= 0 && i < len(c.Args):
		return c.Args[i]
	}
	return nil
}

// Operands is Operand, but gives all the arguments of a variadic parameter.
func (c *Call) Operands(i int) []ast.Expr {
	if sig := c.Signature(); sig.Variadic() && i == sig.Params().Len()-1 && i <= len(c.Args) {
		return c.Args[i:]
	}
	if e := c.Operand(i); e != nil {
		return []ast.Expr{e}
	}
	return nil
}

// Passes returns the value that the call passes at a position.
func (c *Call) Passes(i int) value.Value {
	t := c.tracer
	if i == Receiver && c.Recv != nil {
		return t.receiver(c)
	}
	if i > 0 && len(c.Args) == 1 && i < c.Signature().Params().Len() {
		if _, spread := t.Info.TypeOf(c.Args[0]).(*types.Tuple); spread { // f(g())
			return t.resultOf(c.Args[0], i).compute()
		}
	}
	if operands := c.Operands(i); len(operands) > 0 {
		return t.evalAny(operands)
	}
	return value.Opaque
}

// receiver returns the value of a call's receiver: for a promoted method, of the embedded field.
func (t *Tracer) receiver(c *Call) value.Value {
	selector, ok := c.Fun.(*ast.SelectorExpr)
	if !ok {
		return t.Eval(c.Recv)
	}
	selection := t.Info.Selections[selector]
	holder := selection.Recv()
	if obj := syntax.NamedType(holder); len(selection.Index()) == 1 || obj == nil || !t.model.Owns(obj.Pkg()) || syntax.StructOf(holder) == nil {
		return t.Eval(c.Recv)
	}
	return t.model.Field(syntax.StructOf(holder).Field(selection.Index()[0]), holder, c.Recv)
}

// ResultType returns the type of the call's i-th result, or nil.
func (c *Call) ResultType(i int) types.Type {
	typ := c.tracer.Info.TypeOf(c.Expr)
	if tuple, ok := typ.(*types.Tuple); ok {
		if i >= tuple.Len() {
			return nil
		}
		return tuple.At(i).Type()
	}
	return typ
}

// Result returns the value of the call's i-th result.
func (c *Call) Result(i int) value.Value {
	t := c.tracer
	if !t.model.Follows(c.ResultType(i)) {
		return value.Opaque
	}
	if c.results == nil {
		tuple, _ := t.Info.TypeOf(c.Expr).(*types.Tuple)
		c.results = make([]Cell, max(tuple.Len(), 1))
	}
	return t.Solve(&c.results[i], func() value.Value { return t.afterRead(t.model.CallResult(c, i), c.Expr) })
}
