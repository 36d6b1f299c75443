package cli

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/program"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/report"
)

// maxFixRounds bounds how often fixes that conflicted get another chance.
const maxFixRounds = 5

// fix applies the fixes of a report's findings, and returns the report of what remains.
func (a *app) fix(ctx context.Context, f *runFlags, r *report.Report, recheck func() *report.Report) *report.Report {
	fixed := 0
	var plan fixPlan
	withheld := map[string]fix.Refusal{}
	for range maxFixRounds {
		plan = a.planFixes(ctx, f, r, withheld)
		if len(plan.changes) == 0 {
			break
		}
		if err := fix.Write(plan.changes); err != nil {
			plan.problems = append(plan.problems, source.Problems(err)...)
			break
		}
		for _, change := range plan.changes {
			fixed += change.Applied
		}
		r = recheck()
	}
	a.withhold(r, withheld)
	r.Summary.Fixed, r.Problems = fixed, append(r.Problems, plan.problems...)
	return r
}

// A fixPlan holds changes that compile together.
type fixPlan struct {
	changes  []fix.Change
	problems []source.Problem
}

// planFixes works out the change to each file that is not withheld, and adds to those the files whose change would break a build.
// An incomplete report yields none, since types that are missing can make a fix wrong.
func (a *app) planFixes(ctx context.Context, f *runFlags, r *report.Report, withheld map[string]fix.Refusal) (plan fixPlan) {
	if len(r.Problems) > 0 {
		if r.Summary.Fixable > 0 {
			a.log("idlint: no fix is made until all the code loads\n")
		}
		return plan
	}
	fixes := map[string][]*finding.Fix{}
	var roots []string
	for _, listed := range r.Findings {
		if _, refused := withheld[listed.Path]; listed.Fix != nil && !refused {
			fixes[listed.Path], roots = append(fixes[listed.Path], listed.Fix), append(roots, listed.Root)
		}
	}
	if len(fixes) == 0 {
		return plan
	}
	for _, path := range slices.Sorted(maps.Keys(fixes)) {
		change, err := fix.Plan(path, fixes[path])
		if err != nil {
			return fixPlan{problems: []source.Problem{source.ProblemIn(path, "%v", err)}}
		}
		plan.changes = append(plan.changes, change)
	}
	code, err := a.openProgram(ctx, f, roots)
	if err != nil {
		return fixPlan{problems: source.Problems(err)}
	}
	sound, refusals, err := fix.Sift(plan.changes, func(texts map[string][]byte) ([]source.Problem, error) { return code.Verify(ctx, texts) })
	for _, refusal := range refusals {
		withheld[refusal.Path] = refusal
	}
	return fixPlan{sound, source.Problems(err)}
}

// openProgram reads all the code that a change below some policies' roots can break: that of their checkout.
func (a *app) openProgram(ctx context.Context, f *runFlags, roots []string) (*program.Program, error) {
	top, tags := roots[0], f.buildTags()
	for _, root := range slices.Compact(slices.Sorted(slices.Values(roots))) {
		pol, err := a.session(f).Policy([]string{root})
		if err != nil {
			return nil, err
		}
		tags = append(tags, pol.BuildTags...)
		for !source.Inside(root, top) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	return program.Open(ctx, source.Disk{}, checkoutRoot(top), tags)
}

// withhold takes the fixes that would break a build out of a report, and says why.
func (a *app) withhold(r *report.Report, withheld map[string]fix.Refusal) {
	for _, path := range slices.Sorted(maps.Keys(withheld)) {
		a.printProblems([]source.Problem{source.ProblemIn(path, "not fixed, since that would break a build: %s", withheld[path].Cause.Text(a.dir))})
	}
	for i, listed := range r.Findings {
		if _, refused := withheld[listed.Path]; refused && listed.Fix != nil {
			r.Findings[i].Fix = nil
			r.Summary.Fixable--
		}
	}
}

// diff prints the fixes of a report's findings as a patch, and returns the report's exit code.
func (a *app) diff(ctx context.Context, f *runFlags, r *report.Report) error {
	withheld := map[string]fix.Refusal{}
	plan := a.planFixes(ctx, f, r, withheld)
	if err := a.printPatch(plan.changes); err != nil {
		return err
	}
	a.withhold(r, withheld)
	r.Problems = append(r.Problems, plan.problems...)
	a.printProblems(r.Problems)
	a.logSummary(r)
	return exitCodeOf(r)
}

func (a *app) printPatch(changes []fix.Change) error {
	for _, change := range changes {
		name := source.Relative(a.dir, change.Path)
		patch := udiff.Unified(patchName("a/"+name), patchName("b/"+name), string(change.Old), string(change.New))
		if isTerminal(a.stdout) {
			patch = paintPatch(patch, paletteFor(a.stdout))
		}
		if err := a.print(patch); err != nil {
			return err
		}
	}
	return nil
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
