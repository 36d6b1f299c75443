package ratchet

import (
	"fmt"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
	"github.com/idlint/idlint/internal/result/finding"
)

// Add records the findings at ratchet that name selects, with a waiver for each row that rises.
// It returns how many findings the baselines did not hold before.
func Add(p *policy.Policy, set *baseline.Set, findings []finding.Finding, name, reason string) (int, error) {
	found := tally(findings, func(f finding.Finding) bool { return atRatchet(f) && policy.Selects(name, f.Rule) })
	added := baseline.Rows{}
	for service, rows := range distribute(p, found) {
		merge(added, excess(rows, set.Services[service]))
	}
	if len(added) == 0 {
		return 0, nil
	}
	var waivers [][]yamledit.Field
	for _, key := range added.Keys() {
		waivers = append(waivers, []yamledit.Field{{Key: "change", Value: growthText(key, found[key])}, {Key: "reason", Value: reason}})
	}
	writePolicy, err := editPolicy(p, "add the waivers that idlint ratchet guard prints", func(content []byte) ([]byte, error) {
		return yamledit.Append(content, []string{"waivers"}, waivers)
	})
	if err != nil {
		return 0, err
	}
	// The rows come last: a run that is killed before them can be repeated.
	if err := writePolicy(); err != nil {
		return 0, err
	}
	return added.Total(), raise(p, set.Services, found)
}

// growthFormat is how a waiver names a row and its count. Policies store it, so it must not change.
const growthFormat = "baseline allows %d of %s %q in %q of %q"

func growthText(key baseline.Key, count int) string {
	return fmt.Sprintf(growthFormat, count, key.Rule, key.Subject, key.Declaration, key.Package)
}

func parseGrowth(text string) (key baseline.Key, count int, ok bool) {
	_, err := fmt.Sscanf(text, growthFormat, &count, &key.Rule, &key.Subject, &key.Declaration, &key.Package)
	return key, count, err == nil
}
