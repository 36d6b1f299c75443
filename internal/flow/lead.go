package flow

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A lead is a [Lead] of a function of this package.
type lead struct {
	Lead
	owner  *function
	parent *lead
}

// maxLeads bounds a function's leads of one kind.
const maxLeads = 48

// addLeads makes a sink a lead of each function whose inputs it holds.
func (t *tracer) addLeads(s *Sink, parent *lead) {
	rule := sinkRules[s.Kind].leads
	if rule == noInputs || t.settledHere(s) {
		return
	}
	counts := func(p Part) bool {
		return p.isInput() && (!p.Has(Passed) || rule == keptInputs) && (s.Kind != ExposeSink || !p.Has(Checked))
	}
	var owners []*function
	for _, shape := range slices.Concat(s.Value, s.needles()) {
		for _, part := range shape {
			whole := len(shape) == 1 || rule != wholeInputs || s.Kind == ExposeSink
			if whole && counts(part) && !slices.Contains(owners, part.owner) {
				owners = append(owners, part.owner)
			}
		}
	}
	for _, owner := range owners {
		owned := func(p Part) bool { return counts(p) && p.owner == owner }
		l := &lead{Lead{s.Detail, s.Value.filter(func(s Shape) bool { return slices.ContainsFunc(s, owned) }), s.Context}, owner, parent}
		if rule == wholeInputs {
			l.Value = inputsAmong(l.Value, owned, s.Kind == ExposeSink)
		}
		if len(l.Value) == 0 {
			l.Value = unknown
		}
		t.addLead(l)
	}
}

// needles returns the needles that a caller could make a registered prefix.
func (s *Sink) needles() Value {
	if s.Cut != catalog.TrimPrefix {
		return nil
	}
	return s.Context.filter(func(shape Shape) bool { return len(shape) == 1 })
}

// inputsAmong returns the owned inputs that are a whole shape, or with anywhere all of them, each as a shape.
func inputsAmong(v Value, owned func(Part) bool, anywhere bool) Value {
	var set shapeSet
	for _, shape := range v {
		for _, part := range shape {
			if owned(part) && (anywhere || len(shape) == 1) {
				part.Traits &^= InURL
				part.node = nil
				set.add(Shape{part})
			}
		}
	}
	return set.shapes
}

// settledHere reports whether a sink's finding, if any, lies where the sink is, whatever callers pass.
func (t *tracer) settledHere(s *Sink) bool {
	switch s.Kind {
	case CutSink:
		if s.Cut == catalog.TakeSuffix || s.Is(Chooses) {
			return true
		}
		_, opened := s.OpensRequestID(t.policy.RequestIDs.ByName)
		return opened || t.OwnsFormat
	case IDSink:
		// The parameter was a destination of its own, and this one says no more.
		return s.Entity == "" && !s.Is(OwnID) && !slices.ContainsFunc(s.Value.Wholes(Input), func(p Part) bool { return !p.Has(AsID) })
	}
	return false
}

func (t *tracer) addLead(l *lead) {
	count := 0
	for _, known := range l.owner.leads {
		if known.Detail.Kind != l.Detail.Kind {
			continue
		}
		if count++; known.sameAs(l) {
			return
		}
	}
	// A function that passes a longer string to itself would never run out of leads.
	if sinkRules[l.Detail.Kind].leads != wholeInputs && count > 0 {
		for earlier := l.parent; earlier != nil; earlier = earlier.parent {
			if earlier.owner == l.owner {
				return
			}
		}
	}
	if count == maxLeads {
		t.cutOff++
		return
	}
	l.owner.leads = append(l.owner.leads, l)
	t.queue = append(t.queue, l)
}

func (l *lead) sameAs(other *lead) bool {
	a, b := l.Detail, other.Detail
	if a.Kind != CutSink {
		a.Name, b.Name = "", ""
		a.Form, b.Form = 0, 0
	}
	return a == b && alike(l.Value, other.Value) && alike(l.Context, other.Context)
}

// alike reports whether two values are equal but for where their parts were made.
func alike(a, b Value) bool {
	const telling = Checked | Passed | Inbound | paramName | headerName
	return slices.EqualFunc(a, b, func(a, b Shape) bool {
		return slices.EqualFunc(a, b, func(a, b Part) bool {
			return a.Kind == b.Kind && a.Text == b.Text && a.Param == b.Param && a.owner == b.owner && a.Traits&telling == b.Traits&telling
		})
	})
}

func (t *tracer) followLeads() {
	for i := 0; i < len(t.queue); i++ {
		l := t.queue[i]
		for _, c := range l.owner.calls {
			t.follow(c, l.Lead, l)
		}
	}
	t.queue = nil
}

// follow emits the sink that a lead of the callee becomes at one call.
func (t *tracer) follow(c *call, l Lead, parent *lead) {
	operand := t.operand
	if l.Detail.Kind == ResponseSink {
		operand = func(c *call, i catalog.Operand) Value { return t.payload(c.operand(i)) }
	}
	s := Sink{Detail: l.Detail, Op: c.expr, Via: c.callee.Name()}
	s.Value = t.applied(c, inherited(l.Value, c.expr), operand)
	if !s.Value.has(Input, Formatted) && !s.matters() && s.Cut != catalog.TrimPrefix {
		return
	}
	s.Context = t.applied(c, inherited(l.Context, c.expr), operand)
	s.Node = t.argumentFor(c, l)
	if limit := c.operand(catalog.Operand(s.Limit - 1)); s.Limit > 0 && limit != nil {
		s.High, s.Limit = t.bound(limit)
	}
	if s.Kind == CutSink {
		// Whatever a function that gives a truth does inside, its call is a test.
		if isBool(t.info.TypeOf(c.expr)) {
			s.Flags |= t.cutCircumstances(catalog.Probe, c.cur, s.Node)
		} else {
			s.Flags |= t.cutCircumstances(s.Cut, c.cur, s.Node)
		}
		if c.callee.givesVerdict() {
			s.Flags |= Chooses
		}
	}
	if key, ok := s.Node.(ast.Expr); ok && s.Kind == OrderSink && t.breaksTie(c.cur, key) {
		return
	}
	t.emit(s, parent)
}

func inherited(v Value, at ast.Node) Value {
	return v.enter(at).edit(func(p Part) Part {
		if p.Kind != Unknown && !p.isInput() {
			p.Traits |= Inherited
		}
		return p
	})
}

// argumentFor returns the argument of a call that a lead is about: the first one that
// it takes, unless a later one holds a route's parameter.
func (t *tracer) argumentFor(c *call, l Lead) ast.Node {
	var first ast.Node
	for _, shape := range l.Value {
		for _, part := range shape {
			if !part.isInput() || part.owner != c.callee.local {
				continue
			}
			for _, arg := range c.operands(part.Param) {
				if l.Detail.Kind != RouteSink || hasParameter(t.eval(arg)) {
					return arg
				}
				if first == nil {
					first = arg
				}
			}
		}
	}
	if first == nil {
		return c.expr
	}
	return first
}

// hasParameter reports whether any text of a value could be a route's parameter.
func hasParameter(v Value) bool { return slices.ContainsFunc(v.Parts(Text), Part.hasParameter) }

func (p Part) hasParameter() bool { return strings.ContainsAny(p.Text, "{:*") }

// followField emits the sinks that storing a value in another package's field reaches there.
func (t *tracer) followField(a assignment) {
	if !t.class(a.field.Type()).isString {
		return
	}
	summary := t.importSummary(a.field.Origin())
	if summary == nil {
		return
	}
	stored := func(input Part) (Value, bool) { return t.evalSource(a.rvalue), input.owner == nil }
	for _, l := range summary.Leads {
		context := inherited(l.Context, a.expr).substitute(a.expr, stored)
		if l.Detail.Kind == RouteSink {
			context = combine(a.expr, []Value{t.routersGivenTo(a.field.Pkg(), a.fn), context})
		}
		t.emit(Sink{
			Detail:  l.Detail,
			Value:   inherited(l.Value, a.expr).substitute(a.expr, stored),
			Context: context,
			Node:    a.expr,
			Via:     "the field " + a.field.Name(),
		}, nil)
	}
}
