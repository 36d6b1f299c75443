package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/lineage"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) adoptCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "adopt",
		Short: "Take in old code that fails after an upgrade or a stricter policy",
		Long: `Take in the failing findings whose code is already at the merge base with REF:
put their rules at ratchet in those services, and write their baseline rows.

Run it after an upgrade of idlint, a stricter policy, or a company's policy that
is new here. New code goes on failing, and the guard asks for no waiver.`,
		Example: "  idlint ratchet adopt\n  idlint ratchet adopt --base origin/main",
		Args:    cobra.NoArgs,
	}
	ref := bindBase(cmd, "HEAD", "take as old the code of the merge base with `REF`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.adopt(cmd.Context(), &f, *ref) }
	f.bindRun(cmd)
	return cmd
}

func (a *app) adopt(ctx context.Context, f *runFlags, ref string) (err error) {
	req, err := a.request(f, nil)
	if err != nil {
		return err
	}
	req.Dir = req.Policy.Root
	base, err := lineage.AtMergeBase(req.Dir, ref)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	var runs []ratchet.Run
	var problems []source.Problem
	failures := a.runNested(ctx, f, req, func(req driver.Request, result *record.Run) {
		runs, problems = append(runs, ratchet.Run{Request: req, Result: result}), append(problems, result.Errors...)
	})
	problems = append(problems, failures...)
	if len(problems) > 0 {
		a.printProblems(problems)
		a.log("idlint: nothing is taken in until all the code loads\n")
		return errIncomplete
	}
	adopted, err := ratchet.Adopt(ctx, runs, base)
	if err != nil {
		return err
	}
	if adopted.New > 0 {
		a.noteUnloadedBase(adopted.Problems)
	}
	return a.print(adoptedText(adopted, base.ID))
}

// noteUnloadedBase explains why old code may have counted as new.
func (a *app) noteUnloadedBase(problems []source.Problem) {
	if len(problems) > 0 {
		a.log(fmt.Sprintf("idlint: the merge base has %s, and what does not load there counts as new; the first: %s\n",
			display.Count(len(problems), "problem"), problems[0].Text(a.dir)))
	}
}

func adoptedText(adopted ratchet.Adopted, base string) string {
	var b strings.Builder
	taken := 0
	for _, intake := range adopted.Intakes {
		b.WriteString(display.Line(intakeText(intake)) + "\n")
		taken += intake.Count
	}
	switch {
	case taken > 0:
		fmt.Fprintf(&b, "Took in %s whose code is at %.10s. Commit the policy and the baselines.\n", display.Count(taken, "finding"), base)
	case adopted.New == 0:
		b.WriteString("Nothing to take in: no finding fails.\n")
	}
	if adopted.New > 0 {
		fmt.Fprintf(&b, "Left %s failing, in code that %.10s does not have; run idlint to see which.\n", display.Count(adopted.New, "finding"), base)
	}
	return b.String()
}

func intakeText(intake ratchet.Intake) string {
	text := fmt.Sprintf("%s: %s takes in %s", intake.Service.Name, intake.Rule, display.Count(intake.Count, "old finding"))
	if intake.Lowered {
		text += ", and goes from error to ratchet"
	}
	return text + " (" + source.Position{File: intake.Policy.File}.String() + ")"
}
