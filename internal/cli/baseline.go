package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/baseline"
	"github.com/idlint/idlint/internal/display"
	"github.com/idlint/idlint/internal/policy"
	"github.com/idlint/idlint/internal/ratchet"
)

func (a *app) baselineCommand() *cobra.Command {
	return group("baseline", "Record or prune the findings that rules at ratchet let pass", a.addCommand(), a.pruneCommand())
}

// runWhole checks all that the policy governs, or all of --service, wherever the working directory is.
func (a *app) runWhole(ctx context.Context, f *runFlags, pol *policy.Policy) (run ratchet.Run, err error) {
	baselines, err := baseline.Load(pol)
	if err != nil {
		return run, err
	}
	if run.Request, err = f.wholeRequest(pol, baselines); err != nil {
		return run, err
	}
	run.Result, err = a.runComplete(ctx, run.Request)
	return run, err
}

// checkRuleName accepts a rule, an analyzer, and the empty name.
func checkRuleName(name string) error {
	if name != "" && !slices.Contains(policy.RuleAndAnalyzerNames(), name) {
		return unknown("rule", name, policy.RuleAndAnalyzerNames())
	}
	return nil
}

func (a *app) addCommand() *cobra.Command {
	var f runFlags
	var ruleName, reason string
	cmd := &cobra.Command{
		Use:   "add --reason TEXT",
		Short: "Record today's findings of the rules at ratchet",
		Long: `Record today's findings of the rules at ratchet in their services' baselines,
and add to the policy the waivers that "idlint ratchet guard" will ask for.`,
		Example: `  idlint baseline add --service billing --reason "code taken over from the ledger repository"`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.add(cmd.Context(), &f, ruleName, strings.TrimSpace(reason))
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "`TEXT` that tells a reviewer why the baseline must grow")
	cmd.Flags().StringVar(&ruleName, "rule", "", "record only the rule or analyzer `NAME`")
	complete(cmd, "rule", completeRules)
	f.bindRun(cmd)
	a.bindService(cmd, &f)
	return cmd
}

func (a *app) add(ctx context.Context, f *runFlags, ruleName, reason string) error {
	if reason == "" {
		return errors.New("a baseline grows only with a reason; give one with --reason")
	}
	if err := checkRuleName(ruleName); err != nil {
		return err
	}
	pol, err := a.loadPolicy(f, nil)
	if err != nil {
		return err
	}
	if pol.File == "" {
		return ratchet.ErrNoPolicy
	}
	run, err := a.runWhole(ctx, f, pol)
	if err != nil {
		return err
	}
	added, err := ratchet.Add(pol, run.Request.Baselines, run.Result.Findings, ruleName, reason)
	switch {
	case err != nil:
		return err
	case added > 0:
		return a.print(fmt.Sprintf("Recorded %s, and added the waivers to %s.\n", display.Count(added, "finding"), display.Line(policy.Position{File: pol.File}.String())))
	case slices.ContainsFunc(ratchet.Status(run), func(s ratchet.Standing) bool { return s.Level == policy.Ratchet && ratchet.Selects(ruleName, s.Rule) }):
		return a.print("Nothing to record: the baselines hold every finding at ratchet.\n")
	}
	return errors.New("a baseline holds only rules at ratchet, and none of those chosen is; run idlint ratchet promote, or set the level in the policy")
}
