package route

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/result/record"
)

// A Linker completes the mounts of one package with the handovers of the others.
type Linker struct {
	handed map[string][]record.Mount // by shared place
	served map[string][]place        // the same, once they are complete themselves
}

// NewLinker returns a linker for all the handovers of a run.
func NewLinker(handovers []record.Handover) *Linker {
	l := &Linker{map[string][]record.Mount{}, map[string][]place{}}
	for _, h := range handovers {
		l.handed[h.Place] = append(l.handed[h.Place], h.Mounts...)
	}
	return l
}

// Complete returns a router's mounts as the whole run shows them.
func (l *Linker) Complete(mounts []record.Mount) (list []record.Mount) {
	var linked []place
	for _, mount := range mounts {
		if outer := l.outside(mount); len(outer) > 0 {
			linked = append(linked, replay(mount, outer)...)
		} else if !mount.Way.Spare {
			list = append(list, mount)
		}
	}
	list = append(list, mountsAt(linked)...)
	slices.SortStableFunc(list, func(a, b record.Mount) int { return strings.Compare(a.Prefix, b.Prefix) })
	return list
}

// outside returns where other packages serve the first router on a mount's way.
func (l *Linker) outside(mount record.Mount) (list []place) {
	for _, shared := range mount.Way.Shared {
		list = append(list, l.servedAt(shared)...)
	}
	return list
}

// servedAt returns where the routers of a shared place are served. The empty place among them stands for what is not known.
func (l *Linker) servedAt(shared string) []place {
	if list, known := l.served[shared]; known {
		return list
	}
	l.served[shared] = nil // a circle adds no way in
	var list []place
	for _, mount := range l.handed[shared] {
		outer := l.outside(mount)
		if len(outer) == 0 && !mount.Way.Spare {
			outer = []place{{}}
		}
		for _, p := range replay(mount, outer) {
			same := func(q place) bool {
				return q.arrival.equal(p.arrival) && q.library == p.library && q.groups.Outline() == p.groups.Outline()
			}
			if len(list) <= maxArrivals && !slices.ContainsFunc(list, same) {
				list = append(list, p)
			}
		}
	}
	// Where unrelated routers pass through one place, nothing tells which of several prefixes is whose.
	mixed := strings.HasPrefix(shared, anyPlace) &&
		slices.ContainsFunc(list, func(p place) bool { return p.mount().Prefix != list[0].mount().Prefix || p.gate != list[0].gate })
	if mixed || len(list) > maxArrivals {
		list = []place{{}}
	}
	l.served[shared] = list
	return list
}

// replay returns the places that a mount's way leads to, from those of its first router.
func replay(mount record.Mount, from []place) []place {
	enter := func(r record.Router) {
		for i, p := range from {
			from[i].library, from[i].groups = cmp.Or(r.Library, p.library), slices.Concat(p.groups, value.Constant(r.Groups, nil)[0])
		}
	}
	from = slices.Clone(from)
	for _, step := range mount.Way.Steps {
		enter(step.From)
		arrivals := take(step, from)
		from = from[:0]
		for _, a := range arrivals {
			from = append(from, place{arrival: a})
		}
	}
	enter(mount.Way.Last)
	for i := range from {
		for _, sign := range mount.Operators {
			if !slices.Contains(from[i].signs, sign) {
				from[i].signs = append(slices.Clip(from[i].signs), sign)
			}
		}
	}
	return from
}
