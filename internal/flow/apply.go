package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/know/catalog"
)

func (t *tracer) evalCall(e *ast.CallExpr) Value {
	if c := t.calls[e]; c != nil {
		return t.callResult(c, 0)
	}
	if t.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		typ := t.info.TypeOf(e.Fun)
		return t.spelt(t.typed(t.eval(e.Args[0]), typ), typ, e)
	}
	switch t.builtin(e) {
	case "append":
		var values []Value
		for _, arg := range e.Args {
			values = append(values, t.eval(arg))
		}
		return union(values...)
	case "make":
		return nil
	case "new":
		if arg := t.info.Types[e.Args[0]]; arg.IsValue() {
			return t.eval(e.Args[0])
		} else if t.class(arg.Type).router {
			return single(Part{Kind: Router, node: e})
		} else if zero := t.zero(arg.Type); zero != nil {
			return zero
		}
	}
	return unknown
}

// spelt notes that entropy becomes text at an expression, if that has a string type.
func (t *tracer) spelt(v Value, typ types.Type, at ast.Node) Value {
	if !t.class(typ).isString {
		return v
	}
	return v.edit(func(p Part) Part {
		if p.Kind == Entropy && !p.Has(Spelt) {
			p.Traits |= Spelt
			p.node = at
		}
		return p
	})
}

func (t *tracer) resultType(c *call, i int) types.Type {
	typ := t.info.TypeOf(c.expr)
	if tuple, ok := typ.(*types.Tuple); ok {
		if i >= tuple.Len() {
			return nil
		}
		return tuple.At(i).Type()
	}
	return typ
}

func (t *tracer) callResult(c *call, i int) Value {
	typ := t.resultType(c, i)
	if !t.class(typ).carries {
		return unknown
	}
	if c.results == nil {
		count := 1
		if tuple, ok := t.info.TypeOf(c.expr).(*types.Tuple); ok {
			count = tuple.Len()
		}
		c.results = make([]cell, count)
	}
	return t.solve(&c.results[i], func() Value {
		if c.callee == nil && isHandler(typ) {
			return orUnknown(t.routersAmong(c.args)) // middleware
		} else if c.callee == nil {
			return t.typed(orUnknown(takeMarked(t.closeOver(t.eval(c.expr.Fun), nil), callable).enter(c.expr)), typ)
		}
		value, known := t.libraryResult(c, i, typ)
		if !known {
			value = t.ownResult(c, i, typ)
		}
		return t.spelt(t.typed(value, typ), typ, c.expr)
	})
}

// result returns the value of a function's i-th result, in terms of its inputs.
func (t *tracer) result(fn *function, i int) Value {
	declared := fn.sig.Results().At(i)
	class := t.class(declared.Type())
	if !class.carries {
		return unknown
	}
	if fn.results == nil {
		fn.results = make([]cell, fn.sig.Results().Len())
	}
	return t.solve(&fn.results[i], func() Value {
		var set shapeSet
		for _, ret := range fn.returns {
			if len(ret.Results) == 0 {
				set.addAll(t.readLocal(declared, ret.Pos()))
			} else {
				set.addAll(t.evalSource(sourceAt(ret.Results, i, len(fn.results))))
			}
		}
		if name := t.resultName(fn, i); name != "" {
			return t.named(set.shapes, name, class)
		}
		return set.shapes
	})
}

// declaredResult returns what the body or summary of c says of a result, as seen from the expression at.
func (t *tracer) declaredResult(c *Callee, i int, at ast.Node) Value {
	switch {
	case c.local != nil:
		return t.result(c.local, i).edit(func(p Part) Part {
			if p.Kind == Fresh {
				p.node = at // each call mints another
			}
			return p
		})
	case c.summary != nil && i < len(c.summary.Results) && len(c.summary.Results[i]) > 0:
		return c.summary.Results[i].enter(at)
	}
	return unknown
}

// enter places at a node the parts that come from outside this package's code.
func (v Value) enter(at ast.Node) Value {
	return v.edit(func(p Part) Part {
		placed := p.Kind != Unknown && !p.isInput() && (p.Kind != RecordID || p.Has(InURL))
		if placed && (p.node == nil || p.Kind == Fresh) {
			p.node = at
		}
		return p
	})
}

// applied puts a call's arguments in for the inputs of its callee.
func (t *tracer) applied(c *call, v Value, operand func(*call, catalog.Operand) Value) Value {
	return v.substitute(c.expr, func(input Part) (Value, bool) {
		switch {
		case input.owner != c.callee.local:
			return nil, false
		case input.Kind == Formatted:
			return t.formatted(c, input.Param), true
		case input.Has(paramName):
			return t.pathParam(operand(c, input.Param)), true
		case input.Has(headerName):
			return t.header(c.expr, operand(c, input.Param), input.Traits&(Inbound|Provider)), true
		}
		return operand(c, input.Param), true
	})
}
