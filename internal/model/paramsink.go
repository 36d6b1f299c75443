package model

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
)

// A ParamSink is a sink whose value depends on a function's inputs.
type ParamSink = flow.ParamSink[Detail]

func (m *Package) sameSink(a, b Detail) bool {
	if !m.SinkRules[a.Kind].NameTells {
		a.Name, a.Form = b.Name, b.Form
	}
	return a == b
}

// FollowOwn makes each parameter sink of this package's functions a sink at their calls, to any depth.
func (m *Package) FollowOwn() {
	m.paramSinks.Follow(func(c *flow.Call, ps ParamSink) { m.follow(m.Calls[c.Index], ps) })
}

// FollowImported emits the sinks that a call's arguments reach in another package.
func (m *Package) FollowImported(c *Call) {
	if c.Callee.Summary != nil {
		for _, ps := range c.Callee.Summary.ParamSinks {
			m.follow(c, ps)
		}
	}
}

// follow emits the sink that a parameter sink of the callee becomes at one call.
func (m *Package) follow(c *Call, ps ParamSink) {
	rule := &m.SinkRules[ps.Detail.Kind]
	argument := rule.Argument
	if argument == nil {
		argument = (*Call).Value
	}
	s := &Sink{Detail: ps.Detail, Op: c.Expr, Value: m.apply(c, inherited(ps.Value, c.Expr), argument)}
	if rule.Matters == nil && !m.Concerns(s) {
		return
	}
	s.Context = m.apply(c, inherited(ps.Context, c.Expr), argument)
	s.Node, s.Via = m.argumentFor(c, ps.Value, rule.Prefers), c.Callee.Name()
	if m.Concerns(s) && (rule.AtCall == nil || rule.AtCall(s, c)) {
		m.Emit(*s)
	}
}

// inherited marks what a callee has added to its inputs.
func inherited(v value.Value, at ast.Node) value.Value {
	return Enter(v, at).Edit(func(p value.Part) value.Part {
		if p.Kind != value.Unknown && (!p.IsInput() || p.Owner == value.Nobody) {
			p.Traits |= value.Inherited
		}
		return p
	})
}

// argumentFor returns the first argument of a call that a value takes, unless prefers, if given, accepts a later one.
func (m *Package) argumentFor(c *Call, v value.Value, prefers func(value.Value) bool) ast.Node {
	var first ast.Node
	for _, part := range slices.Concat(v...) {
		if !part.IsInput() || !c.Body.Takes(part) {
			continue
		}
		for _, arg := range c.Operands(int(part.Param)) {
			if prefers == nil || prefers(m.Eval(arg)) {
				return arg
			}
			first = cmp.Or[ast.Node](first, arg)
		}
	}
	return cmp.Or[ast.Node](first, c.Expr)
}

// FollowField emits the sinks that a value reaches in another package by being stored in a field of its:
//
//	web.Route{Path: "/orders/{id}"}
func (m *Package) FollowField(a flow.Assignment) {
	if !m.IsString(a.Field.Type()) {
		return
	}
	summary := m.ImportSummary(a.Field.Origin())
	if summary == nil {
		return
	}
	apply := func(v value.Value) value.Value {
		return m.Substitute(inherited(v, a.Expr), a.Expr, func(input value.Part) (value.Value, bool) {
			return a.Value(), input.Owner == 0
		})
	}
	for _, ps := range summary.ParamSinks {
		s := Sink{Detail: ps.Detail, Context: apply(ps.Context), Value: apply(ps.Value), Node: a.Expr, Via: "the field " + a.Name}
		if complete := m.SinkRules[s.Kind].AtField; complete != nil {
			complete(&s, a)
		}
		m.Emit(s)
	}
}
