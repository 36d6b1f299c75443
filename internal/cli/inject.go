package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/program"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inject"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

func (a *app) injectCommand() *cobra.Command {
	var f runFlags
	var diff bool
	cmd := &cobra.Command{
		Use:   "inject [patterns]",
		Short: "Rewrite minting to use a generator that is passed in",
		Long: `Rewrite minting to use a generator that is passed in.

It takes the findings of noinlineuuid/mint and noinlineuuid/inject, baselined
ones too. A method gets the generator from a field and a function from a
parameter, and every literal and call passes it on, up to main and the tests.
Those edits may lie outside the patterns. Nothing is written unless all of it
type-checks, in every build.

Exit codes: 0 no such finding is left, 1 some are, each with its reason.`,
		Example: `  idlint inject --diff
  idlint inject ./services/billing/...`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, patterns []string) error {
			return a.inject(cmd.Context(), &f, patterns, diff)
		},
	}
	f.bindRun(cmd)
	a.bindService(cmd, &f)
	cmd.Flags().BoolVar(&diff, "diff", false, "print the edits as a patch, and change nothing")
	return cmd
}

func (a *app) inject(ctx context.Context, f *runFlags, patterns []string, diff bool) error {
	targets, err := a.injectTargets(ctx, f, patterns)
	if err != nil {
		return err
	}
	result, err := a.planInjection(ctx, f, targets)
	if err != nil {
		return err
	}
	if diff {
		err = a.printPatch(result.Changes)
		a.log(a.injectReport(targets, result, "The patch removes"))
	} else {
		err = a.applyInjection(ctx, f, patterns, targets, &result)
	}
	if err == nil && len(result.Left) > 0 {
		return errFindings
	}
	return err
}

func (a *app) planInjection(ctx context.Context, f *runFlags, targets []inject.Target) (inject.Result, error) {
	if len(targets) == 0 {
		return inject.Result{}, nil
	}
	code, err := program.Open(ctx, source.Disk{}, inject.PoliciesOf(targets), f.buildTags())
	if err != nil {
		return inject.Result{}, err
	}
	return inject.Plan(ctx, code, targets)
}

// applyInjection writes the changes and checks again, so that what it reports as left is what a check finds.
func (a *app) applyInjection(ctx context.Context, f *runFlags, patterns []string, targets []inject.Target, result *inject.Result) error {
	if len(result.Changes) == 0 {
		return a.print(a.injectReport(targets, *result, "Removed"))
	}
	if err := fix.Write(result.Changes); err != nil {
		return err
	}
	remaining, err := a.injectTargets(ctx, f, patterns)
	if err != nil {
		return err
	}
	result.Settle(remaining)
	text := a.injectReport(targets, *result, "Removed")
	if slices.ContainsFunc(targets, func(t inject.Target) bool { return t.Status == finding.Baselined }) {
		text += "Run `idlint baseline prune` to take them out of the baseline.\n"
	}
	return a.print(text)
}

// injectTargets checks the patterns, and returns the findings that no directive excuses.
func (a *app) injectTargets(ctx context.Context, f *runFlags, patterns []string) ([]inject.Target, error) {
	req, err := a.request(f, patterns)
	if err != nil {
		return nil, err
	}
	var targets []inject.Target
	var incomplete []source.Problem
	problems := a.runNested(ctx, f, req, func(req driver.Request, result *record.Run) {
		incomplete = append(incomplete, result.Errors...)
		for _, found := range result.Findings {
			if found.Status != finding.Ignored && slices.Contains(inject.Rules, found.Rule) {
				targets = append(targets, inject.Target{Finding: found, Path: req.Policy.Abs(found.File), Policy: req.Policy})
			}
		}
	})
	if len(incomplete)+len(problems) > 0 {
		a.printProblems(append(incomplete, problems...))
		a.log("idlint: inject needs all the code to load\n")
		return nil, errIncomplete
	}
	return targets, nil
}

// injectReport lists the findings that stay, with their reasons, and sums up.
func (a *app) injectReport(targets []inject.Target, result inject.Result, verb string) string {
	if len(targets) == 0 {
		return "Nothing to inject: there is no finding of " + strings.Join(inject.Rules, " or ") + ".\n"
	}
	var b strings.Builder
	for _, left := range result.Left {
		at := source.Position{File: left.Path, Line: left.Line, Column: left.Column}
		what, _, _ := strings.Cut(left.Message, "; ")
		b.WriteString(display.Line(at.From(a.dir)+": left: "+what+" ["+left.Rule+"]") + "\n")
		for _, reason := range left.Reasons {
			b.WriteString(a.reasonLine(reason, reason.File == ""))
		}
	}
	if next := result.Next; next.Frees > 0 {
		fmt.Fprintf(&b, "The step that frees the most, about %s:\n", display.Count(next.Frees, "finding"))
		for _, obstacle := range next.Obstacles {
			b.WriteString(a.reasonLine(obstacle, true))
		}
	}
	fmt.Fprintf(&b, "%s %d of %s, with edits to %s.\n",
		verb, len(targets)-len(result.Left), display.Count(len(targets), "finding"), display.Count(len(result.Changes), "file"))
	return b.String()
}

func (a *app) reasonLine(reason *index.Reason, withRemedy bool) string {
	text := reason.Text
	if reason.File != "" {
		text += " (" + reason.From(a.dir) + ")"
	}
	if withRemedy && reason.Remedy != "" {
		text += "; " + reason.Remedy
	}
	return "\t" + display.Line(text) + "\n"
}
