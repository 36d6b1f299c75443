package report

import (
	"cmp"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// A gitlabIssue is an entry of a GitLab Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	Check       string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab gives problems as blockers: the format has no other place for them, and an empty list would pass for clean.
func writeGitLab(r *Report) string {
	issues := []gitlabIssue{}
	add := func(issue gitlabIssue, path string, line int) {
		issue.Location.Path, issue.Location.Lines.Begin = source.Relative(r.Repository, cmp.Or(path, r.Repository)), max(line, 1)
		issues = append(issues, issue)
	}
	messages := lists.Map(r.Problems, func(p source.Problem) string { return p.Message })
	for i, fingerprint := range distinctHashes(messages) {
		p := r.Problems[i]
		add(gitlabIssue{Description: p.Message, Check: "idlint/incomplete", Fingerprint: fingerprint, Severity: "blocker"}, p.File, p.Line)
	}
	for i, fingerprint := range r.fingerprints() {
		f := r.Findings[i]
		add(gitlabIssue{Description: f.Text(), Check: f.Rule, Fingerprint: fingerprint, Severity: f.level().gitlab}, f.Path, f.Line)
	}
	return display.JSON(issues)
}
