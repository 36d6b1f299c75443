package route

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A place is a router, or a group of one, under one arrival.
type place struct {
	arrival
	root    ast.Node // nil if it is out of sight
	library string
	groups  value.Shape // their prefixes
}

// base is what clients put before the paths of the place's root.
func (p place) base() string {
	if p.routedBy != "" && (p.library == "" || p.library == p.routedBy) {
		return p.routed
	}
	return p.stripped
}

func (p place) mount() record.Mount {
	inner := PathOf(p.groups.Outline())
	way := record.Way{Steps: p.steps, Last: record.Router{Library: p.library, Groups: inner}, Shared: p.shared, Spare: p.spare}
	if inner != "" && !strings.HasPrefix(inner, "/") {
		inner = "/" + inner
	}
	return record.Mount{Prefix: p.base() + inner, Gate: p.gate, Inner: inner, Operators: p.signs, Way: way}
}

// places returns where a router may be. The inputs of one function, which may be nil, stay in their groups.
func (m *Model) places(router value.Value, except *flow.Function) []place {
	var list []place
	for _, shape := range value.OrUnknown(model.OrUnshared(m.CloseOver(router, except)).Filter(func(s value.Shape) bool { return !isOpen(s, except) })) {
		var own place
		arrivals := []arrival{{}}
		for _, part := range shape {
			switch {
			case isSign(part):
				own.signs = append(own.signs, signOf(part))
			case isParameter(part) && own.root == nil:
				arrivals = []arrival{{shared: strings.Fields(part.Text), spare: part.Label == spare}}
			case isParameter(part):
			case !isRoot(part):
				own.groups = append(own.groups, part)
			case own.root == nil:
				arrivals, own.root = m.arrivals(part.Node), part.Node
				fallthrough
			default:
				own.library = part.Text
			}
		}
		for _, a := range arrivals {
			a.signs = slices.Concat(a.signs, own.signs)
			list = append(list, place{a, own.root, own.library, own.groups})
		}
	}
	return list
}

// isOpen reports whether a shape holds what only other packages, or the callers of another function than fn, can give.
func isOpen(shape value.Shape, fn *flow.Function) bool {
	return slices.ContainsFunc(shape, func(p value.Part) bool { return p.IsInput() && (p.Has(value.Passed) || fn == nil || !fn.Takes(p)) })
}

// prefixes returns a router's value without its root, and so in a form that other packages can use.
func (m *Model) prefixes(router value.Value, except *flow.Function) value.Value {
	var set value.Set
	for _, p := range m.places(router, except) {
		if !p.spare {
			set.AddAll(m.signed(m.Combine(nil, []value.Value{value.Constant(p.base(), nil), {p.groups}}), p.signs...))
		}
	}
	return value.OrUnknown(set.Value())
}

// placesIn returns where a router is while a function, which may be nil, runs. There is one place at least.
func (m *Model) placesIn(fn *flow.Function, router value.Value) []place {
	places := m.places(router, nil)
	if !slices.ContainsFunc(places, func(p place) bool { return !p.spare }) {
		places = append(places, place{})
	}
	var list []place
	for _, p := range places {
		for _, around := range m.surroundings(fn) {
			list = append(list, around.apply(p))
		}
	}
	return list
}

// mounts returns where a router is served, for the routes that a function registers on it.
func (m *Model) mounts(router value.Value, in *flow.Function) []record.Mount {
	return mountsAt(m.placesIn(in, router))
}

// mountsAt returns the mounts of some places, by prefix and each once.
func mountsAt(places []place) (list []record.Mount) {
	for _, p := range places {
		mount := p.mount()
		same := func(m record.Mount) bool { return m.Prefix == mount.Prefix && reflect.DeepEqual(m, mount) }
		if !slices.ContainsFunc(list, same) {
			list = append(list, mount)
		}
	}
	slices.SortStableFunc(list, func(a, b record.Mount) int { return strings.Compare(a.Prefix, b.Prefix) })
	return list
}

// serving is [Serving] for places.
func serving(places []place, path string, syntax catalog.Syntax) []place {
	list := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !admits(p.gate, Join(p.mount().Prefix, path, syntax)) })
	if slices.ContainsFunc(list, func(p place) bool { return !p.spare }) {
		return list
	}
	for _, p := range places {
		if !admits(p.gate, Join(p.mount().Prefix, path, syntax)) {
			p.stripped, p.routedBy = p.gate, ""
			list = append(list, p)
		}
	}
	return list
}

// paths returns each path that a value may be, with what this package passes put in.
func (m *Model) paths(v value.Value) []string {
	list := outlines(m.prefixes(v, nil))
	for i, outline := range list {
		list[i] = PathOf(outline)
	}
	return list
}
