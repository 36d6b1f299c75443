package ident

import (
	"go/ast"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// Uncalled returns the value of a function that is not called where it stands: the fresh IDs that a call would give.
func (m *Model) Uncalled(c *model.Callee, at ast.Expr) value.Value {
	if c.Sig.Results().Len() == 0 || !m.Class(c.Sig.Results().At(0).Type()).Carries {
		return value.Opaque
	}
	val := model.AsArguments(m.DeclaredResult(c, 0, at), c.Body)
	if mint, ok := model.RoleOf[catalog.Mint](c); ok && mint.When != catalog.IfEmpty || c.Port {
		val = value.Of(m.fresh(c, c.Sig.Results().At(0).Type(), at))
		if c.PrefixArg != catalog.None {
			prefix := value.Of(value.Part{Kind: model.Argument, Param: int32(c.PrefixArg)})
			val = m.Combine(at, []value.Value{prefix, value.Constant(m.Policy.Separator, at), val})
		}
	}
	return value.OrUnknown(val.Filter(func(s value.Shape) bool { return s.Has(model.Fresh) }).MarkFirst(value.Callable))
}

// Called returns the fresh IDs that the call of a function value gives, in terms of its arguments:
//
//	var NewID = ids.New
//	s.newID("usr")
func (m *Model) Called(c *model.Call) value.Value {
	if !m.Shares(c.ResultType(0)) && !m.Follows(c.ResultType(0)) {
		return nil
	}
	held := m.CloseOver(m.Eval(c.Expr.Fun), nil)
	for _, input := range held.Wholes(value.Input) {
		if input.IsShared() {
			held = value.Union(append(m.Arriving(model.Read{Place: input.Text, Interest: model.Minters}, input, c.Expr), held)...)
		}
	}
	return model.Enter(value.TakeMarked(held, value.Callable), c.Expr)
}

// CalledPrefixSink emits the sink for the argument that the call of a function value puts before a fresh ID.
func (m *Model) CalledPrefixSink(c *model.Call) {
	if len(c.Args) == 0 || !m.Shares(c.ResultType(0)) {
		return
	}
	if arg := c.Arg(prefixArgOf(m.Called(c))); arg != nil {
		d := model.Detail{Kind: model.PrefixSink, Name: syntax.Quote(c.Expr.Fun), Flags: model.Minting}
		m.Emit(model.Sink{Detail: d, Value: m.Eval(arg), Node: arg, Op: c.Expr})
	}
}

// prefixArgOf returns the argument that some of the fresh IDs begin with.
func prefixArgOf(ids value.Value) catalog.Operand {
	for _, shape := range ids {
		if len(shape) > 1 && shape[0].Kind == model.Argument && shape[len(shape)-1].Kind == model.Fresh {
			return catalog.Operand(shape[0].Param)
		}
	}
	return catalog.None
}
