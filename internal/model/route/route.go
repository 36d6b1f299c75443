// Package route finds the routes that a package registers, with the paths of the groups and mounts around them.
package route

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A Model gives routers their meaning in one package. A router's value is its path prefix.
type Model struct {
	*model.Package
	entrances  map[ast.Node]*entrance // by root
	runBy      map[*flow.Function][]groupCall
	around     map[*flow.Function][]surrounding
	guards     map[*types.Var][]*model.Call // that give middleware to the router in a variable
	pathGuards []*model.Call                // that put a check for admins before the routes under a path
	basePaths  map[ast.Node]bool            // what is stored in another package's field, and only put before templates there
	design     design
	sharing
}

// New adds the model to a package.
func New(pkg *model.Package) *Model {
	m := &Model{
		Package: pkg, entrances: map[ast.Node]*entrance{}, runBy: map[*flow.Function][]groupCall{}, around: map[*flow.Function][]surrounding{},
		guards: map[*types.Var][]*model.Call{}, design: design{Package: pkg, scopes: map[*model.Call]*designScope{}},
		basePaths: map[ast.Node]bool{}, sharing: newSharing(),
	}
	m.Describers = append(m.Describers, m.describe)
	rule := &m.SinkRules[model.RouteSink]
	rule.Export = m.prefixes
	rule.Prefers = func(v value.Value) bool {
		return slices.ContainsFunc(v.Parts(value.Text), func(p value.Part) bool { return hasParameter(p.Text) })
	}
	rule.AtField = func(s *model.Sink, a flow.Assignment) {
		s.Context = m.Combine(a.Expr, []value.Value{m.routersGivenTo(a.Field.Pkg(), a.Function), s.Context})
		m.basePaths[a.Expr] = m.isBasePath(a.Field)
	}
	return m
}

// hasParameter reports whether a text could hold a route's parameter: {id}, :id or *path.
func hasParameter(text string) bool { return strings.ContainsAny(text, "{:*") }

// Routes returns each registration and group. One that only passes a parameter on is left to its callers.
func (m *Model) Routes() []record.Route {
	m.findMounts()
	var routes []record.Route
	for _, s := range m.Sinks(model.RouteSink) {
		mounts := sync.OnceValue(func() []record.Mount { return m.mountsOf(s) })
		var keys []string
		if c := m.CallAt(s.Op); c != nil {
			keys = lists.Gather(c.Args, m.PublicKeysIn)
		}
		for _, shape := range s.Value {
			first := mainPart(shape)
			if first < 0 {
				continue
			}
			at := s.Node
			if shape[first].Has(value.Row | value.Passed) {
				at = shape[first].Node
			}
			from, to := ownTemplate(shape, first)
			routes = append(routes, record.Route{
				Site: m.Caused(at, s.Node, shape[first]), Syntax: s.Syntax, Group: s.Is(model.Group), Mounts: mounts(),
				Before: outlines(m.prefixes(value.Value{shape[:from]}, nil)), Own: shape[from:to].Outline(), After: shape[to:].Outline(),
				Keys: keys,
			})
		}
		if i := slices.IndexFunc(s.Value, isUnknown); i >= 0 && !m.isWrappers(s) && !m.basePaths[s.Node] && !m.takesNoParameter(s) {
			routes = append(routes, record.Route{
				Site: m.Scope.Site(s.Node), Syntax: s.Syntax, Group: s.Is(model.Group), Mounts: mounts(),
				Before: []string{""}, Own: s.Value[i].Outline(), Unknown: syntax.Quote(s.Node), Default: m.defaultOf(s.Node),
			})
		}
	}
	return append(withoutWrongGuesses(routes), m.controllerRoutes()...)
}

// mountsOf returns where the router of a sink is served.
func (m *Model) mountsOf(s *model.Sink) []record.Mount {
	c := m.CallAt(s.Op)
	if c == nil {
		return m.mounts(s.Context, nil)
	}
	signs := m.checksOf(c)
	if role, _ := model.RoleOf[catalog.Route](c.Callee); role.Nests || s.Is(model.Group) {
		signs = append(signs, m.signsOfGroup(c)...)
	}
	return m.mounts(m.signed(s.Context, signs...), c.Caller)
}

// withoutWrongGuesses drops, of the routes that only a function's shape suggests, those whose template
// is no path, as a cache's key or a queue's topic, and those that were followed to a known router.
func withoutWrongGuesses(routes []record.Route) []record.Route {
	followed := map[source.Site]bool{}
	for _, r := range routes {
		followed[r.Site] = followed[r.Site] || r.Syntax&catalog.Guessed == 0
	}
	return slices.DeleteFunc(routes, func(r record.Route) bool {
		isPath := r.Unknown == "" && strings.HasPrefix(PathOf(r.Before[0]+r.Own), "/")
		return r.Syntax&catalog.Guessed != 0 && followed[r.Site] || r.Syntax&catalog.Doubtful != 0 && !isPath
	})
}

// mainPart returns the index of a template's own constant that has a parameter, or else of one that has a path, or -1.
func mainPart(shape value.Shape) int {
	own := func(has func(string) bool) int {
		return slices.IndexFunc(shape, func(p value.Part) bool { return p.Kind == value.Text && !p.Has(value.Inherited) && has(p.Text) })
	}
	if i := own(hasParameter); i >= 0 {
		return i
	}
	if len(shape) > 0 && shape[len(shape)-1].IsInput() {
		return -1 // "/api" + path is a wrapper's, and a route only at its calls
	}
	return own(func(text string) bool { return len(shape) == 1 || strings.Contains(text, "/") })
}

// ownTemplate returns the span of a shape that was written together with the part at first, and not added by a wrapper.
func ownTemplate(shape value.Shape, first int) (from, to int) {
	own := func(p value.Part) bool { return !p.Has(value.Inherited) && !p.IsInput() }
	ownText := func(p value.Part) bool { return p.Kind == value.Text && own(p) }
	from, to = first, first+1
	for from > 0 && own(shape[from-1]) && shape[from-1].Has(value.Passed) == shape[first].Has(value.Passed) {
		from--
	}
	for to < len(shape) && (own(shape[to]) || slices.ContainsFunc(shape[to:], ownText)) {
		to++
	}
	return from, to
}

func outlines(v value.Value) []string {
	return slices.Compact(slices.Sorted(slices.Values(lists.Map(v, value.Shape.Outline))))
}
