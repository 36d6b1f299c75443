package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) ratchetCommand() *cobra.Command {
	return group("ratchet", "See, raise and guard each service's levels, and take in old code",
		a.statusCommand(), a.promoteCommand(), a.adoptCommand(), a.guardCommand())
}

func (a *app) statusCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show each service's levels and open findings, and what can be promoted now",
		Args:  cobra.NoArgs,
	}
	format := bindFormat(cmd, "text", "markdown", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		pol, err := a.session(&f).Policy(nil)
		if err != nil {
			return err
		}
		run, err := a.runWhole(cmd.Context(), &f, pol)
		if err != nil {
			return err
		}
		report := statusReport{1, ratchet.Status(run), servicesOf(run)}
		return a.printAs(*format, report, report.text)
	}
	f.bindRun(cmd)
	a.bindService(cmd, &f)
	return cmd
}

// A statusReport is where each service stands.
type statusReport struct {
	Version  int                `json:"version"`
	Rules    []ratchet.Standing `json:"rules"`
	Services []serviceCoverage  `json:"services"`
}

// text gives a row to each rule that is at ratchet or has findings, and sums up the others.
func (status statusReport) text(style display.Style) string {
	table := display.Table{{"Service", "Rule", "Level", "Open", "Baselined", "Ignored", "Stale", "Next"}}
	var quiet []ratchet.Standing // of the current service
	var sum ratchet.Standing
	for i, s := range status.Rules {
		if s.Level == policy.Ratchet || s.Open+s.Ignored+s.Stale > 0 {
			table = append(table, statusRow(s))
		} else {
			quiet = append(quiet, s)
		}
		sum.Open, sum.Baselined, sum.Stale = sum.Open+s.Open, sum.Baselined+s.Baselined, sum.Stale+s.Stale
		if i+1 < len(status.Rules) && status.Rules[i+1].Service == s.Service {
			continue
		}
		table, quiet = append(table, summedUp(quiet)...), nil
	}
	text := style.Table(table) + "\n" + style.Table(coverageTable(status.Services)) + fmt.Sprintf("\n%s, %d of them baselined.", display.Count(sum.Open, "open finding"), sum.Baselined)
	if sum.Stale > 0 {
		text += fmt.Sprintf(" `idlint baseline prune` removes %d stale.", sum.Stale)
	}
	return text + "\n"
}

// summedUp gives one row to the rules without findings that have the same level, and are clean or miss the same.
func summedUp(quiet []ratchet.Standing) (rows [][]string) {
	counts := map[ratchet.Standing]int{}
	for _, s := range quiet {
		if s.Level != policy.Off {
			counts[ratchet.Standing{Service: s.Service, Level: s.Level, Promotable: s.Promotable, Misses: s.Misses}]++
		}
	}
	order := func(a, b ratchet.Standing) int {
		return cmp.Or(cmp.Compare(a.Misses, b.Misses), cmp.Compare(a.Level, b.Level))
	}
	for _, s := range slices.SortedFunc(maps.Keys(counts), order) {
		noun := "clean rule"
		if s.Misses != "" {
			noun = "idle rule"
		}
		s.Rule = display.Count(counts[s], noun)
		rows = append(rows, statusRow(s))
	}
	return rows
}

func statusRow(s ratchet.Standing) []string {
	var next []string
	switch failing := s.Open - s.Baselined; {
	case s.Misses != "":
		next = append(next, "no "+s.Misses+" seen")
	case s.Promotable:
		next = append(next, "promote to "+(s.Level+1).String())
	case failing > 0:
		next = append(next, fmt.Sprintf("%d failing", failing))
	}
	if s.Unjudged > 0 {
		next = append(next, fmt.Sprintf("%d in code not checked", s.Unjudged))
	}
	counts := lists.Map([]int{s.Open, s.Baselined, s.Ignored, s.Stale}, strconv.Itoa)
	return slices.Concat([]string{s.Service, s.Rule, s.Level.String()}, counts, []string{strings.Join(next, ", ")})
}
