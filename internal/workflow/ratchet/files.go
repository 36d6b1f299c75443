package ratchet

import (
	"maps"
	"os"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// baselineFiles are a policy's baselines as they are on disk.
type baselineFiles struct {
	policy     *policy.Policy
	services   Baselines
	conflicted map[string]bool          // by service
	disputed   baseline.Rows            // the rows that only one side of a conflict has
	orphans    map[string]baseline.Rows // by directory: those of services that the policy no longer has
}

func readBaselines(c *coverage) (*baselineFiles, error) {
	p := c.Request.Policy
	files := &baselineFiles{p, Baselines{}, map[string]bool{}, baseline.Rows{}, map[string]baseline.Rows{}}
	seen := map[string]bool{}
	for _, s := range baseline.Owners(p) {
		seen[s.Path] = true
		rows, disputed, err := baseline.Resolve(source.Disk{}, p.Root, s.Path)
		if err != nil {
			return nil, err
		}
		files.services[s.Name], files.conflicted[s.Name] = rows, disputed != nil
		merge(files.disputed, disputed)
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

// rows returns those of all the files.
func (f *baselineFiles) rows() baseline.Rows {
	return union(slices.Concat(slices.Collect(maps.Values(f.services)), slices.Collect(maps.Values(f.orphans)))...)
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
