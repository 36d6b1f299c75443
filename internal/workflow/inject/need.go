package inject

import (
	"go/ast"
	"slices"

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
	waived   map[index.Reason]bool // the planner's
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
		if reason != nil && !n.waived[*reason] && len(n.refusals) < maxRefusals && !slices.ContainsFunc(n.refusals, func(r *index.Reason) bool { return *r == *reason }) {
			n.refusals = append(n.refusals, reason)
		}
	}
}

func (n *need) refused() bool { return len(n.refusals) > 0 }

// refusal returns a choice that a reason bars, unless that is nil.
func (p *planner) refusal(reason *index.Reason) choice {
	n := &need{waived: p.waived}
	n.refuse(reason)
	return choice{need: n}
}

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

	roots   []*need // those of the findings
	shared  map[any]*need
	needs   []*need
	pending []func()
}

func (p *planner) newGraph(port *port) *graph {
	return &graph{planner: p, port: port, constructions: map[ast.Node]*construction{}, usedOutside: map[*index.Structure]bool{}, shared: map[any]*need{}}
}

// add returns a need that is described later, so that a long chain of calls takes no stack.
func (g *graph) add(describe func(*need)) *need {
	n := &need{waived: g.waived}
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
