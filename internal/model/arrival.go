package model

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
)

// emitArrivals notes the shared places that a sink reads, and emits it again with what arrives there:
// once for each arrival, since each has a finding of its own. IDs stay together, since one that fits excuses the others.
func (m *Package) emitArrivals(s Sink) {
	arrived := m.arrivalsIn(s.Value, &s, interestsOf(&s))
	if s.Kind == IDSink && arrived != nil {
		arrived = []value.Value{value.Union(arrived...)}
	}
	emit := func(again Sink) {
		if m.SinkRules[s.Kind].matters(&again) {
			m.sinks[s.Kind] = append(m.sinks[s.Kind], &again)
		}
	}
	for _, v := range arrived {
		again := s
		again.Value = v
		if s.Kind == OrderSink && s.Context != nil {
			again.Context = value.Union(append(m.arrivalsIn(s.Context, &s, interests[s.Kind]), s.Context)...)
		}
		emit(again)
	}
	if s.Kind == JoinSink && !HasFresh(s.Context) { // "usr_" + gen.Next()
		if ids := m.arrivalsIn(s.Context, &s, []Interest{FreshIDs}); ids != nil {
			s.Context = value.Union(ids...)
			emit(s)
		}
	}
}

// interestsOf returns what a sink wants from other packages. A name alone is too little to go by there: much that is
// called a URL is fetched, and a parameter called id takes any key.
func interestsOf(s *Sink) []Interest {
	switch {
	case s.Kind == JoinSink && !HasFresh(s.Context), s.Kind == LinkSink && s.Form != 0:
		return nil
	case s.Kind == IDSink && s.Form == flow.ParameterForm:
		return []Interest{FreshIDs}
	}
	return interests[s.Kind]
}

// arrivalsIn returns what the shapes of a sink's value become with each arrival.
func (m *Package) arrivalsIn(v value.Value, s *Sink, wanted []Interest) (arrived []value.Value) {
	rule := &m.SinkRules[s.Kind]
	for _, shape := range v {
		for i, input := range shape {
			// What a wrapper puts before a route is its router's prefix, of which each instance has its own.
			if s.Kind == RouteSink && i < len(shape)-1 && (s.Via != "" || shape[len(shape)-1].IsInput()) {
				continue
			}
			if input.Kind != value.Input || input.Has(rule.Unless|value.Keyed) || rule.Inputs == flow.WholeInputs && len(shape) > 1 {
				continue
			}
			read, ok := m.readOf(input, rule)
			for j := 0; ok && j < len(wanted); j++ {
				read.Interest = wanted[j]
				if input.Has(Stored) && read.Interest != RequestIDs && read.Interest != Unchecked || input.Has(AsID) && read.Interest == HandMadeText {
					continue // it was judged where it became an ID
				}
				for _, given := range m.Arriving(read, input, s.Node) {
					given = m.WithArguments(m.CallAt(input.Node), given)
					arrived = append(arrived, m.Substitute(value.Value{shape}, s.Node, func(p value.Part) (value.Value, bool) { return given, p == input }))
				}
			}
		}
	}
	return arrived
}

// readOf returns the shared place that an input of a sink stands for. A method's parameter has one, for the calls through an interface.
func (m *Package) readOf(input value.Part, rule *SinkRule) (Read, bool) {
	kept := rule.Inputs == flow.KeptInputs
	if input.IsShared() {
		return Read{Place: input.Text, Carried: kept && input.Owner != value.Nobody}, true
	}
	fn := m.Owner(input)
	if fn == nil || fn.Obj == nil || fn.Sig.Recv() == nil || input.Has(value.Passed) || m.SharedParameter(fn, int(input.Param)) == "" {
		return Read{}, false
	}
	isPort := kept && fn.Sig.Results().Len() > 0 && HasFresh(m.Result(fn, 0))
	return Read{Place: DynamicPlace(m.KeyOf(fn.Obj), int(input.Param)), Carried: isPort}, true
}

// SiteOf returns where a finding about a part lies: at a site, unless the part came from a package that is to answer for it.
func (m *Package) SiteOf(p value.Part, at source.Site) source.Site {
	if d, ok := m.DeliveryOf(p); ok && d.Origin.File != "" {
		return d.Origin
	}
	return at
}

// Checks reports whether findings count in a file: one of the package's, or one from which a value arrives.
func (m *Package) Checks(file string) bool {
	return m.Scope.Checks(file) || m.Scope.File(file) == nil && m.Linked != nil &&
		slices.ContainsFunc(m.Linked.Arrivals, func(a Arrival) bool { return a.Origin.File == file })
}

// A Cause is the part of a value that a finding is about, and the expression that has the value.
type Cause struct {
	Expr ast.Node
	Part value.Part
}

// Caused returns the site of a record about a part of the value of e, as [Package.SiteOf] does, and remembers the cause.
func (m *Package) Caused(at, e ast.Node, p value.Part) source.Site {
	site := m.SiteOf(p, m.Scope.Site(at))
	if _, arrived := m.DeliveryOf(p); !arrived {
		e = at
	}
	m.Causes[site] = append(m.Causes[site], Cause{e, p})
	return site
}
