package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
)

// A mark is a finding or a problem at its place in the editor's text.
type mark struct {
	span    text.Span
	finding *finding.Finding // nil for a problem
	problem string
}

// isDoubt reports whether a mark says that something in its file could not be read.
func (m mark) isDoubt() bool { return m.finding == nil || m.finding.Rule == finding.UnseenRule }

// addProblems marks each cause of an error that has a file.
func (c *check) addProblems(errs ...error) {
	for _, p := range source.Problems(errs...) {
		if !filepath.IsAbs(p.File) || !source.IsFile(c.view.tree(), p.File) {
			c.failures = append(c.failures, p)
			continue
		}
		span, _ := c.view.file(p.File).word(p.Position)
		c.marks[p.File] = append(c.marks[p.File], mark{span: span, problem: p.Message})
	}
}

// addRun marks what the run has found. Last is the check before it, or nil.
func (c *check) addRun(last *check) {
	for _, p := range c.run.Errors {
		if isGo(p.File) && p.Tags == "" {
			c.faults = append(c.faults, p)
		} else {
			c.addProblems(p)
		}
	}
	for i := range c.run.Findings {
		f := &c.run.Findings[i]
		if f.Status == finding.Ignored {
			continue
		}
		path := c.policy.Abs(f.File)
		file := c.view.file(path)
		span, intact := file.span(f.Site)
		// A directive may seem unused only because the line that it excuses is half typed.
		if intact && (f.Rule != judge.IgnoreRule || !file.halfTyped() || last.had(path, f)) {
			c.marks[path] = append(c.marks[path], mark{span: span, finding: f})
		}
	}
	c.readable = map[string][]mark{}
	for path := range c.view.overlay {
		if last != nil && !isGo(path) {
			c.keepHidden(path, last)
		}
	}
}

// had reports whether a check, which may be nil, had a finding like f in a file.
func (c *check) had(path string, f *finding.Finding) bool {
	return c == nil || slices.ContainsFunc(c.marks[path], func(m mark) bool { return m.finding != nil && m.finding.Message == f.Message })
}

// keepHidden keeps the findings of a template, a spec or SQL while a new error hides them, for as long as their text stays.
func (c *check) keepHidden(path string, last *check) {
	before, broken := last.readable[path]
	if !broken {
		before = last.marks[path]
	}
	doubts := func(marks []mark) int {
		return len(slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return !m.isDoubt() }))
	}
	if doubts(c.marks[path]) <= doubts(before) {
		return
	}
	diff := last.view.file(path).shown.DiffTo(c.view.file(path).shown)
	c.readable[path] = []mark{}
	for _, m := range before {
		var intact bool
		m.span, intact = diff.Follow(m.span)
		if !intact {
			continue
		}
		c.readable[path] = append(c.readable[path], m)
		if !m.isDoubt() && !slices.ContainsFunc(c.marks[path], func(n mark) bool { return n.span == m.span && !n.isDoubt() }) {
			c.marks[path] = append(c.marks[path], m)
		}
	}
}

func (a *Analysis) diagnostic(c *check, path string, m mark) protocol.Diagnostic {
	d := protocol.Diagnostic{Range: c.view.file(path).shown.Range(m.span), Severity: protocol.Error, Source: "idlint", Message: m.problem}
	f := m.finding
	if f == nil {
		return d
	}
	d.Code, d.Message = f.Rule, display.Line(f.Message)
	if f.Status == finding.Baselined {
		d.Severity = protocol.Hint
	} else if !f.Fails() {
		d.Severity = protocol.Warning
	}
	for _, step := range f.Trace {
		step.File = c.policy.Abs(step.File)
		d.RelatedInformation = append(d.RelatedInformation, protocol.RelatedInformation{
			Location: a.location(c, step.Position), Message: display.Line(step.Message),
		})
	}
	return d
}

func (a *Analysis) location(c *check, at source.Position) protocol.Location {
	file := c.view.file(at.File)
	span, _ := file.word(at)
	return protocol.Location{URI: a.state.uriOf(at.File), Range: file.shown.Range(span)}
}

// Diagnostics returns those of each file that has any or is open.
func (a *Analysis) Diagnostics() (all []protocol.PublishDiagnosticsParams) {
	paths := slices.Collect(maps.Keys(a.state.documents))
	for _, c := range a.checks {
		paths = slices.AppendSeq(paths, maps.Keys(c.marks))
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if p := a.diagnosticsOf(path); p.Version != nil || len(p.Diagnostics) > 0 {
			all = append(all, p)
		}
	}
	return all
}

func (a *Analysis) diagnosticsOf(path string) protocol.PublishDiagnosticsParams {
	p := protocol.PublishDiagnosticsParams{URI: a.state.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	if doc, open := a.state.documents[path]; open {
		p.Version = &doc.Version
	}
	shows := a.state.shows(path)
	for _, c := range a.checks {
		others := p.Diagnostics // two policies may extend one, or share a registry
		for _, m := range c.marks[path] {
			if m.finding != nil && !shows {
				continue
			}
			d := a.diagnostic(c, path, m)
			if !slices.ContainsFunc(others, func(o protocol.Diagnostic) bool { return o.Range == d.Range && o.Message == d.Message }) {
				p.Diagnostics = append(p.Diagnostics, d)
			}
		}
	}
	return p
}

// Notices returns what the command would say of the problems that are no diagnostics. Those that the user must see are warnings.
func (a *Analysis) Notices() (all []protocol.MessageParams) {
	for _, c := range a.checks {
		for _, p := range c.faults {
			all = append(all, protocol.MessageParams{Type: protocol.Information, Message: "idlint: " + p.Error()})
		}
		for _, p := range c.failures {
			notice := protocol.MessageParams{Type: protocol.Warning, Message: "idlint: " + p.Message}
			if p.File != "" {
				notice.Message = "idlint: " + p.Error()
			}
			// What typing causes will pass, and a folder without a policy need not hold Go.
			if c.policy != nil && (len(c.view.overlay) > 0 || c.policy.File == "" && len(c.run.Packages) <= 1) {
				notice.Type = protocol.Information
			}
			all = append(all, notice)
		}
	}
	return all
}
