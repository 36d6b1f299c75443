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

	"github.com/idlint/idlint/internal/base/source"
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
}

// Settle makes Left the findings of a check after the changes, each with the reasons that it had before.
func (r *Result) Settle(remaining []Target) {
	moved := func(at source.Position) source.Position {
		if i := slices.IndexFunc(r.Changes, func(c fix.Change) bool { return c.Path == at.File }); i >= 0 {
			at.Line = r.Changes[i].Line(at.Line)
		}
		return at
	}
	before := r.Left
	r.Left = nil
	for _, t := range remaining {
		left := Left{Target: t}
		i := slices.IndexFunc(before, func(old Left) bool { return old.Path == t.Path && old.Key() == t.Key() })
		if i < 0 {
			left.Reasons = []*index.Reason{{Text: "the edits did not remove it; please report that"}}
		} else {
			for _, reason := range before[i].Reasons {
				left.Reasons = append(left.Reasons, &index.Reason{Position: moved(reason.Position), Text: reason.Text})
			}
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
}

// maxAttempts bounds how often a plan that does not compile is made anew, without the edits at fault.
const maxAttempts = 8

// newPlanner indexes all the code that has to do with some findings.
func newPlanner(ctx context.Context, code *program.Program, targets []Target) (*planner, error) {
	p := &planner{policies: PoliciesOf(targets), ports: map[*policy.Policy][]*port{}, passesOn: map[*index.Function]bool{}, broken: map[ast.Node]*index.Reason{}}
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
		if err != nil || len(faults) == 0 {
			return Result{changes, left}, err
		}
		if attempt == maxAttempts || !p.blame(d, changes, faults) {
			return Result{}, errors.Join(errors.New("no file is changed, since the result would not compile"), faults[0])
		}
	}
}

// draft makes the edits for all findings whose needs can be met.
func (p *planner) draft(targets []Target) (*draft, []Left) {
	var graphs []*graph
	graphOf := func(port *port) *graph {
		if i := slices.IndexFunc(graphs, func(g *graph) bool { return g.port.symbol() == port.symbol() }); i >= 0 {
			return graphs[i]
		}
		graphs = append(graphs, p.newGraph(port))
		return graphs[len(graphs)-1]
	}
	needs, roots := make([]*need, len(targets)), map[*graph][]*need{}
	for i, t := range targets {
		r, port, reason := p.match(t)
		if r == nil {
			needs[i] = refusal(&index.Reason{Text: reason})
			continue
		}
		g := graphOf(port)
		needs[i] = g.site(r.Place, &want{way: r.way}, r.edit)
		roots[g] = append(roots[g], needs[i])
	}
	d := newDraft(p.Index)
	for _, g := range graphs {
		g.solve()
		met := chosen(slices.DeleteFunc(roots[g], (*need).refused))
		if g.shareGenerator(met) {
			return p.draft(targets)
		}
		d.meet(g, met)
	}
	var left []Left
	for i, n := range needs {
		if n.refused() {
			left = append(left, Left{targets[i], n.refusals})
		}
	}
	return d, left
}
