package report

import (
	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
)

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Errors   []jsonNote    `json:"errors"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	Rule      string     `json:"rule"`
	Level     string     `json:"level"`
	Service   string     `json:"service"`
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Column    int        `json:"column"`
	EndLine   int        `json:"endLine"`
	EndColumn int        `json:"endColumn"`
	Message   string     `json:"message"`
	Fix       string     `json:"fix,omitempty"`
	Trace     []jsonNote `json:"trace,omitempty"`
}

// A jsonNote is a problem, or a step of a trace.
type jsonNote struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

type jsonSummary struct {
	Incomplete bool `json:"incomplete,omitempty"`
	Summary
}

func writeJSON(r *Report) string {
	out := jsonReport{Version: 1, Findings: []jsonFinding{}, Errors: []jsonNote{}, Summary: jsonSummary{len(r.Problems) > 0, r.Summary}}
	for _, f := range r.Findings {
		shown := jsonFinding{
			Rule: f.Rule, Level: f.level().name, Service: f.Service, Message: f.Text(),
			File: source.Relative(r.Dir, f.Path), Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
		}
		if f.Fix != nil {
			shown.Fix = f.Fix.Title
		}
		for _, step := range f.Trace {
			shown.Trace = append(shown.Trace, jsonNote{source.Relative(r.Dir, f.pathOf(step)), step.Line, step.Column, step.Message})
		}
		out.Findings = append(out.Findings, shown)
	}
	for _, p := range r.Problems {
		problem := jsonNote{Line: p.Line, Column: p.Column, Message: p.Message}
		if p.File != "" {
			problem.File = source.Relative(r.Dir, p.File)
		}
		out.Errors = append(out.Errors, problem)
	}
	return display.JSON(out)
}
