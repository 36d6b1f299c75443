package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/report"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// addNew adds runs to a report, without the findings that the merge base with ref has too.
// If that cannot be told it adds them all, and returns why.
func (a *app) addNew(ctx context.Context, r *report.Report, runs []lineage.Run, ref string) error {
	ancestors, err := a.ancestors(ctx, runs, ref, r.Shows)
	for _, run := range runs {
		old := make([]bool, len(run.Result.Findings))
		if ancestors != nil {
			for i := range old {
				// To take an ignore away is to add its finding.
				old[i] = ancestors[i] != nil && ancestors[i].Status != finding.Ignored
			}
			ancestors = ancestors[len(old):]
		}
		r.AddNew(run.Request.Policy, run.Result, old)
	}
	return err
}

// ancestors returns those of the runs' findings, in their order; or nil if none would be shown, which needs no analysis.
func (a *app) ancestors(ctx context.Context, runs []lineage.Run, ref string, shown func(finding.Finding) bool) (_ []*finding.Finding, err error) {
	base, err := lineage.AtMergeBase(runs[0].Request.Policy.Root, ref)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	if !slices.ContainsFunc(runs, func(run lineage.Run) bool { return slices.ContainsFunc(run.Result.Findings, shown) }) {
		return nil, nil
	}
	traced, err := base.Trace(ctx, runs, shown)
	if err != nil {
		return nil, err
	}
	if traced.Lacks(shown) {
		a.noteUnloadedBase(traced.Problems)
	}
	return traced.Ancestors, nil
}
