package ratchet

import (
	"fmt"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// Promote raises by one step each rule of a service that name selects. It returns where those stood
// that it raised, and those at ratchet that still have findings. A rule that is off rises only by its own name.
// The run must be whole, since a collision takes two packages.
func Promote(run Run, service *policy.Service, name string) (raised, blocked []Standing, err error) {
	p := run.Request.Policy
	if findGaps(p).services[service] {
		return nil, nil, fmt.Errorf("this checkout leaves out some of the service %s, whose findings are then not known; check out all of it", service.Name)
	}
	for _, s := range Status(run) {
		switch {
		case s.Service != service.Name || !policy.Selects(name, s.Rule):
		case s.Promotable || s.Level == policy.Off && s.Rule == name:
			raised = append(raised, s)
		case s.Level == policy.Ratchet:
			blocked = append(blocked, s)
		}
	}
	if len(raised) == 0 {
		return nil, blocked, nil
	}
	levels := lists.Map(raised, func(s Standing) levelChange { return levelChange{service, s.Rule, s.Level + 1} })
	writePolicy, err := setLevels(p, levels)
	if err != nil {
		return nil, nil, err
	}
	from := func(level policy.Level, ruleName string) bool {
		return slices.ContainsFunc(raised, func(s Standing) bool { return s.Rule == ruleName && s.Level == level })
	}
	found := tally(run.Result.Findings, func(f finding.Finding) bool { return f.Service == service.Name && from(policy.Warn, f.Rule) })
	// Rows come before the level that needs them, and go after it, so a run that is killed fails no build.
	old := run.Request.Baselines.Services
	if err := raise(p, old, found); err != nil {
		return nil, nil, err
	}
	if err := writePolicy(); err != nil {
		return nil, nil, err
	}
	written := union(old[service.Name], found)
	rows := maps.Clone(written)
	maps.DeleteFunc(rows, func(key baseline.Key, _ int) bool { return from(policy.Ratchet, key.Rule) })
	if len(rows) < len(written) {
		err = baseline.Write(p, service, rows)
	}
	return raised, blocked, err
}
