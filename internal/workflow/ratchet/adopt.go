package ratchet

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// An Intake is the old findings of one rule that a service's baseline takes in.
type Intake struct {
	Policy  *policy.Policy
	Service *policy.Service
	Rule    string
	Count   int
	Lowered bool // the rule goes from error to ratchet
}

// Adopted says what [Adopt] did.
type Adopted struct {
	Intakes  []Intake
	New      int              // the failing findings that it left, since the base lacks their code
	Problems []source.Problem // why some of the base could not be analysed
}

// Adopt takes in the failing findings whose code the base has: it puts their rules at ratchet and writes their rows.
// The runs must be whole, one for each policy. Nothing is written unless every policy can be edited.
func Adopt(ctx context.Context, runs []Run, base *lineage.Base) (Adopted, error) {
	if !slices.ContainsFunc(runs, func(run Run) bool { return slices.ContainsFunc(run.Result.Findings, finding.Finding.Fails) }) {
		return Adopted{}, nil
	}
	traced, err := base.Trace(ctx, runs, finding.Finding.Fails)
	if err != nil {
		return Adopted{}, err
	}
	report, ancestors := Adopted{Problems: traced.Problems}, traced.Ancestors
	var writes []func() error
	for _, run := range runs {
		rows := baseline.Rows{}
		for i, f := range run.Result.Findings {
			switch {
			case !f.Fails():
			case ancestors[i] != nil && filepath.IsLocal(f.File): // no row can name a registry outside the policy's directory
				rows[f.Key()]++
			default:
				report.New++
			}
		}
		ancestors = ancestors[len(run.Result.Findings):]
		intakes, write, err := planAdoption(run, rows)
		if err != nil {
			return Adopted{}, err
		}
		report.Intakes, writes = append(report.Intakes, intakes...), append(writes, write)
	}
	for _, write := range writes {
		if err := write(); err != nil {
			return Adopted{}, err
		}
	}
	return report, nil
}

// planAdoption returns what it takes for one policy to allow rows, and a function that does it.
func planAdoption(run Run, rows baseline.Rows) (intakes []Intake, write func() error, err error) {
	p, old := run.Request.Policy, run.Request.Baselines.Services
	wanted := distribute(p, rows)
	var levels []levelChange
	for _, s := range baseline.Owners(p) {
		counts := map[string]int{}
		for key, count := range wanted[s.Name] {
			if s.Levels[key.Rule] == policy.Ratchet {
				count = max(count-old[s.Name][key], 0)
			}
			counts[key.Rule] += count
		}
		for _, name := range slices.DeleteFunc(policy.RuleNames(), func(name string) bool { return counts[name] == 0 }) {
			intakes = append(intakes, Intake{p, s, name, counts[name], s.Levels[name] == policy.Error})
			if s.Levels[name] == policy.Error {
				levels = append(levels, levelChange{s, name, policy.Ratchet})
			}
		}
	}
	if len(levels) == 0 {
		return intakes, func() error { return raise(p, old, rows) }, nil
	}
	writePolicy, err := setLevels(p, levels)
	return intakes, func() error {
		// The rows come first: without the level they do nothing, and a run that is killed between the two can be repeated.
		if err := raise(p, old, rows); err != nil {
			return err
		}
		return writePolicy()
	}, err
}
