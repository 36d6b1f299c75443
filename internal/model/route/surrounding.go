package route

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A groupCall makes a group that holds whatever is registered on its router while its function runs:
//
//	m.Group("/v1", func() { m.Get("/users", h) })
type groupCall struct {
	*model.Call
	role catalog.Route
}

// A surrounding is what one chain of calls adds to the routes that the function at its end registers.
type surrounding struct {
	groups []openGroup // from the outermost
	named  []record.Sign
}

type openGroup struct {
	*model.Call
	roots  []ast.Node // that its router may have
	prefix string
	checks []record.Sign
}

func (s surrounding) apply(p place) place {
	p.signs = slices.Concat(p.signs, s.named)
	for _, g := range s.groups {
		if slices.Contains(g.roots, p.root) {
			p.groups, p.signs = slices.Concat(p.groups, value.Constant(g.prefix, nil)[0]), slices.Concat(p.signs, g.checks)
		}
	}
	return p
}

func (s surrounding) equal(t surrounding) bool {
	same := func(a, b openGroup) bool { return a.Call == b.Call && a.prefix == b.prefix }
	return slices.Equal(s.named, t.named) && slices.EqualFunc(s.groups, t.groups, same)
}

// surroundings returns those of a function, which may be nil. There is one at least, except for a function that calls itself while it is asked about.
func (m *Model) surroundings(fn *flow.Function) []surrounding {
	if fn == nil {
		return []surrounding{{}}
	}
	if list, known := m.around[fn]; known {
		return list
	}
	m.around[fn] = nil
	var list []surrounding
	add := func(outer *flow.Function, change func(*surrounding)) {
		for _, s := range m.surroundings(outer) {
			change(&s)
			if own := m.signsOf(fn); len(own) > 0 && !slices.Contains(s.named, own[0]) {
				s.named = slices.Concat(s.named, own)
			}
			if len(list) <= maxArrivals && !slices.ContainsFunc(list, s.equal) {
				list = append(list, s)
			}
		}
	}
	for _, group := range m.runBy[fn] {
		for _, prefix := range m.paths(m.templateOf(group.Call, group.role)) {
			open := openGroup{group.Call, m.rootsOf(m.routerOf(group.Call, group.role)), prefix, m.checksOf(group.Call)}
			add(group.Caller, func(s *surrounding) { s.groups = append(slices.Clip(s.groups), open) })
		}
	}
	// What a caller is named says something of a helper that fills its router, and nothing of any other function.
	helps := fn.Outer != nil || m.takesRouter(fn.Sig)
	for i := 0; i < len(fn.CalledAt) && (helps || len(m.runBy) > 0); i++ {
		add(fn.CalledAt[i].Caller, func(s *surrounding) {
			if !helps {
				s.named = nil
			}
		})
	}
	if len(list) == 0 {
		add(fn.Outer, func(*surrounding) {})
	}
	if len(list) == 0 || len(list) > maxArrivals {
		list = append(list, surrounding{named: m.signsOf(fn)})
	}
	m.around[fn] = list
	return list
}

// rootsOf returns the roots that a router may have, with nil for one that is out of sight.
func (m *Model) rootsOf(router value.Value) (roots []ast.Node) {
	for _, shape := range value.OrUnknown(m.CloseOver(router, nil)) {
		roots = append(roots, nil)
		if i := slices.IndexFunc(shape, isRoot); i >= 0 {
			roots[len(roots)-1] = shape[i].Node
		}
	}
	return roots
}
