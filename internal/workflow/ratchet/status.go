package ratchet

import (
	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// A Standing is how far one service has come with one rule.
type Standing struct {
	Service string
	Rule    string
	Level   policy.Level
	// Open counts the findings that no directive excuses, and Baselined those of them that the baseline holds.
	Open, Baselined int
	Ignored         int
	Stale           int // allowances that prune would remove
	Unjudged        int // allowances for code that the run could not see
	// Misses is what the service has none of, if the rule had nothing to look at there: "tables".
	Misses string
}

// Promotable reports whether [Promote] would raise the level now.
func (s Standing) Promotable() bool {
	return s.Level == policy.Warn || s.Level == policy.Ratchet && s.Open == 0 && s.Unjudged == 0
}

// Status returns the standing of every rule in each service that the run was asked for, by service and then rule.
func Status(run Run) []Standing {
	type cell struct{ service, rule string }
	var list []Standing
	index, rules, seen := map[cell]int{}, analyzers.Rules(), run.Result.Coverage(run.Request.Policy)
	for _, s := range baseline.Owners(run.Request.Policy) {
		if run.Request.Service != nil && run.Request.Service != s {
			continue
		}
		for _, r := range rules {
			index[cell{s.Name, r.Name}] = len(list)
			list = append(list, Standing{Service: s.Name, Rule: r.Name, Level: s.Levels[r.Name], Misses: r.Misses(seen[s])})
		}
	}
	for _, f := range run.Result.Findings {
		if i, ok := index[cell{f.Service, f.Rule}]; ok {
			list[i].count(f)
		}
	}
	c, found := newCoverage(run), tally(run.Result.Findings, func(finding.Finding) bool { return true })
	for service, rows := range run.Request.Baselines.Services {
		for key, spare := range excess(rows, found) {
			switch i, ok := index[cell{service, key.Rule}]; {
			case !ok:
			case c.vanished(key) || c.judges(key):
				list[i].Stale += spare
			default:
				list[i].Unjudged += spare
			}
		}
	}
	return list
}

func (s *Standing) count(f finding.Finding) {
	s.Misses = ""
	switch f.Status {
	case finding.Ignored:
		s.Ignored++
	case finding.Baselined:
		s.Baselined++
		s.Open++
	case finding.Open:
		s.Open++
	}
}
