package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A Summary counts what a run found, and says what it did not look at.
type Summary struct {
	Errors    int `json:"errors"`
	Warnings  int `json:"warnings"`
	Baselined int `json:"baselined"`
	Ignored   int `json:"ignored"`
	// These are the open findings that the merge base has too, if only the others were asked for.
	OldErrors   int `json:"oldErrors,omitempty"`
	OldWarnings int `json:"oldWarnings,omitempty"`

	Files   int               `json:"files,omitempty"`   // checked
	Fixable int               `json:"fixable,omitempty"` // listed findings that have a fix
	Fixed   int               `json:"fixed,omitempty"`
	Stale   int               `json:"stale,omitempty"`   // findings that are gone, and that baselines still allow
	LeftOut map[string]int    `json:"leftOut,omitempty"` // files, by reason
	Idle    map[string]string `json:"idle,omitempty"`    // for a rule that is on, the policy key that it lacks
	// Absent are the services that a sparse checkout leaves out, unless only one service was asked for.
	Absent []string `json:"notCheckedOut,omitempty"`
}

func (s *Summary) addFiles(pol *policy.Policy, result *record.Run, rules []Rule) {
	if s.LeftOut == nil {
		s.LeftOut, s.Idle = map[string]int{}, map[string]string{}
	}
	checked := map[*policy.Service]bool{}
	for _, pkg := range result.Packages {
		for _, file := range pkg.Files {
			if file.LeftOut != "" {
				s.LeftOut[file.LeftOut]++
				continue
			}
			s.Files++
			checked[pol.ServiceAt(file.Path)] = true
		}
	}
	for _, r := range rules {
		for _, service := range pol.Services {
			if key := r.Lacks(pol, service); key != "" && checked[service] {
				s.Idle[r.Name] = key
			}
		}
	}
}

func (s *Summary) count(f finding.Finding, old bool) {
	switch {
	case f.Status == finding.Baselined:
		s.Baselined++
	case f.Status == finding.Ignored:
		s.Ignored++
	case old && f.Fails():
		s.OldErrors++
	case old:
		s.OldWarnings++
	case f.Fails():
		s.Errors++
	default:
		s.Warnings++
	}
}

// headline gives the verdict in one line. That of an incomplete run holds no zero to be mistaken for a pass.
func (r *Report) headline() string {
	s := r.Summary
	if len(r.Problems) > 0 {
		line := "Incomplete: " + display.Count(len(r.Problems), "problem") + " kept idlint from checking everything."
		if len(r.Findings) > 0 {
			line += " The rest has " + display.Count(len(r.Findings), "finding") + "."
		}
		return line
	}
	return fmt.Sprintf("%s, %s, %d baselined, %d ignored in %s.",
		display.Count(s.Errors, "error"), display.Count(s.Warnings, "warning"), s.Baselined, s.Ignored, display.Count(s.Files, "file"))
}

const maxAbsent = 6

// notes are the lines that follow the headline.
func (s Summary) notes() []string {
	var notes []string
	if s.OldErrors+s.OldWarnings > 0 {
		notes = append(notes, fmt.Sprintf("Not shown, since the merge base has them too: %s, %s.",
			display.Count(s.OldErrors, "error"), display.Count(s.OldWarnings, "warning")))
	}
	if s.Fixed > 0 {
		notes = append(notes, "Fixed "+display.Count(s.Fixed, "finding")+".")
	}
	if s.Fixable > 0 {
		notes = append(notes, "--fix resolves "+display.Count(s.Fixable, "finding")+"; --diff shows how.")
	}
	if s.Stale > 0 {
		notes = append(notes, "Stale: baseline rows still allow "+display.Count(s.Stale, "finding")+" now gone; run `idlint baseline prune`.")
	}
	if len(s.LeftOut) > 0 {
		notes = append(notes, "Files left out: "+tally(s.LeftOut)+".")
	}
	if len(s.Absent) > 0 {
		notes = append(notes, "Services not checked out: "+display.Some(s.Absent, maxAbsent)+".")
	}
	rulesByKey := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(s.Idle)) {
		rulesByKey[s.Idle[name]] = append(rulesByKey[s.Idle[name]], name)
	}
	for _, key := range slices.Sorted(maps.Keys(rulesByKey)) {
		notes = append(notes, fmt.Sprintf("Idle until the policy sets %s: %s.", key, strings.Join(rulesByKey[key], ", ")))
	}
	return notes
}

func tally(counts map[string]int) string {
	parts := lists.Map(slices.Sorted(maps.Keys(counts)), func(what string) string { return fmt.Sprintf("%s (%d)", what, counts[what]) })
	return strings.Join(parts, ", ")
}
