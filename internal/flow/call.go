package flow

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A call is a call of a function, as opposed to a conversion or a built-in.
type call struct {
	expr    *ast.CallExpr
	cur     *Cursor
	fn      *function // that makes the call
	callee  *Callee   // nil if the function is a value of unknown origin
	fun     ast.Expr  // that names the callee
	recv    ast.Expr
	args    []ast.Expr
	results []cell
}

func (t *tracer) indexCall(cur *Cursor, e *ast.CallExpr) {
	if tv := t.info.Types[e.Fun]; !tv.IsValue() || tv.IsBuiltin() {
		if t.builtin(e) == "new" && t.info.Types[e.Args[0]].IsType() {
			t.indexConstruction(cur, t.info.TypeOf(e))
		}
		return
	}
	c := &call{expr: e, cur: cur, fn: t.current, args: e.Args}
	t.calls[e] = c
	t.callList = append(t.callList, c)
	if caller := t.current.declared(); caller != nil {
		caller.made = append(caller.made, c)
	}
	if fn, ok := typeutil.Callee(t.info, e).(*types.Func); ok {
		t.bind(c, t.callee(fn), e.Fun)
		t.indexEffects(c)
		if _, selected := e.Fun.(*ast.SelectorExpr); selected && len(c.callee.roles) > 0 {
			t.noteReference(cur.child(e.Fun), c.callee)
		}
	}
}

// bind makes callee, which the expression fun names, the function that c calls.
func (t *tracer) bind(c *call, callee *Callee, fun ast.Expr) {
	c.callee, c.fun = callee, uninstantiated(fun)
	if selector, ok := c.fun.(*ast.SelectorExpr); ok && t.info.Selections[selector] != nil {
		c.recv = selector.X
		if t.info.Selections[selector].Kind() == types.MethodExpr && len(c.args) > 0 {
			c.recv, c.args = c.args[0], c.args[1:]
		}
	}
	if callee.validates {
		for _, arg := range c.args {
			t.noteCheck(arg)
		}
	}
}

func uninstantiated(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return uninstantiated(e.X)
	case *ast.IndexListExpr:
		return uninstantiated(e.X)
	default:
		return e
	}
}

// resolveCalls finds the callee of each call of a variable or field that holds only one function, and links calls to bodies.
func (t *tracer) resolveCalls() {
	for _, c := range t.callList {
		if c.callee == nil {
			if callee, fun := t.functionIn(c.expr.Fun); callee != nil {
				t.bind(c, callee, fun)
			} else {
				t.bindRegistrar(c)
			}
		}
		if c.callee != nil && c.callee.local != nil {
			c.callee.local.calls = append(c.callee.local.calls, c)
		}
	}
	for _, c := range t.callList {
		t.indexNesting(c)
	}
}

// functionIn returns the one function that e is or holds, and the expression that names it.
func (t *tracer) functionIn(e ast.Expr) (found *Callee, fun ast.Expr) {
	for _, origin := range t.origins(e, 3) {
		var callee *Callee
		if lit, ok := origin.(*ast.FuncLit); ok {
			callee = t.literals[lit]
		} else if fn, ok := t.objectOf(uninstantiated(origin)).(*types.Func); ok {
			callee = t.callee(fn)
		}
		if callee != nil && found != nil && callee != found {
			return nil, nil
		} else if callee != nil {
			found, fun = callee, origin
		}
	}
	return found, fun
}

// operand returns the expression of an operand, or nil if the call lacks it.
func (c *call) operand(i catalog.Operand) ast.Expr {
	switch {
	case i == catalog.Receiver:
		return c.recv
	case i >= 0 && int(i) < len(c.args):
		return c.args[i]
	}
	return nil
}

// operands is operand, but gives all the arguments of a variadic parameter.
func (c *call) operands(i catalog.Operand) []ast.Expr {
	if sig := c.callee.sig; sig.Variadic() && int(i) == sig.Params().Len()-1 && int(i) <= len(c.args) {
		return c.args[i:]
	}
	if e := c.operand(i); e != nil {
		return []ast.Expr{e}
	}
	return nil
}

// operand returns the value that a call passes for an operand.
func (t *tracer) operand(c *call, i catalog.Operand) Value {
	if i == catalog.Receiver && c.recv != nil {
		return t.receiver(c)
	}
	if i > 0 && len(c.args) == 1 && int(i) < c.callee.sig.Params().Len() {
		if _, spread := t.info.TypeOf(c.args[0]).(*types.Tuple); spread {
			return t.evalSource(rvalue{c.args[0], int(i)})
		}
	}
	var values []Value
	for _, e := range c.operands(i) {
		values = append(values, t.eval(e))
	}
	if len(values) == 0 {
		return unknown
	}
	return union(values...)
}

// receiver returns the value of a call's receiver: for a promoted method, of the embedded field.
func (t *tracer) receiver(c *call) Value {
	selector, ok := c.fun.(*ast.SelectorExpr)
	if !ok {
		return t.eval(c.recv)
	}
	selection := t.info.Selections[selector]
	holder := selection.Recv()
	if obj := NamedType(holder); len(selection.Index()) == 1 || obj == nil || !t.Owns(obj.Pkg()) || structOf(holder) == nil {
		return t.eval(c.recv)
	}
	return t.readField(structOf(holder).Field(selection.Index()[0]), holder, c.recv)
}
