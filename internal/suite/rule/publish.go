package rule

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
)

// AllAnalyzers makes [Pass.Publish] report for the whole suite.
const AllAnalyzers = ""

// Publish judges findings and reports to the host those of one analyzer that it should show.
// Under the standalone driver, which judges them later, it does nothing.
func (p *Pass) Publish(findings []finding.Finding, analyzer string) {
	if p.Scope.Host == nil {
		return
	}
	terms := judge.Terms{Policy: p.Policy, Baselines: p.Scope.Baselines, Now: time.Now()}
	// A fault that its own file's service lets pass needs no stand-in.
	findings = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.For != nil && !slices.ContainsFunc(judge.Findings(terms, []finding.Finding{*f.For}, nil), p.shows)
	})
	files := map[string]*token.File{}
	written := func(path string) *token.File {
		if files[path] == nil {
			files[path] = p.asWritten(path)
		}
		return files[path]
	}
	findings = judge.Findings(terms, findings, p.Directives())
	p.keepSafeFixes(findings)
	for _, f := range findings {
		if !p.shows(f) && !p.hostDrops(f) || analyzer != AllAnalyzers && !strings.HasPrefix(f.Rule, analyzer+"/") {
			continue
		}
		d := diagnostic(f, written(f.File))
		if !p.Scope.Host.NoRelated {
			f.Stitch(func(finding.Hop) *finding.Trail { return nil })
			for _, step := range f.Trace {
				at := written(step.File).LineStart(step.Line) + token.Pos(step.Column-1)
				d.Related = append(d.Related, analysis.RelatedInformation{Pos: at, End: at, Message: step.Message})
			}
		}
		p.Pass.Report(d)
	}
}

// shows withholds warnings unless they were asked for, since hosts fail on any diagnostic.
func (p *Pass) shows(f finding.Finding) bool {
	return f.Fails() || f.Status == finding.Open && p.Scope.Host.Warnings
}

// hostDrops reports whether the host will drop f under a nolint. It is reported all the same, or nolintlint would
// call the comment unused. In a file with //line directives the host looks for the comment on the wrong lines.
func (p *Pass) hostDrops(f finding.Finding) bool {
	if !p.Scope.Host.AppliesNolint || f.Status != finding.Ignored {
		return false
	}
	file := p.Scope.File(f.File)
	return (file.Cgo || !p.renumbered(file)) && slices.ContainsFunc(p.Directives(), func(d ignore.Directive) bool {
		return d.Nolint && d.File == f.File && d.From <= f.Line && f.Line <= d.To
	})
}

// renumbered reports whether a file has a //line directive.
func (p *Pass) renumbered(file *scope.File) bool {
	return slices.ContainsFunc(file.Syntax.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text[2:], "line ") })
	})
}

// maxCgoLine is the width given to each line of a cgo file, whose real lines the host does not have.
const maxCgoLine = 1 << 12

// asWritten returns a token file in which positions print as the author sees them. Hosts follow
// //line directives, so a file that has any is entered into the file set again without them.
func (p *Pass) asWritten(path string) *token.File {
	file := p.Scope.File(path)
	tokens := p.Fset.File(file.Syntax.FileStart)
	if !p.renumbered(file) {
		return tokens
	}
	lines, size := slices.Clone(tokens.Lines()), tokens.Size()
	if file.Cgo {
		for i := range lines {
			lines[i] = i * maxCgoLine
		}
		size = len(lines) * maxCgoLine
	}
	plain := p.Fset.AddFile(p.Scope.Position(file.Syntax.Package).Filename, -1, size)
	plain.SetLines(lines)
	return plain
}

func diagnostic(f finding.Finding, file *token.File) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Pos:      file.LineStart(f.Line) + token.Pos(f.Column-1),
		End:      file.LineStart(f.EndLine) + token.Pos(f.EndColumn-1),
		Category: f.Rule,
		Message:  f.Text(),
	}
	if f.Level == policy.Warn {
		d.Message = "warning: " + d.Message
	}
	if f.Fix != nil {
		fix := analysis.SuggestedFix{Message: f.Fix.Title}
		for _, edit := range f.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}
