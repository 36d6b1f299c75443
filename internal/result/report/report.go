// Package report turns the results of runs into what users read: one file a format.
package report

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A Report holds what one or more runs found. With Problems it is incomplete.
type Report struct {
	Dir        string // the working directory, absolute
	Repository string // the root of the checkout, absolute, from which hosts count paths
	Rules      []Rule // every rule
	Service    string // the only one that was checked, if any

	Findings []Finding // the open ones, sorted
	Problems []source.Problem
	Summary  Summary

	Terminal bool // a person is reading the text format
	Palette  display.Palette
}

// A Rule is what a report says of a rule.
type Rule struct {
	Name, Summary, Doc string
	// Lacks returns the policy key for want of which the rule is idle in a service, or "".
	Lacks func(*policy.Policy, *policy.Service) string
}

// A Finding is an open finding, of whichever policy.
type Finding struct {
	finding.Finding
	Path string // absolute
	Root string // of its policy, from which the files of its trace count
}

// pathOf returns the absolute path of a step of the finding's trace.
func (f Finding) pathOf(step finding.Step) string {
	return filepath.Join(f.Root, filepath.FromSlash(step.File))
}

// A Format writes a report. It gives valid output for an incomplete one too, which never looks clean.
type Format struct {
	Name  string
	Write func(io.Writer, *Report) error
	// Uploaded says that the output goes to a file for CI to upload, so the log would lack the summary.
	Uploaded bool
	// Logged says that the output is CI's log and holds the problems, so they need no repeating.
	Logged bool
}

// Formats lists every format, the default first.
var Formats = []Format{
	{Name: "text", Write: writeText},
	{Name: "json", Write: writeJSON},
	{Name: "sarif", Write: writeSARIF, Uploaded: true},
	{Name: "github", Write: writeGitHub, Logged: true},
	{Name: "gitlab", Write: writeGitLab, Uploaded: true},
}

// Add takes in the result of a run under a policy.
func (r *Report) Add(pol *policy.Policy, result *record.Run) {
	for _, f := range result.Findings {
		if f.Status == finding.Open {
			r.Findings = append(r.Findings, Finding{f, pol.Abs(f.File), pol.Root})
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path))
	})
	r.Problems = append(r.Problems, result.Errors...)
	r.Summary.add(pol, result, r.Rules)
}

// level is the word for a finding's level in every format but GitLab's.
func (f Finding) level() string {
	if f.Fails() {
		return "error"
	}
	return "warning"
}
