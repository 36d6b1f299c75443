package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) promoteCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "promote SERVICE [RULE]",
		Short: "Raise a service's rules by one step",
		Long: `Raise a service's rules by one step, in the policy file: from warn to ratchet,
which records today's findings, and from ratchet to error once none remains.

RULE is a rule or an analyzer; without it, every rule that is on is raised.
The service . is the code outside all others. Exit 1 if a rule must stay at ratchet.`,
		Example: "  idlint ratchet promote billing noinlineuuid/mint",
		Args:    cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return a.completeServices(&f)(cmd, args, typed)
			}
			return completeRules(cmd, args, typed)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.promote(cmd.Context(), &f, args[0], strings.Join(args[1:], ""))
		},
	}
	f.bindRun(cmd)
	return cmd
}

func (a *app) promote(ctx context.Context, f *runFlags, serviceName, ruleName string) error {
	if err := checkRuleName(ruleName); err != nil {
		return err
	}
	pol, err := a.session(f).Policy(nil)
	if err != nil {
		return err
	}
	service, err := findService(pol, serviceName)
	if err != nil {
		return err
	}
	service = pol.ServiceAt(service.Path) // another may have the directory of "."
	run, err := a.runWhole(ctx, f, pol)
	if err != nil {
		return err
	}
	raised, blocked, err := ratchet.Promote(run, service, ruleName)
	if err != nil {
		return err
	}
	if err := a.print(promotedText(raised, blocked)); err != nil || len(blocked) == 0 {
		return err
	}
	return errFindings
}

func promotedText(raised, blocked []ratchet.Standing) string {
	var b strings.Builder
	for _, s := range raised {
		fmt.Fprintf(&b, "%s: %s rises from %s to %s", display.Line(s.Service), s.Rule, s.Level, s.Level+1)
		if s.Level == policy.Warn && s.Open > 0 {
			fmt.Fprintf(&b, ", with %s in the baseline", display.Count(s.Open, "finding"))
		}
		b.WriteString("\n")
	}
	for _, s := range blocked {
		fmt.Fprintf(&b, "%s: %s stays at ratchet, with %s to fix", display.Line(s.Service), s.Rule, display.Count(s.Open+s.Unjudged, "finding"))
		if s.Unjudged > 0 {
			fmt.Fprintf(&b, "; %d in code that is left out", s.Unjudged)
		}
		b.WriteString("\n")
	}
	if b.Len() == 0 {
		return "Nothing to promote: each rule chosen is at error, or off.\n"
	}
	return b.String()
}
