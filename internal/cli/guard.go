package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/yamledit"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) guardCommand() *cobra.Command {
	var f runFlags
	var base string
	cmd := &cobra.Command{
		Use:   "guard --base REF",
		Short: "Fail if anything got looser since the merge base",
		Long: `Compare the policies, baselines and ignores of this git repository's working
tree with those at its merge base with REF. Exit 1 if any got looser without a
waiver, and print the waiver that would allow it. Tightening always passes.`,
		Example: "  idlint ratchet guard --base origin/main",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.guard(f.config, base) },
	}
	cmd.Flags().StringVar(&base, "base", "", "the branch or commit `REF` that this change will be merged into")
	complete(cmd, "base", cobra.NoFileCompletions)
	f.bindConfig(cmd)
	return cmd
}

func (a *app) guard(config, base string) error {
	if base == "" {
		return errors.New("the guard needs a branch to compare with; give one, as in --base origin/main")
	}
	if config != "" {
		config = a.abs(config)
	}
	verdict, err := ratchet.Guard(a.dir, config, base)
	if err != nil {
		return err
	}
	if err := a.print(verdictText(verdict)); err != nil || verdict.Passes() {
		return err
	}
	return errFindings
}

// verdictText begins each line with words of its own, so that no name in it can pass for a CI system's command.
func verdictText(v *ratchet.Verdict) string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(display.Line(fmt.Sprintf(format, args...)) + "\n") }
	for _, file := range v.Adopted {
		line("adopted: %s is the first policy of its code", source.Position{File: file})
	}
	for _, ignore := range v.Ignores {
		line("new: %s: %s", ignore.Position, ignore.Text)
	}
	for _, change := range v.Idle {
		line("idle: this new waiver matches nothing: %s", change)
	}
	var open []ratchet.Loosening
	for _, l := range v.Loosenings {
		if l.Reason != "" {
			line("waived: %s (%s)", l.Change, strings.TrimSpace(l.Reason))
		} else {
			open = append(open, l)
		}
	}
	for _, l := range open {
		if l.Position.File != "" {
			line("looser: %s: %s", l.Position, l.Change)
		} else {
			line("looser: %s", l.Change)
		}
	}
	if len(open) == 0 {
		line("Nothing is looser than at the merge base, %.10s, without a waiver.", v.Base)
		return b.String()
	}
	b.WriteString("\n")
	line("%s since the merge base, %.10s.", display.Count(len(open), "loosening"), v.Base)
	slices.SortStableFunc(open, func(a, b ratchet.Loosening) int { return strings.Compare(a.Policy, b.Policy) })
	for i, l := range open {
		if i == 0 || l.Policy != open[i-1].Policy {
			line("Undo each, or add its entry to %s with a reason:", source.Position{File: l.Policy})
			b.WriteString("\nwaivers:\n")
		}
		fmt.Fprintf(&b, "  - change: %s\n    reason: ''\n", yamledit.Quote(l.Change))
	}
	return b.String()
}
