package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"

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
	// CutOff says that a bound stopped one of its variables or parameter sinks from being followed.
	CutOff bool

	returns []*ast.ReturnStmt
	results []Cell
	inputs  []Cell // what this package passes, from the receiver on
	given   map[int][]func() value.Value

	inner            []*Function // the literals directly in it
	timing           timing
	defers           bool
	exits, exitKnown bool
	graph            *graph
	checks           []*check          // of a top-level function, with those of the literals in it
	reads            map[string]*local // likewise, by their keys
}

// A timing says when a literal runs.
type timing uint8

const (
	anyTime   timing = iota
	immediate        // func() { … }()
	deferred         // defer func() { … }()
)

func timingOf(lit *syntax.Cursor) timing {
	if !lit.IsCalled() {
		return anyTime
	}
	switch lit.Parent().Parent().Node().(type) {
	case *ast.GoStmt:
		return anyTime
	case *ast.DeferStmt:
		return deferred
	}
	return immediate
}

func (fn *Function) body() *ast.BlockStmt {
	if decl, ok := fn.Syntax.(*ast.FuncDecl); ok {
		return decl.Body
	}
	return fn.Syntax.(*ast.FuncLit).Body
}

// Innermost returns the function, fn or a literal in it, that runs the code at pos.
func (fn *Function) Innermost(pos token.Pos) *Function {
	if inner := holding(fn.inner, pos); inner != nil {
		return inner.Innermost(pos)
	}
	return fn
}

// holding returns the one of some functions, which are in order, whose body holds pos, or nil.
func holding(fns []*Function, pos token.Pos) *Function {
	i := sort.Search(len(fns), func(i int) bool { return fns[i].Syntax.End() > pos })
	if i < len(fns) && syntax.Contains(fns[i].body(), pos) {
		return fns[i]
	}
	return nil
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
	fn := w.number(&Function{Obj: obj, Sig: sig, Syntax: cur.Node(), Outer: w.current, timing: timingOf(cur)})
	fn.FirstCall, fn.EndCall = len(w.Calls), len(w.Calls)
	if fn.Outer == nil {
		w.topLevel = append(w.topLevel, fn)
	} else {
		fn.Outer.inner = append(fn.Outer.inner, fn)
	}
	w.Functions, w.current = append(w.Functions, fn), fn
	declare := func(v *types.Var, i int) {
		if v == nil || isInert(v.Type()) && v.Type() != w.AlsoIndexed {
			return
		}
		w.define(v, &def{at: fn.body().Pos(), cur: cur, compute: func() value.Value {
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
		if len(ret.Results) > 0 && (!isInert(results.At(i).Type()) || results.At(i).Type() == w.AlsoIndexed) {
			from := w.sourceAt(ret.Results, i, results.Len())
			w.convertValue(results.At(i).Type(), from)
			w.record(Assignment{Form: ResultForm, Position: i, Cur: cur, from: from})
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

// Name is the function as code in its package names it.
func (fn *Function) Name() string {
	switch {
	case fn.Obj == nil:
		return "a function literal"
	case fn.Sig.Recv() != nil:
		return syntax.ReceiverName(fn.Sig) + "." + fn.Obj.Name()
	}
	return fn.Obj.Name()
}
