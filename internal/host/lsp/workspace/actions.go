package workspace

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/judge"
)

// An offer gives a file another text than the editor shows.
type offer struct {
	title, path string
	text        *text.Text
	preferred   bool
}

// Actions returns those for the findings on the lines of a range of an open document.
func (a *Analysis) Actions(path string, r protocol.Range) []protocol.CodeAction {
	r.Start.Character, r.End.Character = 0, math.MaxInt
	actions := []protocol.CodeAction{}
	for _, c := range a.checks {
		for _, m := range c.marksAt(path, a.state.documents[path].Text.Span(r)) {
			for _, o := range []*offer{c.fix(path, m), c.register(path, m), c.ignore(path, m)} {
				if o == nil {
					continue
				}
				edits := map[protocol.URI][]protocol.TextEdit{a.state.uriOf(o.path): c.view.file(o.path).shown.EditsTo(o.text)}
				actions = merged(actions, protocol.CodeAction{
					Title: o.title, Kind: protocol.QuickFix, IsPreferred: o.preferred,
					Diagnostics: []protocol.Diagnostic{a.diagnostic(c, path, m)}, Edit: protocol.WorkspaceEdit{Changes: edits},
				})
			}
		}
	}
	return actions
}

// merged adds an action to a list, or only its diagnostics if the list has one that does the same.
func merged(actions []protocol.CodeAction, next protocol.CodeAction) []protocol.CodeAction {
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
	// Whether a generator may be nil shows only in the whole program, which is too much to load at each move of the cursor.
	title, generator := m.finding.Fix.Title, m.finding.Fix.Generator
	if generator != "" {
		title += ", if " + generator + " is never nil"
	}
	if then := m.finding.Fix.Then; then != "" {
		title += "; then " + then
	}
	return &offer{title, path, text.New(string(change.New)), generator == ""}
}
