package ratchet

import (
	"fmt"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
	"github.com/idlint/idlint/internal/result/finding"
)

// Promote raises by one step each rule of a service that name selects. It returns where those stood
// that it raised, and those at ratchet that still have findings. A rule that is off rises only by its own name.
// The run must be whole, since a collision takes two packages.
func Promote(run Run, service *policy.Service, name string) (raised, blocked []Standing, err error) {
	for _, s := range Status(run) {
		switch {
		case s.Service != service.Name || !Selects(name, s.Rule):
		case s.Promotable() || s.Level == policy.Off && s.Rule == name:
			raised = append(raised, s)
		case s.Level == policy.Ratchet:
			blocked = append(blocked, s)
		}
	}
	if len(raised) == 0 {
		return nil, blocked, nil
	}
	p := run.Request.Policy
	edit, err := raiseLevels(p, service, raised)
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
	if err := edit.write(); err != nil {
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

// raiseLevels edits the service's own entries; or the top-level ones, in a policy that has no services.
func raiseLevels(p *policy.Policy, service *policy.Service, raised []Standing) (*policyEdit, error) {
	keys := []string{"rules"}
	if service.Declared || len(p.Services) > 1 {
		keys = []string{"services", service.Name, "rules"}
	}
	byHand := fmt.Sprintf("write the rules of the service %s out as a plain map, and try again", service.Name)
	return editPolicy(p, byHand, func(content []byte) (_ []byte, err error) {
		for _, s := range raised {
			content, err = yamledit.Set(content, append(keys, s.Rule), (s.Level + 1).String())
			if err != nil {
				return nil, err
			}
		}
		return content, nil
	})
}
