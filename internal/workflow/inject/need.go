package inject

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A need is something that must come true for a finding to go: an expression has a generator at hand, a function
// is passed one, a struct's field holds one. Needs form a graph, which may have cycles: a copy of a struct takes
// the generator from the original. A cycle does no harm, since the first value is still built from outside it.
type need struct {
	all     []*need  // it needs each of these,
	choices []choice // or, if it is a site, any one of these, of which the first is the best
	edit    func(*editor)

	refusals []*index.Reason // why it cannot be met; empty if it can
	users    []*need
}

// A choice is one source of the generator at a site.
type choice struct {
	*need
	spell func(*editor) string
}

// maxRefusals bounds the reasons that are given for one finding.
const maxRefusals = 3

// refuse adds reasons. A nil one is none.
func (n *need) refuse(reasons ...*index.Reason) {
	for _, reason := range reasons {
		if reason != nil && len(n.refusals) < maxRefusals && !slices.ContainsFunc(n.refusals, func(r *index.Reason) bool { return *r == *reason }) {
			n.refusals = append(n.refusals, reason)
		}
	}
}

func (n *need) refused() bool { return len(n.refusals) > 0 }

func refusal(reason *index.Reason) *need { return &need{refusals: []*index.Reason{reason}} }

// best returns the first choice that can be met, or nil.
func (n *need) best() *choice {
	for i := range n.choices {
		if !n.choices[i].refused() {
			return &n.choices[i]
		}
	}
	return nil
}

// A graph holds the needs for one port.
type graph struct {
	*planner
	port *port // nil where nothing is to be edited

	constructions map[ast.Node]*construction
	usedOutside   map[*index.Structure]bool // another package may select its new field

	shared  map[any]*need
	needs   []*need
	pending []func()
}

func (p *planner) newGraph(port *port) *graph {
	return &graph{planner: p, port: port, constructions: map[ast.Node]*construction{}, usedOutside: map[*index.Structure]bool{}, shared: map[any]*need{}}
}

// add returns a need that is described later, so that a long chain of calls takes no stack.
func (g *graph) add(describe func(*need)) *need {
	n := &need{}
	g.needs, g.pending = append(g.needs, n), append(g.pending, func() { describe(n) })
	return n
}

// once returns the one need for a key.
func (g *graph) once(key any, describe func(*need)) *need {
	if g.shared[key] == nil {
		g.shared[key] = g.add(describe)
	}
	return g.shared[key]
}

// solve describes all needs, and refuses each that depends on one which is refused.
func (g *graph) solve() {
	for len(g.pending) > 0 {
		next := g.pending[0]
		g.pending = g.pending[1:]
		next()
	}
	for _, n := range g.needs {
		for _, part := range n.all {
			part.users = append(part.users, n)
		}
		for _, c := range n.choices {
			c.users = append(c.users, n)
		}
	}
	for queue := slices.Clone(g.needs); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !n.refused() && n.inherit() {
			queue = append(queue, n.users...)
		}
	}
}

// inherit refuses a need if what it depends on is refused, and reports whether it did.
func (n *need) inherit() bool {
	if i := slices.IndexFunc(n.all, (*need).refused); i >= 0 {
		n.refuse(n.all[i].refusals...)
	} else if n.best() == nil {
		for _, c := range n.choices {
			n.refuse(c.refusals...)
		}
	}
	return n.refused()
}

// chosen returns the needs that some lead to by their best choices.
func chosen(roots []*need) []*need {
	var list []*need
	seen := map[*need]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n], list, queue = true, append(list, n), append(queue, n.all...)
			if best := n.best(); best != nil {
				queue = append(queue, best.need)
			}
		}
	}
	return list
}

// whyNotEdit says why the code at a place must stay as it is, or returns nil.
func (g *graph) whyNotEdit(at index.Place) *index.Reason {
	if at.Generated {
		return g.Because(at.Node(), "generated code would have to change")
	}
	return g.broken[at.Declaration().Node()]
}

// whyNotDeclare is whyNotEdit for an edit that names the port.
func (g *graph) whyNotDeclare(at index.Place) *index.Reason {
	if at.Dir != g.port.dir && !g.port.importableIn(at.Dir) {
		return g.Because(at.Node(), "package %s cannot import %s", at.Pkg.Name(), g.port.Pkg().Path())
	}
	return g.whyNotEdit(at)
}

// parameter returns the need that a function gains a parameter, which every call fills.
func (g *graph) parameter(fn *index.Function) *need {
	return g.once(fn, func(n *need) {
		n.refuse(g.WhyFixed(fn))
		for _, decl := range fn.Decls {
			n.refuse(g.whyNotDeclare(decl))
		}
		if n.refused() {
			return
		}
		if fn.Fx {
			n.all = append(n.all, g.container())
		}
		for _, call := range fn.Calls {
			n.all = append(n.all, g.site(call, nil, func(e *editor, generator string) {
				e.addArgument(call, required(call.NamedFunction().Signature()), generator)
			}))
		}
		n.edit = func(e *editor) {
			for _, decl := range fn.Decls {
				e.addParameter(decl)
			}
		}
	})
}

// field returns the need that a struct gains a field, which every literal fills.
func (g *graph) field(s *index.Structure) *need {
	return g.once(s, func(n *need) {
		n.refuse(s.Frozen)
		for _, decl := range s.Decls {
			n.refuse(g.whyNotDeclare(decl))
		}
		// A struct that only tests build is there for others to build, unless they cannot import it.
		isInternal := strings.Contains(s.Obj.Pkg().Path()+"/", "/internal/")
		if !n.refused() && s.Unseen == nil && !slices.ContainsFunc(s.Builds, func(b index.Build) bool { return !b.Test || isInternal }) {
			n.refuse(g.Because(s.Decls[0].Node(), "no code in sight builds %s, tests aside", s.Name))
		}
		g.fill(n, s, s.Builds, func(e *editor) string { return e.fieldName(s) })
		n.edit = func(e *editor) { e.addField(s) }
	})
}

// fill adds to a need that some literals give a generator to a struct's field.
func (g *graph) fill(n *need, s *index.Structure, builds []index.Build, name func(*editor) string) {
	if !n.refused() {
		n.refuse(s.Unseen)
	}
	if at, ok := g.Unresolved[index.NameOf(s.Obj)]; ok {
		n.refuse(g.Because(at.Node(), "code that does not compile may build %s", s.Name))
	}
	if n.refused() {
		return
	}
	for _, b := range builds {
		n.all = append(n.all, g.site(b.Place, &want{building: s}, func(e *editor, generator string) { e.fill(b, name(e), generator) }))
	}
}

// held returns the need that a variable or field which is there already is never nil. Literals that leave the field out get it.
func (g *graph) held(h index.Holder) *need {
	return g.once(h.Pos(), func(n *need) {
		n.refuse(g.Variable(h.Var).IsNil)
		for _, from := range g.Variable(h.Var).Sources {
			n.all = append(n.all, g.held(from))
		}
		if h.Owner == nil {
			return
		}
		lacking := slices.DeleteFunc(slices.Clone(h.Owner.Builds), func(b index.Build) bool { return len(b.Path) == 0 && index.Sets(b.Node(), h.Name()) })
		for _, b := range lacking {
			if g.port == nil || !g.port.fits(h.Type()) || !h.Exported() && b.Pkg.Path() != h.Pkg().Path() {
				n.refuse(g.Because(b.Node(), "%s is built without its %s", h.Owner.Name, h.Name()))
			}
		}
		g.fill(n, h.Owner, lacking, func(*editor) string { return h.Name() })
	})
}

// fits reports whether the port can be assigned to a type.
func (p *port) fits(typ types.Type) bool {
	iface, ok := typ.Underlying().(*types.Interface)
	return ok && index.MayImplement(p.Type(), iface)
}
