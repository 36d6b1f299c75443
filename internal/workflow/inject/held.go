package inject

import (
	"context"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/program"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// Vet looks at the fixes that mint from a generator which the code holds already. An analyzer sees one package, and
// no test. Vet returns, for each file, a place anywhere in the program by which such a generator may be nil.
func Vet(ctx context.Context, code *program.Program, targets []Target) (map[string]source.Problem, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	p, err := newPlanner(ctx, code, targets)
	if err != nil {
		return nil, err
	}
	doubts := map[string]source.Problem{}
	for _, t := range targets {
		if reason := p.doubt(t); reason != nil {
			doubts[t.Path] = source.Problem{Position: reason.Position, Message: reason.Text}
		}
	}
	return doubts, nil
}

func (p *planner) doubt(t Target) *index.Reason {
	at, found := p.locate(t)
	if !found {
		return &index.Reason{Text: "no build that idlint can type-check has this code"}
	}
	root, field, _ := strings.Cut(t.Fix.Generator, ".")
	vars := variablesAt(at)
	v := vars[slices.IndexFunc(vars, func(v *types.Var) bool { return v.Name() == root })]
	h := index.Holder{Var: v}
	if s := p.StructureOf(v.Type()); field != "" {
		if s == nil || p.MayBeNilAt(at, v) {
			return p.Because(at.Node(), "%s may be nil here", root)
		}
		h = index.Holder{Var: fieldsOf(s)[slices.IndexFunc(fieldsOf(s), func(f *types.Var) bool { return f.Name() == field })], Owner: s}
	}
	return p.whyNil(h)
}

// whyNil returns a way in which a holder may be nil as the code stands, or nil.
func (p *planner) whyNil(h index.Holder) *index.Reason {
	g := p.newGraph(nil)
	n := g.held(h)
	g.solve()
	if n.refused() {
		return n.refusals[0]
	}
	return nil
}
