// Package inject rewrites code that mints so that it is given a generator, and passes that down from where the program is wired.
//
// Each finding needs a generator at its place, which may need a field or a parameter, and so a generator at each literal or call.
// A need that cannot be met refuses all that depend on it. The rest are made as edits of the text, and type-checked.
package inject

import (
	"context"
	"errors"
	"go/ast"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/program"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// Rules are those whose findings are to go.
var Rules = []string{"noinlineuuid/mint", "noinlineuuid/inject"}

// A Target is a finding of one of [Rules].
type Target struct {
	finding.Finding
	Path   string // absolute
	Policy *policy.Policy
}

// PoliciesOf returns those that govern some findings, each once.
func PoliciesOf(targets []Target) (policies []*policy.Policy) {
	for _, t := range targets {
		if !slices.Contains(policies, t.Policy) {
			policies = append(policies, t.Policy)
		}
	}
	return policies
}

// A Left is a finding that stays.
type Left struct {
	Target
	Reasons []*index.Reason // one for each way that was tried
}

// A Result holds changes that compile together, in every build and with the tests.
type Result struct {
	Changes []fix.Change
	Left    []Left
	Next    Step
}

// Settle makes Left the findings of a check after the changes, each with the reasons that it had before.
func (r *Result) Settle(remaining []Target) {
	moved := func(reasons []*index.Reason) (list []*index.Reason) {
		for _, old := range reasons {
			reason := *old
			if i := slices.IndexFunc(r.Changes, func(c fix.Change) bool { return c.Path == reason.File }); i >= 0 {
				reason.Line = r.Changes[i].Line(reason.Line)
			}
			list = append(list, &reason)
		}
		return list
	}
	r.Next.Obstacles = moved(r.Next.Obstacles)
	before := r.Left
	r.Left = nil
	for _, t := range remaining {
		left := Left{Target: t}
		i := slices.IndexFunc(before, func(old Left) bool { return old.Path == t.Path && old.Key() == t.Key() })
		if i < 0 {
			left.Reasons = []*index.Reason{{Text: "the edits did not remove it; please report that"}}
		} else {
			left.Reasons = moved(before[i].Reasons)
			before = slices.Delete(before, i, i+1)
		}
		r.Left = append(r.Left, left)
	}
}

// A planner holds what one attempt learns for the next.
type planner struct {
	*index.Index
	policies []*policy.Policy
	ports    map[*policy.Policy][]*port
	passesOn map[*index.Function]bool   // entries of wiring packages that take the generator rather than make it
	broken   map[ast.Node]*index.Reason // declarations that did not compile once edited, with the error
	waived   map[index.Reason]bool      // obstacles that are taken as gone, to learn what that would free
}

// maxAttempts bounds how often a plan that does not compile is made anew, without the edits at fault.
const maxAttempts = 8

// newPlanner indexes all the code that has to do with some findings.
func newPlanner(ctx context.Context, code *program.Program, targets []Target) (*planner, error) {
	p := &planner{
		policies: PoliciesOf(targets), ports: map[*policy.Policy][]*port{}, passesOn: map[*index.Function]bool{},
		broken: map[ast.Node]*index.Reason{}, waived: map[index.Reason]bool{},
	}
	var dirs []string
	for _, t := range targets {
		dirs = append(dirs, filepath.Dir(t.Path))
	}
	for _, pol := range p.policies {
		for _, g := range generators.Of(pol).Packages {
			dirs = append(dirs, pol.Abs(g.Dir))
		}
	}
	packages, err := code.Around(ctx, dirs)
	if err != nil {
		return nil, err
	}
	p.Index = index.New(code.Fset, code.Root, packages)
	for _, pol := range p.policies {
		p.ports[pol] = p.portsOf(pol)
		for _, port := range p.ports[pol] {
			port.importableIn = code.Importers(ctx, port.Pkg().Path())
		}
	}
	return p, nil
}

// Plan works out the changes that remove as many of some findings as can safely be.
func Plan(ctx context.Context, code *program.Program, targets []Target) (Result, error) {
	p, err := newPlanner(ctx, code, targets)
	if err != nil {
		return Result{}, err
	}
	for attempt := 1; ; attempt++ {
		d, left := p.draft(targets)
		changes, err := d.changes()
		if err != nil {
			return Result{}, err
		}
		faults, err := code.Verify(ctx, fix.Texts(changes))
		if err != nil {
			return Result{}, err
		}
		if len(faults) == 0 {
			return Result{changes, left, p.nextStep(left)}, nil
		}
		if attempt == maxAttempts || !p.blame(d, changes, faults) {
			return Result{}, errors.Join(errors.New("no file is changed, since the result would not compile"), faults[0])
		}
	}
}

// draft makes the edits for all findings whose needs can be met.
func (p *planner) draft(targets []Target) (*draft, []Left) {
	graphs, left := p.solve(targets)
	d := newDraft(p.Index)
	for _, g := range graphs {
		met := chosen(slices.DeleteFunc(g.roots, (*need).refused))
		if g.shareGenerator(met) {
			return p.draft(targets)
		}
		d.meet(g, met)
	}
	return d, left
}

// solve returns the needs of some findings, in a graph for each port, and the findings whose needs cannot be met.
func (p *planner) solve(targets []Target) (graphs []*graph, left []Left) {
	needs := make([]*need, len(targets))
	for i, t := range targets {
		r, port, reason := p.match(t)
		if r == nil {
			needs[i] = p.refusal(reason).need
			continue
		}
		j := slices.IndexFunc(graphs, func(g *graph) bool { return g.port.symbol() == port.symbol() })
		if j < 0 {
			j, graphs = len(graphs), append(graphs, p.newGraph(port))
		}
		needs[i] = graphs[j].site(r.Place, &want{way: r.way}, r.edit)
		graphs[j].roots = append(graphs[j].roots, needs[i])
	}
	for _, g := range graphs {
		g.solve()
	}
	for i, n := range needs {
		if n.refused() {
			left = append(left, Left{targets[i], n.refusals})
		}
	}
	return graphs, left
}
