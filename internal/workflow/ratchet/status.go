package ratchet

import (
	"sync"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// A Standing is how far one service has come with one rule.
type Standing struct {
	Service    string       `json:"service"`
	Rule       string       `json:"rule"`
	Level      policy.Level `json:"level"`
	Open       int          `json:"open"`      // the findings that no directive excuses
	Baselined  int          `json:"baselined"` // those of them that the baseline holds
	Ignored    int          `json:"ignored"`
	Stale      int          `json:"stale"`      // allowances that prune would remove
	Unjudged   int          `json:"unjudged"`   // allowances for code that the run could not see
	Promotable bool         `json:"promotable"` // [Promote] would raise the level now
	// Misses is what the service has none of, if the rule had nothing to look at there: "tables".
	Misses string `json:"misses,omitempty"`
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
	spareRows(run, func(service string, key baseline.Key, spare int, stale bool) {
		switch i, ok := index[cell{service, key.Rule}]; {
		case !ok:
		case stale:
			list[i].Stale += spare
		default:
			list[i].Unjudged += spare
		}
	})
	for i, s := range list {
		list[i].Promotable = s.Level == policy.Warn || s.Level == policy.Ratchet && s.Open == 0 && s.Unjudged == 0
	}
	return list
}

// Stale counts the allowances that prune would remove.
func Stale(run Run) (count int) {
	spareRows(run, func(_ string, _ baseline.Key, spare int, stale bool) {
		if stale {
			count += spare
		}
	})
	return count
}

// spareRows visits the rows that allow more findings than the run has, in the services that it was asked for.
// One that is not stale is for code that the run could not see. With no such row, it reads nothing.
func spareRows(run Run, visit func(service string, key baseline.Key, spare int, stale bool)) {
	c, found := sync.OnceValue(func() *coverage { return newCoverage(run) }), tally(run.Result.Findings, always)
	for service, rows := range run.Request.Baselines.Services {
		if only := run.Request.Service; only == nil || only.Name == service {
			for key, spare := range excess(rows, found) {
				visit(service, key, spare, c().settles(key))
			}
		}
	}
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
