package flow

import (
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
)

// A ParamSink is a sink, a place where a value lands, whose value depends on its function's inputs.
// At each call of that function it is a sink again, with the arguments put in. D describes the sink.
type ParamSink[D comparable] struct {
	Detail         D
	Value, Context value.Value
}

// A Propagation says which inputs make one kind of sink a parameter sink.
type Propagation struct {
	Inputs Inputs
	Unless value.Traits // an input with one of these does not count
}

// Inputs says where in a value an input counts.
type Inputs uint8

const (
	NoInputs    Inputs = iota
	WholeInputs        // where it is a whole shape
	EachInput          // anywhere, and without the rest of its shape
	AnyInputs          // anywhere, in its shape
	KeptInputs         // like AnyInputs, and also where a callee has kept it in a field
)

// ParamSinks collects the parameter sinks of a package's functions.
type ParamSinks[D comparable] struct {
	Tracer *Tracer
	// Same reports whether two descriptions are of one sink.
	Same func(a, b D) bool
	// Telling are the traits in which the values of one sink may not differ.
	// Positional are those that an input loses when it is taken out of its shape.
	Telling, Positional value.Traits

	byOwner   map[value.Owner][]*paramSink[D]
	queue     []*paramSink[D] // not yet applied to their function's calls
	following *paramSink[D]
}

type paramSink[D comparable] struct {
	ParamSink[D]
	kind   *Propagation
	owner  value.Owner
	parent *paramSink[D] // of which it is an instance, if any
}

// maxParamSinks bounds a function's parameter sinks of one kind.
const maxParamSinks = 48

// Add makes a sink a parameter sink of each function whose inputs are in its value, or in also.
func (ps *ParamSinks[D]) Add(kind *Propagation, s ParamSink[D], also value.Value) {
	counts := func(p value.Part) bool {
		return p.IsInput() && p.Owner != value.Nobody && (!p.Has(value.Passed) || kind.Inputs == KeptInputs) && !p.Has(kind.Unless)
	}
	var owners []value.Owner
	for _, shape := range slices.Concat(s.Value, also) {
		for _, part := range shape {
			if counts(part) && (len(shape) == 1 || kind.Inputs != WholeInputs) && !slices.Contains(owners, part.Owner) {
				owners = append(owners, part.Owner)
			}
		}
	}
	for _, owner := range owners {
		owned := func(p value.Part) bool { return counts(p) && p.Owner == owner }
		own := s
		own.Value = s.Value.Filter(func(shape value.Shape) bool { return slices.ContainsFunc(shape, owned) })
		if kind.Inputs < AnyInputs {
			own.Value = ps.inputsAmong(own.Value, owned, kind.Inputs)
		}
		own.Value = value.OrUnknown(own.Value)
		ps.add(&paramSink[D]{own, kind, owner, ps.following})
	}
}

// inputsAmong returns the owned inputs that count, each as a shape.
func (ps *ParamSinks[D]) inputsAmong(v value.Value, owned func(value.Part) bool, inputs Inputs) value.Value {
	var set value.Set
	for _, shape := range v {
		for _, part := range shape {
			if owned(part) && (inputs == EachInput || len(shape) == 1) {
				part.Traits, part.Node = part.Traits&^ps.Positional, nil
				set.Add(value.Shape{part})
			}
		}
	}
	return set.Value()
}

func (ps *ParamSinks[D]) add(s *paramSink[D]) {
	count := 0
	for _, known := range ps.byOwner[s.owner] {
		if known.kind != s.kind {
			continue
		}
		if ps.Same(known.Detail, s.Detail) && ps.alike(known.Value, s.Value) && ps.alike(known.Context, s.Context) {
			return
		}
		count++
	}
	// A function that passes a longer string to itself would never run out of sinks: func f(p string) { f(p + "/a") }
	for earlier := s.parent; earlier != nil && count > 0 && s.kind.Inputs >= AnyInputs; earlier = earlier.parent {
		if earlier.owner == s.owner {
			return
		}
	}
	if count == maxParamSinks {
		ps.Tracer.owners[s.owner-1].CutOff = true
		return
	}
	if ps.byOwner == nil {
		ps.byOwner = map[value.Owner][]*paramSink[D]{}
	}
	ps.byOwner[s.owner], ps.queue = append(ps.byOwner[s.owner], s), append(ps.queue, s)
}

// alike reports whether two values are equal but for where their parts were made.
func (ps *ParamSinks[D]) alike(a, b value.Value) bool {
	return slices.EqualFunc(a, b, func(a, b value.Shape) bool {
		return slices.EqualFunc(a, b, func(a, b value.Part) bool {
			return a.Kind == b.Kind && a.Text == b.Text && a.Param == b.Param && a.Owner == b.Owner &&
				(a.Traits^b.Traits)&ps.Telling == 0
		})
	})
}

// Follow calls apply for each parameter sink and each call of its function, until that adds no more.
func (ps *ParamSinks[D]) Follow(apply func(*Call, ParamSink[D])) {
	for i := 0; i < len(ps.queue); i++ {
		ps.following = ps.queue[i]
		for _, c := range ps.Tracer.owners[ps.following.owner-1].CalledAt {
			apply(c, ps.following.ParamSink)
		}
	}
	ps.queue, ps.following = nil, nil
}

// Of returns a function's parameter sinks.
func (ps *ParamSinks[D]) Of(fn *Function) []ParamSink[D] {
	var sinks []ParamSink[D]
	for _, s := range ps.byOwner[fn.ID] {
		sinks = append(sinks, s.ParamSink)
	}
	return sinks
}
