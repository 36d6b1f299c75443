package workspace

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/judge"
)

// An offer gives a file another text than the editor shows.
type offer struct {
	title, path string
	text        *text.Text
	preferred   bool
	harmless    bool // it adds only a comment
}

// An Action is a code action with what it takes to verify it.
type Action struct {
	protocol.CodeAction
	// Verify returns why the edit must not be made, or "". It loads the whole program, and is nil if the edit can break nothing.
	Verify func(context.Context, session.Session, Verifier) (objection string, err error)
}

// A Verifier returns why a change for a finding would break the code that a session sees, or "".
type Verifier func(context.Context, *session.Session, *policy.Policy, finding.Finding, fix.Change) (objection string, err error)

// Actions returns those for the findings on the lines of a range of an open document.
func (a *Analysis) Actions(path string, r protocol.Range) (actions []Action) {
	r.Start.Character, r.End.Character = 0, math.MaxInt
	for _, c := range a.checks {
		for _, m := range c.marksAt(path, a.state.documents[path].Text.Span(r)) {
			for _, o := range []*offer{c.fix(path, m), c.register(path, m), c.ignore(path, m)} {
				if o != nil {
					actions = merged(actions, a.action(c, path, m, o))
				}
			}
		}
	}
	return actions
}

func (a *Analysis) action(c *check, path string, m mark, o *offer) Action {
	edits := map[protocol.URI][]protocol.TextEdit{a.state.uriOf(o.path): c.view.file(o.path).shown.EditsTo(o.text)}
	action := Action{CodeAction: protocol.CodeAction{
		Title: o.title, Kind: protocol.QuickFix, IsPreferred: o.preferred,
		Diagnostics: []protocol.Diagnostic{a.diagnostic(c, path, m)}, Edit: &protocol.WorkspaceEdit{Changes: edits},
	}}
	if isGo(o.path) && !o.harmless {
		action.Verify = func(ctx context.Context, s session.Session, verify Verifier) (string, error) {
			s.Dir, s.Files = c.policy.Root, c.view.treeWithTests()
			return verify(ctx, &s, c.policy, *m.finding, fix.Change{Path: o.path, New: []byte(o.text.String())})
		}
	}
	return action
}

// merged adds an action to a list, or only its diagnostics if the list has one that does the same.
func merged(actions []Action, next Action) []Action {
	for i, known := range actions {
		if known.Title == next.Title && maps.EqualFunc(known.Edit.Changes, next.Edit.Changes, slices.Equal) {
			actions[i].Diagnostics = append(known.Diagnostics, next.Diagnostics...)
			return actions
		}
	}
	return append(actions, next)
}

// fix offers a finding's own fix, unless its package has an error: types that are missing can make a fix wrong.
func (c *check) fix(path string, m mark) *offer {
	file, findings := c.view.file(path), slices.Clone(c.run.Findings)
	own := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Fix == m.finding.Fix })
	inPackage := func(p source.Problem) bool { return filepath.Dir(p.File) == filepath.Dir(path) }
	if m.finding.Fix == nil || own < 0 || len(file.diff) > 0 || slices.ContainsFunc(c.run.Errors, inPackage) {
		return nil
	}
	judge.SettleCleanups(findings, func(i int) bool { return i == own })
	edits := findings[own].Fix.Edits
	slices.SortStableFunc(edits, func(a, b finding.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	change, err := fix.Edit(path, []byte(file.shown.String()), edits)
	if err != nil {
		return nil
	}
	title := m.finding.Fix.Title
	if then := m.finding.Fix.Then; then != "" {
		title += "; then " + then
	}
	return &offer{title: title, path: path, text: text.New(string(change.New)), preferred: true}
}

// Fits reports whether the documents that an action edits are in a later state what they were in the analysis.
func (a *Analysis) Fits(later State, action Action) bool {
	for uri := range action.Edit.Changes {
		_, then := a.state.Document(uri)
		if _, now := later.Document(uri); now.Text != then.Text {
			return false
		}
	}
	return true
}
