package link

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// An edge takes what one shared place holds to another.
type edge struct {
	to    string
	unit  int
	store int // its index among the unit's, or one of the kinds below
}

// The edges that join an interface to an implementation.
const (
	dispatched = -1 - iota // an argument reaches the implementation's sinks
	kept                   // and whatever that keeps it in
	returned
)

// flows is the graph of a repository's shared places.
type flows struct {
	*importGraph
	edges         map[string][]edge   // by the place that they leave
	sources       map[string][]string // by place, those that have an edge to it
	stored        map[string]bool     // the places that have a store
	unimplemented map[string]bool     // the results of interfaces that no type in sight implements
}

// A traveller is a shape on its way from the store where it starts.
type traveller struct {
	shape  value.Shape
	place  string
	edge   edge       // by which it came there
	before *traveller // nil at the start
	origin *traveller
	joins  int  // how many stores on its way have added to it
	direct bool // as in [model.Store], of the last store
}

// Flow returns, for each unit, what other packages' stores bring to its reads.
func Flow(units []Unit) []model.Linked {
	f := &flows{newImportGraph(units), map[string][]edge{}, map[string][]string{}, map[string]bool{}, map[string]bool{}}
	for i, u := range units {
		for j, s := range u.Links.Stores {
			f.stored[s.Place] = true
			if input, ok := sharedIn(s.Shape); ok {
				f.addEdge(input.Text, edge{s.Place, i, j})
			}
		}
	}
	f.connectInterfaces()
	linked := make([]model.Linked, len(units))
	for interest := range model.Interests {
		held := f.spread(interest)
		for i, u := range units {
			for _, read := range u.Links.Reads {
				if read.Interest == interest {
					linked[i].Arrivals = append(linked[i].Arrivals, f.arrivals(i, read, held[read.Place])...)
				}
			}
		}
	}
	return linked
}

// sharedIn returns the input by which a store's shape depends on another place. Any other in it counts as unknown.
// In base + "/users/{id}", the constant is worth having without it.
func sharedIn(s value.Shape) (value.Part, bool) {
	for _, part := range slices.Backward(s) {
		if part.IsShared() {
			return part, true
		} else if part.Kind == value.Text && strings.Contains(part.Text, "/") || part.Kind == model.Fresh {
			break
		}
	}
	return value.Part{}, false
}

func (f *flows) addEdge(from string, e edge) {
	if from != e.to && (e.store >= 0 || !slices.Contains(f.edges[from], e)) {
		f.edges[from], f.sources[e.to] = append(f.edges[from], e), append(f.sources[e.to], from)
	}
}

// leadingToReads returns the places from which a value can get to a read with an interest.
func (f *flows) leadingToReads(interest model.Interest) map[string]bool {
	leads := map[string]bool{}
	var queue []string
	for _, u := range f.units {
		for _, read := range u.Links.Reads {
			if read.Interest == interest {
				queue = append(queue, read.Place)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !leads[queue[0]] {
			leads[queue[0]], queue = true, append(queue, f.sources[queue[0]]...)
		}
	}
	return leads
}

// maxJoins bounds the stores that add to one shape, which in a cycle would never end.
const maxJoins = 2

// spread returns what each place that matters holds of an interest, by the shortest way from each store.
func (f *flows) spread(interest model.Interest) map[string][]*traveller {
	type visit struct {
		place, outline string
		origin         *traveller
		direct         bool
	}
	leads, held, seen := f.leadingToReads(interest), map[string][]*traveller{}, map[visit]bool{}
	var queue []*traveller
	reach := func(t *traveller) {
		key := visit{t.place, t.shape.Outline(), t.origin, t.direct}
		if (interest.Takes(t.shape) || t.shape.Is(model.Argument)) && !seen[key] {
			seen[key], held[t.place], queue = true, append(held[t.place], t), append(queue, t)
		}
	}
	// What no code in sight fills is filled by code out of sight.
	for place := range leads {
		if interest == model.Constants && (f.unimplemented[place] || model.IsField(place) && !f.stored[place]) {
			start := &traveller{shape: value.Opaque[0], place: place, edge: edge{place, outside, kept}}
			start.origin = start
			reach(start)
		}
	}
	slices.SortFunc(queue, func(a, b *traveller) int { return strings.Compare(a.place, b.place) })
	for i, u := range f.units {
		for j, s := range u.Links.Stores {
			if _, depends := sharedIn(s.Shape); leads[s.Place] && !depends {
				start := &traveller{shape: substituted(s.Shape, value.Part{}, nil), place: s.Place, edge: edge{s.Place, i, j}, direct: s.Direct}
				start.origin = start
				reach(start)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range f.edges[queue[0].place] {
			if leads[e.to] && f.meet(queue[0].origin.edge.unit, e.unit) {
				if next := f.along(queue[0], e); next.joins <= maxJoins {
					reach(next)
				}
			}
		}
	}
	return held
}

// along returns a traveller as it is once it has taken an edge.
func (f *flows) along(t *traveller, e edge) *traveller {
	next := &traveller{t.shape, e.to, e, t, t.origin, t.joins, t.direct && e.store == dispatched}
	if e.store >= 0 {
		s := f.units[e.unit].Links.Stores[e.store]
		input, _ := sharedIn(s.Shape)
		next.shape, next.direct = substituted(s.Shape, input, t.shape), s.Direct
		if len(s.Shape) > 1 {
			next.joins++
		}
	}
	return next
}

// substituted returns a shape with another put in for one of its inputs, and the other inputs unknown.
// What stood for an argument of some call is unknown too.
func substituted(s value.Shape, input value.Part, given value.Shape) value.Shape {
	if !s.Has(value.Input) {
		return s
	}
	argument := value.Value{given}.Edit(func(p value.Part) value.Part {
		if p.Kind == model.Argument {
			return value.Part{Traits: p.Traits & value.Callable}
		}
		return p
	})
	if len(given) > 0 && given[0].Has(value.Callable) {
		argument = value.Value{given} // its call is still to come
	}
	return value.Algebra{Laws: model.Laws{}}.Substitute(value.Value{s}, nil, func(p value.Part) (value.Value, bool) {
		if p == input {
			return argument, true
		}
		return value.Opaque, true
	})[0]
}
