package route

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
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

	steps  []record.Step // these three are as in [record.Way]
	shared []string
	spare  bool
}

// An entrance is the ways in which requests come to one root.
type entrance struct {
	ways     []func() []arrival
	arrivals []arrival
	entered  bool
	circular bool // the router is among those that hand requests to it
}

// findMounts notes each way in which requests come to a router: from another, or from a server.
func (m *Model) findMounts() {
	fromClients := func() []arrival { return []arrival{{}} }
	for _, a := range m.Assignments {
		if a.Name == "Handler" && a.Expr != nil && syntax.IsType(a.Holder, "net/http", "Server") {
			m.enter(m.handlers([]ast.Expr{a.Expr}), fromClients)
		}
	}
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
		case m.listens(c):
			m.enter(m.handlers(append([]ast.Expr{cmp.Or(c.Recv, c.Expr.Fun)}, c.Args...)), fromClients)
		case len(m.MadeBy(c)) > 0:
			// Each call of a function that makes a router gives another one, which is mounted on its own.
			m.enter(m.MadeBy(c), func() (list []arrival) {
				for _, p := range m.placesOfResult(c, m.root(c.Expr)) {
					list = append(list, p.arrival)
				}
				return list
			})
		}
	}
	m.shareRoots()
}

// placesOfResult returns where the router that a call gives is served.
func (m *Model) placesOfResult(c *model.Call, root value.Value) []place {
	return m.places(m.signed(root, slices.Concat(m.signsOf(c.Caller), m.signsOfTarget(c))...), nil)
}

// listens reports whether a call has a library serve a router: http.ListenAndServe(addr, r), engine.Run(addr).
func (m *Model) listens(c *model.Call) bool {
	return c.Callee != nil && c.Func != nil && len(c.Callee.Words) > 0 && c.Callee.Words[:1].Has("listen", "serve", "run", "start") &&
		c.Func.Name() != "ServeHTTP" && !m.Owns(c.Func.Pkg())
}

func (m *Model) enter(routers value.Value, way func() []arrival) {
	for _, root := range m.rootsOf(routers) {
		if root != nil {
			m.entrances[root] = cmp.Or(m.entrances[root], &entrance{})
			m.entrances[root].ways = append(m.entrances[root].ways, way)
		}
	}
}

// stripping returns what becomes of the requests at some places when a prefix is cut from their paths.
func (m *Model) stripping(prefix value.Value, from []place) (list []arrival) {
	for _, cut := range m.paths(prefix) {
		list = append(list, take(record.Step{Prefix: cut, Cuts: true}, from)...)
	}
	return list
}

// handedOn returns the requests that a registration hands to its handler, if they are those of a whole subtree.
// A handler of one path may have been given a router for any purpose.
func (m *Model) handedOn(c *model.Call, role catalog.Route) (list []arrival) {
	parents := m.placesIn(c.Caller, m.signed(m.routerOf(c, role), m.checksOf(c)...))
	for _, template := range m.paths(m.templateOf(c, role)) {
		prefix, isSubtree := subtree(template)
		if isSubtree || role.IsGroup() {
			list = append(list, take(record.Step{Prefix: prefix, Syntax: role.Syntax, By: library(c), Mounts: role.Mounts}, parents)...)
		}
	}
	return list
}

// take returns what becomes of the requests at some places after a step.
func take(step record.Step, from []place) (list []arrival) {
	if !step.Cuts {
		from = serving(from, step.Prefix, step.Syntax)
	}
	for _, p := range from {
		next, parent := p.arrival, p.mount()
		step.From = parent.Way.Last
		next.steps = append(slices.Clip(next.steps), step)
		if step.Cuts {
			next.stripped = strings.TrimSuffix(Join(next.stripped, step.Prefix, 0), "/")
		} else {
			next.gate, _ = subtree(Join(parent.Prefix, step.Prefix, step.Syntax))
		}
		if step.Mounts {
			next.routed, next.routedBy = next.gate, step.By
		} else if parent.Inner != "" && hasMounts(step.By) { // chi's groups are mounts
			next.routed, next.routedBy = parent.Prefix, step.By
		}
		list = append(list, next)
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

// maxArrivals bounds the ways to one router, which multiply with each level of mounts.
const maxArrivals = 64

// arrivals returns the requests that come to a root. Those of a router that is mounted nowhere come straight from clients.
func (m *Model) arrivals(root ast.Node) []arrival {
	e, shared := m.entrances[root], m.sharedAs[root]
	if e == nil {
		return []arrival{{shared: shared}}
	}
	if e.entered {
		e.circular = e.circular || e.arrivals == nil
		return e.arrivals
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
	// Requests must enter a circle somewhere. And of those past the bound nothing is known, so they may be public.
	if e.circular || len(list) > maxArrivals {
		list = append(list[:min(len(list), maxArrivals)], arrival{})
	}
	if served := slices.ContainsFunc(list, func(a arrival) bool { return !a.spare }); !served || shared != nil {
		list = append(list, arrival{shared: shared, spare: served})
	}
	e.arrivals = list
	return list
}

func (a arrival) equal(b arrival) bool {
	return a.gate == b.gate && a.stripped == b.stripped && a.routed == b.routed && a.routedBy == b.routedBy && slices.Equal(a.signs, b.signs) &&
		slices.Equal(a.shared, b.shared) && a.spare == b.spare && (a.shared == nil || slices.Equal(a.steps, b.steps))
}
