package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A Function is a function declaration or literal.
// A field has one too, without syntax, whose input is what other packages store there.
type Function struct {
	ID     value.Owner
	Obj    *types.Func // nil for a literal
	Sig    *types.Signature
	Syntax ast.Node
	Outer  *Function
	// CalledAt are the package's calls of it.
	CalledAt []*Call
	// FirstCall and EndCall bound the part of [Index.Calls] that a declaration and the literals in it make.
	FirstCall, EndCall int

	returns []*ast.ReturnStmt
	results []Cell
	inputs  []Cell // what this package passes, from the receiver on
	given   map[int][]func() value.Value
}

// Receiver is the position of a method's receiver among its parameters.
const Receiver = -1

// TopLevel returns the outermost function that fn, which may be nil, is or lies in.
func (fn *Function) TopLevel() *Function {
	for fn != nil && fn.Outer != nil {
		fn = fn.Outer
	}
	return fn
}

// Body returns the function of this package that obj declares, or nil.
func (t *Tracer) Body(obj *types.Func) *Function { return t.bodies[obj] }

func (t *Tracer) number(fn *Function) *Function {
	t.owners = append(t.owners, fn)
	fn.ID = value.Owner(len(t.owners))
	return fn
}

func (w *walker) enter(cur *syntax.Cursor, obj *types.Func, sig *types.Signature) *Function {
	fn := w.number(&Function{Obj: obj, Sig: sig, Syntax: cur.Node(), Outer: w.current})
	fn.FirstCall, fn.EndCall = len(w.Calls), len(w.Calls)
	w.Functions, w.current = append(w.Functions, fn), fn
	declare := func(v *types.Var, i int) {
		if v == nil || isInert(v.Type()) {
			return
		}
		w.define(v, &def{at: fn.Syntax.Pos(), cur: cur, block: fn.Syntax, compute: func() value.Value {
			return value.Of(value.Part{Kind: value.Input, Param: int32(i), Owner: fn.ID})
		}})
	}
	declare(sig.Recv(), Receiver)
	for i := range sig.Params().Len() {
		declare(sig.Params().At(i), i)
	}
	return fn
}

func (w *walker) indexReturn(cur *syntax.Cursor, ret *ast.ReturnStmt) {
	w.current.returns = append(w.current.returns, ret)
	results := w.current.Sig.Results()
	for i := range results.Len() {
		if len(ret.Results) > 0 && !isInert(results.At(i).Type()) {
			w.record(Assignment{Form: ResultForm, Position: i, Cur: cur, from: w.sourceAt(ret.Results, i, results.Len())})
		}
	}
}

// Result returns the value of a function's i-th result, in terms of its inputs.
func (t *Tracer) Result(fn *Function, i int) value.Value {
	declared := fn.Sig.Results().At(i)
	if !t.model.Follows(declared.Type()) {
		return value.Opaque
	}
	if fn.results == nil {
		fn.results = make([]Cell, fn.Sig.Results().Len())
	}
	return t.Solve(&fn.results[i], func() value.Value {
		var set value.Set
		for _, ret := range fn.returns {
			if len(ret.Results) == 0 {
				set.AddAll(t.readLocal(declared, ret.Pos()))
			} else {
				set.AddAll(t.sourceAt(ret.Results, i, len(fn.results)).compute())
			}
		}
		return t.model.Returned(set.Value(), fn, i)
	})
}

// Give notes an argument that code out of sight passes to a function, as a library does to a callback.
func (fn *Function) Give(param int, argument func() value.Value) {
	if fn.given == nil {
		fn.given = map[int][]func() value.Value{}
	}
	fn.given[param] = append(fn.given[param], argument)
}

// CloseOver replaces the inputs of all functions but one, which may be nil, with what this package passes for them.
func (t *Tracer) CloseOver(v value.Value, except *Function) value.Value {
	return t.Substitute(v, nil, func(input value.Part) (value.Value, bool) {
		switch {
		case except.Takes(input) || input.Has(value.Passed):
			return nil, false
		case input.Kind == value.Formatted || input.Has(value.Keyed):
			return value.Opaque, true
		}
		return t.passed(t.owners[input.Owner-1], int(input.Param)), true
	})
}

// Takes reports whether an input is the function's. For nil, it reports whether the input is a fact's.
func (fn *Function) Takes(input value.Part) bool {
	return fn == nil && input.Owner == 0 || fn != nil && input.Owner == fn.ID
}

// passed returns all that this package passes for a parameter. If other packages may pass
// a string too, that is one more shape: an input with the trait Passed.
func (t *Tracer) passed(fn *Function, param int) value.Value {
	if fn.inputs == nil {
		fn.inputs = make([]Cell, fn.Sig.Params().Len()+1)
	}
	return t.Solve(&fn.inputs[param+1], func() value.Value {
		var set value.Set
		for _, c := range fn.CalledAt {
			set.AddAll(t.CloseOver(c.Passes(param), nil).Mark(value.Passed, value.Text))
		}
		for _, argument := range fn.given[param] {
			set.AddAll(t.CloseOver(argument(), nil))
		}
		if len(fn.CalledAt) == 0 && fn.given[param] == nil {
			set.AddAll(value.Opaque)
		}
		if param != Receiver && t.model.IsString(fn.Sig.Params().At(param).Type()) && fn.Obj != nil && fn.Obj.Exported() {
			set.Add(value.Shape{{Kind: value.Input, Traits: value.Passed, Param: int32(param), Owner: fn.ID}})
		}
		return thinned(set.Value())
	})
}
