package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/workflow/ratchet"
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
	req, err := f.inService(a.session(f).Whole(pol, baselines))
	if err != nil {
		return run, err
	}
	return a.runSettled(ctx, req)
}

// runSettled is for commands that must not act on part of the truth. It names the policies further down,
// whose code the run left alone, and fails if the run is incomplete.
func (a *app) runSettled(ctx context.Context, req driver.Request) (ratchet.Run, error) {
	result, err := a.run(ctx, req)
	if err != nil {
		return ratchet.Run{}, err
	}
	for _, file := range result.Nested {
		a.log(display.Line(fmt.Sprintf("idlint: %s has a policy of its own and is left out; run this command there too", source.Position{File: filepath.Dir(file)})) + "\n")
	}
	if len(result.Errors) > 0 {
		a.printProblems(result.Errors)
		err = errIncomplete
	}
	return ratchet.Run{Request: req, Result: result}, err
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
	pol, err := a.session(f).Policy(nil)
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
	if err != nil {
		return err
	}
	a.noteUnrecordable(run, ruleName)
	switch {
	case added > 0:
		return a.print(fmt.Sprintf("Recorded %s, and added the waivers to %s.\n", display.Count(added, "finding"), display.Line(source.Position{File: pol.File}.String())))
	case slices.ContainsFunc(ratchet.Status(run), func(s ratchet.Standing) bool { return s.Level == policy.Ratchet && policy.Selects(ruleName, s.Rule) }):
		return a.print("Nothing to record: the baselines hold every finding at ratchet.\n")
	}
	return errors.New("a baseline holds only rules at ratchet, and none of those chosen is; run idlint ratchet promote, or set the level in the policy")
}

// noteUnrecordable names the rules that go on failing although their findings were asked to be recorded.
func (a *app) noteUnrecordable(run ratchet.Run, ruleName string) {
	for _, s := range ratchet.Status(run) {
		if s.Level == policy.Error && s.Open > 0 && policy.Selects(ruleName, s.Rule) {
			a.log(fmt.Sprintf("idlint: %s: %s is at error, where a baseline holds nothing; fix or ignore its %s\n", display.Line(s.Service), s.Rule, display.Count(s.Open, "finding")))
		}
	}
}
