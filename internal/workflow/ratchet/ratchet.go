// Package ratchet moves a repository towards its standard and keeps it from sliding back:
// it records and prunes baselines, promotes levels, and guards all of them against the merge base.
package ratchet

import (
	"path"
	"slices"
	"sync"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// Baselines are rows by the name of their service.
type Baselines = map[string]baseline.Rows

// tally counts the findings that no directive excuses and that keep accepts.
func tally(findings []finding.Finding, keep func(finding.Finding) bool) baseline.Rows {
	counts := baseline.Rows{}
	for _, f := range findings {
		if f.Status != finding.Ignored && keep(f) {
			counts[f.Key()]++
		}
	}
	return counts
}

func always(finding.Finding) bool { return true }

func atRatchet(f finding.Finding) bool { return f.Level == policy.Ratchet }

// distribute gives each row to the service that its package belongs to.
func distribute(p *policy.Policy, rows baseline.Rows) Baselines {
	services := Baselines{}
	for key, count := range rows {
		name := p.ServiceAt(key.Package).Name
		if services[name] == nil {
			services[name] = baseline.Rows{}
		}
		services[name][key] = count
	}
	return services
}

// union returns each row of any of all, with its highest count.
func union(all ...baseline.Rows) baseline.Rows {
	merged := baseline.Rows{}
	for _, rows := range all {
		merge(merged, rows)
	}
	return merged
}

func merge(into, rows baseline.Rows) {
	for key, count := range rows {
		into[key] = max(into[key], count)
	}
}

// excess returns by how much each of rows exceeds what is allowed.
func excess(rows, allowed baseline.Rows) baseline.Rows {
	over := baseline.Rows{}
	for key, count := range rows {
		if count > allowed[key] {
			over[key] = count - allowed[key]
		}
	}
	return over
}

// raise writes the baselines that do not yet hold all of rows. It lowers nothing.
func raise(p *policy.Policy, old Baselines, rows baseline.Rows) error {
	wanted, absent := distribute(p, rows), sync.OnceValue(func() []string { return gittree.Absent(p.Root) })
	for _, s := range baseline.Owners(p) {
		if len(excess(wanted[s.Name], old[s.Name])) == 0 {
			continue
		}
		if file := path.Join(s.Path, baseline.FileName); len(old[s.Name]) == 0 && slices.Contains(absent(), file) {
			return source.ProblemIn(p.Abs(file), "this checkout leaves the baseline out, so its rows would be lost; check it out")
		}
		if err := baseline.Write(p, s, union(old[s.Name], wanted[s.Name])); err != nil {
			return err
		}
	}
	return nil
}
