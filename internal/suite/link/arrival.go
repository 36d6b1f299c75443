package link

import (
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// arrivals returns those of the travellers at a place that are news to a unit which reads it.
func (f *flows) arrivals(reader int, read model.Read, held []*traveller) (arrivals []model.Arrival) {
	unknown := false
	for _, t := range held {
		own := t.edge.unit == reader && t.edge.store >= 0
		switch {
		case own || read.Carried && t.direct || !f.meet(t.origin.edge.unit, reader):
		case read.Interest == model.Minters && !t.shape[0].Has(value.Callable) && !t.isOnlyReturned():
		case read.Interest == model.HandMadeText && t.stores() > 1: // a second place may be a general one, such as any object's name
		case t.shape.Is(value.Unknown):
			unknown = true
		case t.shape.Is(model.Argument) && !f.passes(reader, t, read.Interest):
		default:
			a := f.arrival(reader, read, t)
			// At the sink, one ID says as much as another of its kind.
			says := func(b model.Arrival) bool { return !b.AtOrigin && alike(a.Shape, b.Shape) }
			if a.AtOrigin || read.Interest == model.Constants || !slices.ContainsFunc(arrivals, says) {
				arrivals = append(arrivals, a)
			}
		}
	}
	if unknown {
		arrivals = append(arrivals, model.Arrival{Read: read, Shape: value.Opaque[0]})
	}
	return arrivals
}

// stores counts those that a traveller has passed.
func (t *traveller) stores() (n int) {
	for step := t; step != nil; step = step.before {
		if step.edge.store >= 0 {
			n++
		}
	}
	return n
}

// isOnlyReturned reports whether a fresh ID came straight out of the calls that made it, and was kept nowhere on its way.
func (t *traveller) isOnlyReturned() bool {
	for step := t; step != nil; step = step.before {
		if !model.IsResult(step.place) {
			return false
		}
	}
	return !t.shape[len(t.shape)-1].Has(model.Merged) && t.shape[len(t.shape)-1].Kind == model.Fresh
}

func alike(a, b value.Shape) bool {
	return slices.EqualFunc(a, b, func(p, q value.Part) bool {
		return p.Kind == q.Kind && p.Traits == q.Traits && p.Variant == q.Variant && (p.Kind != value.Text || p.Text == q.Text)
	})
}

func (f *flows) arrival(reader int, read model.Read, t *traveller) model.Arrival {
	a := model.Arrival{Read: read, Shape: t.shape, AtOrigin: t.origin.edge.unit != outside && f.answersFor(t.origin.edge.unit, reader)}
	for step := t; step != nil; step = step.before {
		if step.edge.store >= 0 {
			a.Via = append(a.Via, model.StoreName{Package: f.units[step.edge.unit].ID, Index: step.edge.store})
		}
		// Each call of a method mints anew, so its caller answers for the ID. So it does for what it passes itself.
		if step.edge.store == returned && t.shape.Has(model.Fresh, model.Argument) || t.shape[0].Has(value.Callable) {
			a.AtOrigin = false
		}
	}
	slices.Reverse(a.Via)
	return a
}

// passes reports whether a unit passes anything of an interest to an interface's method that returns its argument.
func (f *flows) passes(unit int, t *traveller, interest model.Interest) bool {
	if interest == model.Minters {
		return false
	}
	place := model.ParameterPlace(model.KeyOfPlace(t.place), int(t.shape[0].Param))
	return slices.ContainsFunc(f.units[unit].Links.Stores, func(s model.Store) bool { return s.Place == place && interest.Takes(s.Shape) })
}
