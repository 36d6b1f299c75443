package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A trace is worked out only for the few values that someone asks about, by going back over the index. So no value carries one.

// A Hop says that the value of an expression is put into something that has a name.
// Without a Form, the expression is only an operand of another.
type Hop struct {
	From ast.Expr
	Form Form
	Name string // of a variable or field; for a parameter or result, of the function
}

const (
	// maxTraceWork bounds the shapes and hops that all traces of a package look at, since each may look at
	// all of a table's. Past it, a trace has only the place where its part is made.
	maxTraceWork = 1 << 20
	// maxSearch bounds the expressions that one trace goes back through. Past it, the trace starts where the search is.
	maxSearch = 48
)

// Trace returns the hops by which a part came to be in the value of one of the last ones, from its origin in this package on.
// The first hop has the part as it is there. It returns nil if none of them has the part.
func (t *Tracer) Trace(last []Hop, part value.Part) (hops []Hop, origin value.Part) {
	t.tracing = true
	defer func() { t.tracing = false }()
	visited := map[ast.Expr]bool{}
	var search func(candidates []Hop, part value.Part) (found, had bool)
	search = func(candidates []Hop, part value.Part) (found, had bool) {
		for hop, there := range t.having(candidates, part) {
			had = true
			if visited[hop.From] {
				continue
			}
			visited[hop.From] = true
			if len(visited) < maxSearch && t.Info.Types[hop.From].Value == nil {
				if found, had := search(t.before(hop.From, there), there); found {
					hops = append(hops, hop)
					return true, true
				} else if had {
					continue // it only leads round in a circle
				}
			}
			hops, origin = append(hops, hop), there
			return true, true
		}
		return false, had
	}
	search(last, part)
	if made, ok := part.Node.(ast.Expr); ok && t.traceWork > maxTraceWork && len(last) > 0 {
		return []Hop{{From: made}, last[0]}, part
	}
	return hops, origin
}

// having yields the hops whose value has a part: first those in which it is made, then
// those that have it from the same place, and then those that have one like it, as a callee has.
func (t *Tracer) having(hops []Hop, part value.Part) iter.Seq2[Hop, value.Part] {
	same := func(p value.Part) bool {
		return p.Kind == part.Kind && p.Node == part.Node && (p.Node != nil || p.Text == part.Text)
	}
	alike := func(p value.Part) bool {
		return p.Kind == part.Kind && (p.Text == part.Text || p.Variant == part.Variant && p.Variant != "")
	}
	return func(yield func(Hop, value.Part) bool) {
		for round, matches := range []func(value.Part) bool{same, same, alike} {
			for _, hop := range hops {
				t.traceWork++
				if t.traceWork > maxTraceWork {
					return
				}
				if round == 0 && (part.Node == nil || !syntax.Contains(hop.From, part.Node.Pos())) {
					continue
				}
				if round == 0 && part.Kind == value.Text && t.Info.Types[hop.From].Value == nil && t.CallAt(hop.From) == nil {
					if !yield(hop, part) { // without a look at all the other rows of its table
						return
					}
				} else if there, ok := t.find(hop.From, matches); ok && !yield(hop, there) {
					return
				}
			}
		}
	}
}

// An operand is what traces have worked out of an expression, since each row of a table is traced through the same ones.
type operand struct {
	values [2]value.Value // as it is, and with the arguments of all calls put in
	known  int            // how many of those
}

func (t *Tracer) find(e ast.Expr, matches func(value.Part) bool) (value.Part, bool) {
	o := t.searched[e]
	if o == nil {
		o = &operand{values: [2]value.Value{t.allResults(e)}, known: 1}
		t.searched[e] = o
	}
	for round := range o.values {
		if round == o.known {
			o.values[round], o.known = t.CloseOver(o.values[0], nil), round+1
		}
		t.traceWork += len(o.values[round])
		for _, shape := range o.values[round] {
			if i := slices.IndexFunc(shape, matches); i >= 0 {
				return shape[i], true
			}
		}
	}
	return value.Part{}, false
}

func (t *Tracer) allResults(e ast.Expr) value.Value {
	v := t.Eval(e)
	if tuple, ok := t.Info.TypeOf(e).(*types.Tuple); ok {
		for i := 1; i < tuple.Len(); i++ {
			v = value.Union(v, t.resultOf(e, i).compute())
		}
	}
	return v
}

// before returns the hops that may have brought a part to an expression.
func (t *Tracer) before(e ast.Expr, part value.Part) []Hop {
	var hops []Hop
	c := t.CallAt(e)
	if c == nil || part.Node != e {
		hops = t.operandsOf(e)
	}
	switch v := t.VariableOf(e); {
	case c != nil && c.Body != nil:
		return append(hops, t.Returns(c.Body)...)
	case c != nil && c.Func == nil && part.Node == e:
		return []Hop{{From: c.Expr.Fun}}
	case v != nil && t.locals[v] != nil:
		return t.assigned(v, e.Pos())
	case v != nil:
		return append(hops, t.Stored(v)...)
	}
	return hops
}

// operandsOf returns the outermost expressions within a node that are no part of a function's body.
// It keeps them, since each row of a table is traced through the same literal.
func (t *Tracer) operandsOf(node ast.Node) []Hop {
	hops, known := t.operands[node]
	if known {
		return hops
	}
	ast.Inspect(node, func(inner ast.Node) bool {
		switch inner := inner.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.KeyValueExpr:
		case *ast.SelectorExpr:
			if inner != node {
				hops = append(hops, Hop{From: inner})
			}
			if call, ok := node.(*ast.CallExpr); inner == node || ok && call.Fun == inner {
				hops = append(hops, Hop{From: inner.X})
			}
			return false
		case ast.Expr:
			if inner != node {
				hops = append(hops, Hop{From: inner})
				return false
			}
		}
		return true
	})
	t.operands[node] = slices.Clip(hops)
	return t.operands[node]
}

// Returns gives a hop for each expression that a function returns.
func (t *Tracer) Returns(fn *Function) (hops []Hop) {
	for _, ret := range fn.returns {
		for _, e := range ret.Results {
			hops = append(hops, Hop{e, ResultForm, fn.Name()})
		}
		for v := range fn.Sig.Results().Variables() {
			if len(ret.Results) == 0 && t.locals[v] != nil {
				hops = append(hops, t.assigned(v, ret.Pos())...)
			}
		}
	}
	return hops
}

// Stored gives a hop for each expression that is stored in a field or a package-level variable, or in an entry of it.
func (t *Tracer) Stored(v *types.Var) (hops []Hop) {
	form := VariableForm
	if v.IsField() {
		form = FieldForm
	}
	for _, e := range t.Place(v).exprs {
		hops = append(hops, Hop{e, form, v.Name()})
	}
	for _, cur := range t.Place(v).updates {
		for _, hop := range t.operandsOf(cur.Node()) {
			hops = append(hops, Hop{hop.From, form, v.Name()})
		}
	}
	return hops
}

// assigned gives a hop for each expression that a local may have its value from at pos.
func (t *Tracer) assigned(v *types.Var, pos token.Pos) (hops []Hop) {
	l := t.locals[v]
	defs := t.seenAt(l, pos).assignments()
	if isChannel(v.Type()) {
		defs = l.defs
	}
	for _, d := range defs {
		switch {
		case d.cur == nil:
		case d.expr != nil:
			hops = append(hops, Hop{d.expr, VariableForm, v.Name()})
		case d.cur.Node() == l.fn.Syntax:
			param := int(t.valueOf(d)[0][0].Param)
			for _, c := range l.fn.CalledAt {
				for _, e := range c.Operands(param) {
					hops = append(hops, Hop{e, ParameterForm, l.fn.Name()})
				}
			}
		default:
			for _, hop := range t.operandsOf(d.cur.Node()) {
				if t.VariableOf(hop.From) != v { // what it was before is no step
					hop.Form, hop.Name = VariableForm, v.Name()
				}
				hops = append(hops, hop)
			}
		}
	}
	return hops
}
