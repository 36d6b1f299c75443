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
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/yamledit"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) guardCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "guard --base REF",
		Short: "Fail if anything got looser since the merge base",
		Long: `Compare the policies, baselines and ignores of this git repository's working
tree with those at its merge base with REF. Exit 1 if any got looser without a
waiver, and print the waiver that would allow it. Tightening always passes.

A baseline may grow by exactly the findings whose code the merge base has.`,
		Example: "  idlint ratchet guard --base origin/main",
		Args:    cobra.NoArgs,
	}
	ref := bindBase(cmd, "", "the branch or commit `REF` that this change will be merged into")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.guard(cmd.Context(), &f, *ref) }
	f.bindRun(cmd)
	return cmd
}

func (a *app) guard(ctx context.Context, f *runFlags, ref string) error {
	if ref == "" {
		return errors.New("the guard needs a branch to compare with; give one, as in --base origin/main")
	}
	verdict, err := ratchet.Guard(ctx, a.session(f), ref)
	if err != nil {
		return err
	}
	a.noteUnloadedBase(verdict.UnloadedBase)
	if problems := verdict.Unloaded; len(problems) > 0 {
		a.log(fmt.Sprintf("idlint: the code has %s, so the list of what moved or is ignored may be short; the first: %s\n",
			display.Count(len(problems), "problem"), problems[0].Text(a.dir)))
	}
	if err := a.print(verdictText(verdict)); err != nil || verdict.Passes() {
		return err
	}
	return errFindings
}

// verdictText begins each line with words of its own, so that no name in it can pass for a CI system's command.
func verdictText(v *ratchet.Verdict) string {
	var b display.Text
	listAllowed(v, &b)
	open := lists.Filter(v.Loosenings, func(l ratchet.Loosening) bool { return l.Reason == "" })
	for _, l := range lists.Without(v.Loosenings, open) {
		b.Linef("waived: %s (%s)", l.Change, strings.TrimSpace(l.Reason))
	}
	for _, l := range open {
		switch {
		case l.Position.File != "":
			b.Linef("looser: %s: %s", l.Position, l.Change)
		case l.NewCode.File != "":
			b.Linef("looser: %s, and the code at %s is new", l.Change, l.NewCode)
		default:
			b.Linef("looser: %s", l.Change)
		}
	}
	if len(open) == 0 {
		b.Linef("Nothing is looser than at the merge base, %.10s, without a waiver.", v.Base)
		return b.String()
	}
	b.WriteString("\n")
	b.Linef("%s since the merge base, %.10s.", display.Count(len(open), "loosening"), v.Base)
	slices.SortStableFunc(open, func(a, b ratchet.Loosening) int { return strings.Compare(a.Policy, b.Policy) })
	for i, l := range open {
		if i == 0 || l.Policy != open[i-1].Policy {
			b.Linef("Undo each, or add its entry to %s with a reason:", source.Position{File: l.Policy})
			b.WriteString("\nwaivers:\n")
		}
		b.WriteString("  - change: " + yamledit.Quote(l.Change) + "\n    reason: ''\n")
	}
	return b.String()
}

// listAllowed gives a line to each thing that passes without a waiver, and that a reviewer should see.
func listAllowed(v *ratchet.Verdict, b *display.Text) {
	for _, file := range v.Adopted {
		b.Linef("adopted: %s is the first policy of its code", source.Position{File: file})
	}
	for _, intake := range v.Intakes {
		b.Linef("adopted: %s", intakeText(*intake))
	}
	for _, m := range v.Moves {
		formerly := ""
		if m.From.Subject != m.To.Subject {
			formerly = fmt.Sprintf(", where it was %q,", m.From.Subject)
		}
		b.Linef("moved: %d of %s %q from %q of %q%s to %q of %q",
			m.Count, m.To.Rule, m.To.Subject, m.From.Declaration, m.From.Package, formerly, m.To.Declaration, m.To.Package)
	}
	for _, dir := range v.Generators {
		b.Linef("new: %s is the first generator of its policy", source.Position{File: dir})
	}
	for _, file := range v.Generated {
		b.Linef("new: %s says that it is generated, so it is not checked", source.Position{File: file})
	}
	for _, ignore := range v.Ignores {
		b.Linef("new: %s: %s", ignore.Position, ignore.Text)
	}
	for _, f := range v.Covered {
		b.Linef("ignored: %s: %s", source.Position{File: filepath.Join(v.Root, f.File), Line: f.Line}, f.Text())
	}
	for _, change := range v.Idle {
		b.Linef("idle: this new waiver matches nothing: %s", change)
	}
}
