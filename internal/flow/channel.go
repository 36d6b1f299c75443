package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A channel is like a slice whose order of events is unknown: whatever is ever sent on it may be received anywhere.

func isChannel(typ types.Type) bool {
	_, ok := typ.Underlying().(*types.Chan)
	return ok
}

// A send is a value that a function sends on one of its parameters.
type send struct {
	fn    *Function
	param int
	value ast.Expr
}

func (w *walker) indexSend(cur *syntax.Cursor, stmt *ast.SendStmt) {
	w.update(cur, stmt.Chan, func() value.Value { return w.Eval(stmt.Value) })
	if channel, ok := w.Info.TypeOf(stmt.Chan).Underlying().(*types.Chan); ok {
		w.convert(channel.Elem(), w.Info.TypeOf(stmt.Value))
	}
	if v := w.VariableOf(stmt.Chan); v != nil && v.Kind() == types.ParamVar && w.locals[v] != nil {
		fn := w.locals[v].fn
		w.sends = append(w.sends, send{fn, slices.Index(slices.Collect(fn.Sig.Params().Variables()), v), stmt.Value})
	}
}

// deliverSends puts what a function sends on a parameter into the channels that its callers pass: go produce(jobs).
func (t *Tracer) deliverSends() {
	for _, s := range t.sends {
		for _, c := range s.fn.CalledAt {
			if channel := c.Operand(s.param); channel != nil {
				t.Update(c.Cur, c.Caller, channel, func() value.Value { return t.CloseOver(t.Eval(s.value), nil) })
			}
		}
	}
}

// everSent returns all that a local channel is given.
func (t *Tracer) everSent(l *local) value.Value {
	var set value.Set
	for _, d := range l.defs {
		set.AddAll(t.valueOf(d))
	}
	return set.Value()
}
