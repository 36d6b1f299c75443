// Package report turns the results of runs into what users read: one file a format.
package report

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
)

// A Report holds what one or more runs found. With Problems it is incomplete.
type Report struct {
	Dir        string // the working directory, absolute
	Repository string // the root of the checkout, absolute, from which hosts count paths
	Rules      []Rule // every rule
	Service    string // the only one that was checked, if any

	ListsBaselined bool // Findings has the baselined ones too

	Findings []Finding // sorted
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

// A Finding is a listed finding, of whichever policy.
type Finding struct {
	finding.Finding
	Path   string // absolute
	Root   string // of its policy, from which the files of its trace count
	Policy *policy.Policy
}

// pathOf returns the absolute path of a step of the finding's trace.
func (f Finding) pathOf(step finding.Step) string {
	return filepath.Join(f.Root, filepath.FromSlash(step.File))
}

// A Format writes a report. It gives valid output for an incomplete one too, which never looks clean.
type Format struct {
	Name  string
	Write func(*Report) string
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

// Shows reports whether a finding is one that the report lists.
func (r *Report) Shows(f finding.Finding) bool {
	return f.Status == finding.Open || f.Status == finding.Baselined && r.ListsBaselined
}

// Add takes in the result of a run under a policy.
func (r *Report) Add(pol *policy.Policy, result *record.Run) {
	r.AddNew(pol, result, make([]bool, len(result.Findings)))
}

// AddNew is like Add, but only counts the findings that are old, by index. They do not fail, and are not fixed.
func (r *Report) AddNew(pol *policy.Policy, result *record.Run, old []bool) {
	findings := slices.Clone(result.Findings)
	listed := func(i int) bool { return r.Shows(findings[i]) && !old[i] }
	judge.SettleCleanups(findings, listed)
	for i, f := range findings {
		r.Summary.count(f, old[i])
		if listed(i) {
			r.Findings = append(r.Findings, Finding{f, pol.Abs(f.File), pol.Root, pol})
		}
		if listed(i) && f.Fix != nil {
			r.Summary.Fixable++
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path))
	})
	r.Problems = append(r.Problems, result.Errors...)
	r.Summary.addFiles(pol, result, r.Rules)
	for _, s := range pol.Services {
		if r.Service == "" && !record.CheckedOut(pol, s) {
			r.Summary.Absent = append(r.Summary.Absent, s.Name)
		}
	}
}

// A level is what a finding does to a run, with each format's word for that.
type level struct {
	name, sarif, github, gitlab string
	ink                         display.Ink
}

// levels has the gravest first.
var levels = []level{
	{"error", "error", "error", "major", display.Red},
	{"warning", "warning", "warning", "minor", display.Yellow},
	{"baselined", "note", "notice", "info", display.Cyan},
}

func (f Finding) level() level {
	switch {
	case f.Fails():
		return levels[0]
	case f.Status == finding.Baselined:
		return levels[2]
	}
	return levels[1]
}
