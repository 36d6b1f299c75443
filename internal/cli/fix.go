package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/report"
	"github.com/idlint/idlint/internal/workflow/inject"
	"github.com/idlint/idlint/internal/workflow/safefix"
)

// maxFixRounds bounds how often fixes that conflicted get another chance.
const maxFixRounds = 5

// fix applies the fixes of a report's findings, and returns the report of what remains.
func (a *app) fix(ctx context.Context, f *runFlags, r *report.Report, recheck func() *report.Report) *report.Report {
	fixed := 0
	var plan fixPlan
	withheld := map[string]string{}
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
		a.logSteps(plan)
		r = recheck()
	}
	a.withhold(r, withheld)
	r.Summary.Fixed, r.Problems = fixed, append(r.Problems, plan.problems...)
	return r
}

// A fixPlan holds changes that compile together.
type fixPlan struct {
	changes  []fix.Change
	steps    []string // what the user must do afterwards
	problems []source.Problem
}

func (a *app) logSteps(plan fixPlan) {
	for _, step := range plan.steps {
		a.log("idlint: after these fixes, " + step + "\n")
	}
}

// planFixes works out the change to each file that is not withheld, and adds to those the files whose change would break a build.
// An incomplete report yields none, since types that are missing can make a fix wrong.
func (a *app) planFixes(ctx context.Context, f *runFlags, r *report.Report, withheld map[string]string) (plan fixPlan) {
	if len(r.Problems) > 0 {
		if r.Summary.Fixable > 0 {
			a.log("idlint: no fix is made until all the code loads\n")
		}
		return plan
	}
	offered := slices.DeleteFunc(slices.Clone(r.Findings), func(listed report.Finding) bool {
		return listed.Fix == nil || withheld[listed.Path] != ""
	})
	if len(offered) == 0 {
		return plan
	}
	var fixed []inject.Target
	fixes := map[string][]*finding.Fix{}
	for _, listed := range offered {
		fixed = append(fixed, inject.Target{Finding: listed.Finding, Path: listed.Path, Policy: listed.Policy})
		fixes[listed.Path] = append(fixes[listed.Path], listed.Fix)
	}
	for _, path := range slices.Sorted(maps.Keys(fixes)) {
		change, err := fix.Plan(path, fixes[path])
		if err != nil {
			return fixPlan{problems: []source.Problem{source.ProblemIn(path, "%v", err)}}
		}
		plan.changes = append(plan.changes, change)
	}
	sound, refused, err := safefix.Sift(ctx, a.session(f), fixed, plan.changes)
	maps.Copy(withheld, refused)
	for _, change := range sound {
		for _, made := range fixes[change.Path] {
			if made.Then != "" && !slices.Contains(plan.steps, made.Then) {
				plan.steps = append(plan.steps, made.Then)
			}
		}
	}
	return fixPlan{sound, plan.steps, source.Problems(err)}
}

// withhold takes the fixes that would break a build out of a report, and says why.
func (a *app) withhold(r *report.Report, withheld map[string]string) {
	for _, path := range slices.Sorted(maps.Keys(withheld)) {
		a.printProblems([]source.Problem{source.ProblemIn(path, "not fixed, since %s", withheld[path])})
	}
	for i, listed := range r.Findings {
		if withheld[listed.Path] != "" && listed.Fix != nil {
			r.Findings[i].Fix = nil
			r.Summary.Fixable--
		}
	}
}

// diff prints the fixes of a report's findings as a patch, and returns the report's exit code.
func (a *app) diff(ctx context.Context, f *runFlags, r *report.Report) error {
	withheld := map[string]string{}
	plan := a.planFixes(ctx, f, r, withheld)
	if err := a.printPatch(plan.changes); err != nil {
		return err
	}
	a.logSteps(plan)
	a.withhold(r, withheld)
	r.Problems = append(r.Problems, plan.problems...)
	a.printProblems(r.Problems)
	a.logSummary(r)
	return exitCodeOf(r)
}
