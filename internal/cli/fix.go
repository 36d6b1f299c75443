package cli

import (
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/report"
)

// maxFixRounds bounds how often fixes that conflicted get another chance.
const maxFixRounds = 5

// fix applies the fixes of a report's findings, and returns the report of what remains.
func (a *app) fix(r *report.Report, recheck func() *report.Report) *report.Report {
	fixed := 0
	var problems []source.Problem
	for range maxFixRounds {
		var changes []fix.Change
		changes, problems = a.planFixes(r)
		before := fixed
		for _, change := range changes {
			if err := source.Write(change.Path, change.New); err != nil {
				problems = append(problems, source.ProblemIn(change.Path, "cannot write the fix: %v", err))
			} else {
				fixed += change.Applied
			}
		}
		if fixed == before {
			break
		}
		r = recheck()
	}
	r.Summary.Fixed, r.Problems = fixed, append(r.Problems, problems...)
	return r
}

// planFixes works out the change to each file. An incomplete report yields none, since types that are missing can make a fix wrong.
func (a *app) planFixes(r *report.Report) (changes []fix.Change, problems []source.Problem) {
	if len(r.Problems) > 0 {
		if r.Summary.Fixable > 0 {
			a.log("idlint: no fix is made until all the code loads\n")
		}
		return nil, nil
	}
	var paths []string
	fixes := map[string][]*finding.Fix{}
	for _, f := range r.Findings {
		if f.Fix == nil {
			continue
		}
		if fixes[f.Path] == nil {
			paths = append(paths, f.Path)
		}
		fixes[f.Path] = append(fixes[f.Path], f.Fix)
	}
	for _, path := range paths {
		if change, err := fix.Plan(path, fixes[path]); err != nil {
			problems = append(problems, source.ProblemIn(path, "%v", err))
		} else {
			changes = append(changes, change)
		}
	}
	return changes, problems
}

// diff prints the fixes of a report's findings as a patch, and returns the report's exit code.
func (a *app) diff(r *report.Report) error {
	changes, problems := a.planFixes(r)
	r.Problems = append(r.Problems, problems...)
	for _, change := range changes {
		name := source.Relative(a.dir, change.Path)
		patch := udiff.Unified(patchName("a/"+name), patchName("b/"+name), string(change.Old), string(change.New))
		if r.Terminal {
			patch = paintPatch(patch, r.Palette)
		}
		if err := a.print(patch); err != nil {
			return err
		}
	}
	a.printProblems(r.Problems)
	a.logSummary(r)
	return exitCodeOf(r)
}

// patchName quotes a name that patch and git would otherwise misread.
func patchName(name string) string {
	if quoted := strconv.Quote(name); strings.ContainsAny(quoted, `\ `) {
		return quoted
	}
	return name
}

// paintPatch makes a patch fit for reading, and so no longer for applying.
func paintPatch(patch string, palette display.Palette) string {
	inks := map[byte]display.Ink{'+': display.Green, '-': display.Red, '@': display.Cyan}
	var b strings.Builder
	for line := range strings.Lines(patch) {
		text := display.Line(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		if ink, ok := inks[line[0]]; ok {
			text = palette.Paint(ink, text)
		}
		b.WriteString(text + "\n")
	}
	return b.String()
}
