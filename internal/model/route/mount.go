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
				for _, p := range m.places(m.signed(m.root(c.Expr), slices.Concat(m.signsOf(c.Caller), m.signsOfTarget(c))...), nil) {
					list = append(list, p.arrival)
				}
				return list
			})
		}
	}
}

// listens reports whether a call has a library serve a router: http.ListenAndServe(addr, r), engine.Run(addr).
func (m *Model) listens(c *model.Call) bool {
	return c.Callee != nil && c.Func != nil && len(c.Callee.Words) > 0 && c.Callee.Words[:1].Has("listen", "serve", "run", "start") &&
		c.Func.Name() != "ServeHTTP" && !m.Owns(c.Func.Pkg())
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

// maxArrivals bounds the ways to one router, which multiply with each level of mounts.
const maxArrivals = 64

// arrivals returns the requests that come to a root. Those of a router that is mounted nowhere come straight from clients.
func (m *Model) arrivals(root ast.Node) []arrival {
	e := m.entrances[root]
	if e == nil {
		return []arrival{{}}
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
	if len(list) == 0 || e.circular || len(list) > maxArrivals {
		list = append(list[:min(len(list), maxArrivals)], arrival{})
	}
	e.arrivals = list
	return list
}

func (a arrival) equal(b arrival) bool {
	return a.gate == b.gate && a.stripped == b.stripped && a.routed == b.routed && a.routedBy == b.routedBy && slices.Equal(a.signs, b.signs)
}
