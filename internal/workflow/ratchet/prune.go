package ratchet

import (
	"maps"
	"os"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// Pruned says what [Prune] did, in numbers of findings.
type Pruned struct {
	Removed int
	Moved   int // followed to a renamed or moved declaration
	// Unjudged stay because the run could not see their code, although it was asked for their package.
	Unjudged int
	// Held stay although their declaration is gone: it may have become one that the run
	// could not see, or one with more findings than it had.
	Held     int
	Resolved []string // the relative paths of the baselines that had conflict markers
	Written  []string // and of all that changed
}

// Prune lowers each row that run could judge to the findings that remain, and follows renames and moves.
// If run is partial and a declaration is gone, Prune calls whole for the findings of the entire
// repository, among which it may now be; false says that they cannot be had.
func Prune(run Run, whole func() ([]finding.Finding, bool)) (Pruned, error) {
	c := newCoverage(run)
	files, err := readBaselines(c)
	if err != nil {
		return Pruned{}, err
	}
	var report Pruned
	old := union(append(slices.Collect(maps.Values(files.services)), slices.Collect(maps.Values(files.orphans))...)...)
	found := tally(run.Result.Findings, func(finding.Finding) bool { return true })
	rows, vanished := baseline.Rows{}, baseline.Rows{}
	for key, count := range old {
		switch {
		case c.vanished(key):
			vanished[key] = count
		case c.judges(key):
			rows[key] = min(count, found[key])
		default:
			rows[key] = count
			if c.packages[key.Package] || c.spans(key.Package) {
				report.Unjudged += max(count-found[key], 0)
			}
		}
	}
	findings, complete := run.Result.Findings, true
	if len(vanished) > 0 && !run.Whole() {
		findings, complete = whole()
	}
	moved, held := baseline.Rows{}, vanished
	if complete {
		moved, held = follow(run.Request.Policy, vanished, excess(tally(findings, atRatchet), old))
	}
	for key, count := range union(moved, held) {
		rows[key] += count
	}
	maps.DeleteFunc(rows, func(_ baseline.Key, count int) bool { return count == 0 })
	report.Moved, report.Held, report.Removed = total(moved), total(held), total(old)-total(rows)
	return report, files.replace(rows, &report)
}

// follow returns the findings over their allowance that take the place of vanished rows.
// Where there are more of them than vanished, it holds on to those rows, which
// can still be followed once the new finding is fixed.
func follow(p *policy.Policy, vanished, over baseline.Rows) (moved, held baseline.Rows) {
	earned := maps.Clone(vanished)
	maps.DeleteFunc(earned, func(key baseline.Key, _ int) bool { return levelOf(p, key) < policy.Ratchet })
	rest := unexplained(over, earned)
	rising := totals(rest)
	maps.DeleteFunc(earned, func(key baseline.Key, _ int) bool { return rising[kindOf(key)] == 0 })
	return excess(over, rest), earned
}

// baselineFiles are a policy's baselines as they are on disk.
type baselineFiles struct {
	policy     *policy.Policy
	services   Baselines
	conflicted map[string]bool          // by service
	orphans    map[string]baseline.Rows // by directory: those of services that the policy no longer has
}

func readBaselines(c *coverage) (*baselineFiles, error) {
	p := c.Request.Policy
	files := &baselineFiles{p, Baselines{}, map[string]bool{}, map[string]baseline.Rows{}}
	seen := map[string]bool{}
	var err error
	for _, s := range baseline.Owners(p) {
		seen[s.Path] = true
		files.services[s.Name], files.conflicted[s.Name], err = baseline.Resolve(source.Disk{}, p.Root, s.Path)
		if err != nil {
			return nil, err
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(c.packages)) {
		for dir := path.Clean(pkg); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			rows, _, err := baseline.Resolve(source.Disk{}, p.Root, dir)
			if err != nil {
				return nil, err
			}
			if len(rows) > 0 {
				files.orphans[dir] = rows
			}
		}
	}
	return files, nil
}

// replace makes the files hold exactly rows. A row reaches its new file before it leaves its old one,
// so a run that is killed loses none.
func (f *baselineFiles) replace(rows baseline.Rows, report *Pruned) error {
	if err := raise(f.policy, f.services, rows); err != nil {
		return err
	}
	wanted := distribute(f.policy, rows)
	for _, s := range baseline.Owners(f.policy) {
		if maps.Equal(f.services[s.Name], wanted[s.Name]) && !f.conflicted[s.Name] {
			continue
		}
		if err := baseline.Write(f.policy, s, wanted[s.Name]); err != nil {
			return err
		}
		name := path.Join(s.Path, baseline.FileName)
		report.Written = append(report.Written, name)
		if f.conflicted[s.Name] {
			report.Resolved = append(report.Resolved, name)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(f.orphans)) {
		if err := os.Remove(baseline.Path(f.policy.Root, dir)); err != nil {
			return err
		}
		report.Written = append(report.Written, path.Join(dir, baseline.FileName))
	}
	return nil
}
