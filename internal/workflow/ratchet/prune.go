package ratchet

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/config/baseline"
)

// Pruned says what [Prune] did, in numbers of findings.
type Pruned struct {
	Removed int
	Moved   int // followed to where their code is now
	// Unjudged stay because the run could not see their code, although it was asked for their package.
	Unjudged int
	// Held stay although their findings are gone: the code may have moved, and Hindrance says why that is not known.
	Held      int
	Hindrance error
	Failing   int      // are over their allowance, and no commit that was asked has their code with a row
	Resolved  []string // the relative paths of the baselines that had conflict markers
	Written   []string // and of all that changed
}

// Prune lowers each row that run could judge to the findings that remain, and lets an allowance follow its code
// to another row. If run is partial and would lower any, Prune calls whole for a run of all the repository,
// where that code may now be. The code is looked for at the merge base with ref, or if that is empty in recent commits.
func Prune(ctx context.Context, run Run, whole func() (Run, error), ref string) (report Pruned, err error) {
	asked := newCoverage(run)
	files, err := readBaselines(asked)
	if err != nil {
		return report, err
	}
	old, seen := files.rows(), asked
	if !run.Whole() && slices.ContainsFunc(excess(old, tally(run.Result.Findings, always)).Keys(), asked.asked) {
		var all Run
		all, report.Hindrance = whole()
		if report.Hindrance == nil {
			seen = newCoverage(all)
		}
	}
	rows, found := maps.Clone(old), tally(seen.Result.Findings, always)
	for key, spare := range excess(old, found) {
		switch {
		case !asked.asked(key):
		case seen.settles(key):
			rows[key] = found[key]
		default:
			report.Unjudged += spare
		}
	}
	freed := excess(old, rows)
	f := &follower{run: seen.Run, asked: asked.asked, old: old, rows: rows, found: tally(seen.Result.Findings, atRatchet)}
	if err := f.follow(ctx, ref); err != nil {
		return report, err
	}
	failing := f.failing(freed)
	for key, count := range freed {
		// Its code may be where a partial run did not look, or among the findings that no commit could tell about.
		if report.Hindrance != nil && seen.gone(key) || f.hindrance != nil && failing[key.Rule] {
			rows[key], report.Held = rows[key]+count, report.Held+count
		}
	}
	for key, over := range excess(f.found, rows) {
		if f.hindrance == nil && asked.asked(key) {
			report.Failing += over
		}
	}
	maps.DeleteFunc(rows, func(_ baseline.Key, count int) bool { return count == 0 })
	report.Moved, report.Hindrance = f.moved, cmp.Or(report.Hindrance, f.hindrance)
	// What only one side of a conflict has, the other had already dropped or moved.
	report.Removed = max(excess(excess(old, files.disputed), rows).Total()-f.moved, 0)
	return report, files.replace(rows, &report)
}
