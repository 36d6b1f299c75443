package report

import (
	"fmt"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
)

// writeText gives one line a finding, then the summary. Problems are left to [source.Problem.Text] and standard error.
func writeText(r *Report) string {
	var b strings.Builder
	var lines sourceLines
	for _, f := range r.Findings {
		ink := f.level().ink
		fmt.Fprintf(&b, "%s %s %s %s\n",
			r.Palette.Paint(display.Bold, display.Line(source.Position{File: f.Path, Line: f.Line, Column: f.Column}.From(r.Dir))+":"),
			r.Palette.Paint(ink, f.level().name+":"),
			display.Line(f.Message),
			r.Palette.Paint(display.Faint, "["+f.Rule+"]"))
		if r.Terminal {
			b.WriteString(excerpt(lines.at(f.Path, f.Line), f.Site, r.Palette, ink) + r.TraceText(f) + "\n")
		}
	}
	return b.String() + r.SummaryText()
}

// TraceText returns a line for each step that brought a finding's value to it.
func (r *Report) TraceText(f Finding) string {
	var b strings.Builder
	for _, step := range f.Trace {
		at := source.Position{File: f.pathOf(step), Line: step.Line, Column: step.Column}
		fmt.Fprintf(&b, "    %s %s\n", r.Palette.Paint(display.Faint, display.Line(at.From(r.Dir))+":"), display.Line(step.Message))
	}
	return b.String()
}

// SummaryText returns the lines that close a run.
func (r *Report) SummaryText() string {
	ink := display.Green
	if r.Summary.Errors > 0 || len(r.Problems) > 0 {
		ink = display.Red
	} else if r.Summary.Warnings > 0 {
		ink = display.Yellow
	}
	text := r.Palette.Paint(ink, r.headline()) + "\n"
	notes := r.Summary.notes()
	if r.Terminal && len(r.Findings) > 0 {
		notes = append(notes, "To learn about a rule: idlint explain "+r.Findings[0].Rule)
	}
	for _, note := range notes {
		text += r.Palette.Paint(display.Faint, display.Line(note)) + "\n"
	}
	return text
}
