package route

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// An arrival is the state of the requests that are handed to a router. Most routers match the path of the URL,
// from which only http.StripPrefix cuts anything. A library with mounts keeps its own count of what they have matched.
type arrival struct {
	gate             string // what the path that the client sent begins with
	stripped         string // what has been cut from it
	routed, routedBy string // what the mounts of a library have matched, and that library
	signs            []record.Sign
}

// An entrance is the ways in which requests come to one root.
type entrance struct {
	ways     []func() []arrival
	arrivals []arrival
	entered  bool
}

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
	if inner != "" && !strings.HasPrefix(inner, "/") {
		inner = "/" + inner
	}
	return record.Mount{Prefix: p.base() + inner, Gate: p.gate, Inner: inner, Operators: p.signs}
}

// findMounts notes each way in which requests come to a router from another.
func (m *Model) findMounts() {
	for _, c := range m.Calls {
		role, registers := model.RoleOf[catalog.Route](c.Callee)
		switch {
		case registers && role.InPlace && role.Router == catalog.Receiver:
			m.enter(c.Value(catalog.Receiver), func() []arrival { return m.stripping(c.Value(role.Template), []place{{}}) })
		case registers:
			handed := slices.DeleteFunc(slices.Clone(c.Args), func(e ast.Expr) bool { return e == c.Arg(role.Router) })
			m.enter(m.handlers(handed), func() []arrival { return m.handedOn(c, role) })
		case model.HasRole[catalog.StripPrefix](c.Callee):
			m.enter(m.handlers(c.Args), func() []arrival { return m.stripping(c.Value(0), m.places(m.root(c.Expr), nil)) })
		case len(m.MadeBy(c)) > 0:
			// Each call of a function that makes a router gives another one, which is mounted on its own.
			m.enter(m.MadeBy(c), func() (list []arrival) {
				for _, p := range m.places(m.signed(m.root(c.Expr), slices.Concat(m.signsOf(c.Caller), m.signsOfTarget(c))...), nil) {
					list = append(list, p.arrival)
				}
				return list
			})
		}
	}
}

func (m *Model) enter(routers value.Value, way func() []arrival) {
	for _, shape := range m.CloseOver(routers, nil) {
		if i := slices.IndexFunc(shape, isRoot); i >= 0 {
			if m.entrances[shape[i].Node] == nil {
				m.entrances[shape[i].Node] = &entrance{}
			}
			m.entrances[shape[i].Node].ways = append(m.entrances[shape[i].Node].ways, way)
		}
	}
}

// stripping returns what becomes of the requests at some places when a prefix is cut from their paths.
func (m *Model) stripping(prefix value.Value, from []place) (list []arrival) {
	for _, p := range from {
		for _, cut := range m.paths(prefix) {
			next := p.arrival
			next.stripped = strings.TrimSuffix(Join(next.stripped, cut, 0), "/")
			list = append(list, next)
		}
	}
	return list
}

// handedOn returns the requests that a registration hands to its handler, if they are those of a whole subtree.
// A handler of one path may have been given a router for any purpose.
func (m *Model) handedOn(c *model.Call, role catalog.Route) (list []arrival) {
	parents := m.placesIn(c.Caller, m.signed(m.routerOf(c, role), m.checksOf(c)...))
	for _, template := range m.paths(m.templateOf(c, role)) {
		prefix, isSubtree := subtree(template)
		if !isSubtree && !role.IsGroup() {
			continue
		}
		for _, p := range serving(parents, prefix, role.Syntax) {
			next, parent := p.arrival, p.mount()
			next.gate, _ = subtree(Join(parent.Prefix, prefix, role.Syntax))
			if role.Mounts {
				next.routed, next.routedBy = next.gate, library(c)
			} else if parent.Inner != "" && hasMounts(library(c)) { // chi's groups are mounts
				next.routed, next.routedBy = parent.Prefix, library(c)
			}
			list = append(list, next)
		}
	}
	return list
}

func hasMounts(importPath string) bool {
	for _, roles := range catalog.Roles(importPath) {
		if role, _ := catalog.Find[catalog.Route](roles); role.Mounts {
			return true
		}
	}
	return false
}

// serving is [Serving] for places.
func serving(places []place, path string, syntax catalog.Syntax) []place {
	list := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !admits(p.gate, Join(p.mount().Prefix, path, syntax)) })
	if len(list) > 0 {
		return list
	}
	for _, p := range places {
		p.stripped, p.routedBy = p.gate, ""
		list = append(list, p)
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

// maxArrivals bounds the ways to one router, which multiply with each level of mounts.
const maxArrivals = 64

// arrivals returns the requests that come to a root. Those of a router that is mounted nowhere come straight from clients.
func (m *Model) arrivals(root ast.Node) []arrival {
	e := m.entrances[root]
	if e == nil {
		return []arrival{{}}
	}
	if e.entered {
		return e.arrivals // none yet, for a router that is handed to itself
	}
	e.entered = true
	var list []arrival
	for _, way := range e.ways {
		for _, a := range way() {
			if !slices.ContainsFunc(list, a.equal) {
				list = append(list, a)
			}
		}
	}
	if len(list) == 0 || len(list) > maxArrivals { // of the rest nothing is known, so they may be public
		list = append(list[:min(len(list), maxArrivals)], arrival{})
	}
	e.arrivals = list
	return list
}

func (a arrival) equal(b arrival) bool {
	return a.gate == b.gate && a.stripped == b.stripped && a.routed == b.routed && a.routedBy == b.routedBy && slices.Equal(a.signs, b.signs)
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
		set.AddAll(m.signed(m.Combine(nil, []value.Value{value.Constant(p.base(), nil), {p.groups}}), p.signs...))
	}
	return value.OrUnknown(set.Value())
}

// placesIn returns where a router is while a function, which may be nil, runs. There is one place at least.
func (m *Model) placesIn(fn *flow.Function, router value.Value) []place {
	places := m.places(router, nil)
	if len(places) == 0 {
		places = []place{{}}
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
	var list []record.Mount
	for _, p := range m.placesIn(in, router) {
		list = append(list, p.mount())
	}
	slices.SortStableFunc(list, func(a, b record.Mount) int { return strings.Compare(a.Prefix, b.Prefix) })
	return slices.CompactFunc(list, func(a, b record.Mount) bool {
		return a.Prefix == b.Prefix && a.Gate == b.Gate && slices.Equal(a.Operators, b.Operators)
	})
}
