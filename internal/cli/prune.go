package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

func (a *app) pruneCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "prune [patterns]",
		Short: "Drop fixed findings from the baselines, follow renames and resolve conflicts",
		Long: `Lower the baselines to the findings that remain, follow code that was renamed,
moved, extracted or inlined, and resolve git conflict markers.

With no pattern it looks at all that the policy governs. It leaves each row that
it cannot judge, and writes nothing if a package does not load.`,
		Example: "  idlint baseline prune --service billing",
	}
	ref := bindBase(cmd, "", "follow code from the merge base with `REF` (default: from HEAD, and from where the branch began)")
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error { return a.prune(cmd.Context(), &f, patterns, *ref) }
	f.bindRun(cmd)
	a.bindService(cmd, &f)
	return cmd
}

func (a *app) prune(ctx context.Context, f *runFlags, patterns []string, ref string) error {
	pol, err := a.session(f).Policy(patterns)
	if err != nil {
		return err
	}
	// The baselines may have conflict markers, and no finding depends on them.
	whole, err := f.inService(a.session(f).Whole(pol, baseline.NewSet(nil)))
	if err != nil {
		return err
	}
	req := whole
	whole.Service = nil
	if len(patterns) > 0 {
		req.Dir, req.Patterns = a.dir, patterns
	}
	run, err := a.runSettled(ctx, req)
	if err != nil {
		return err
	}
	pruned, err := ratchet.Prune(ctx, run, func() (ratchet.Run, error) {
		all, err := a.run(ctx, whole)
		if err == nil && len(all.Errors) > 0 {
			err = fmt.Errorf("the rest of the repository does not load: %w", all.Errors[0])
		}
		return ratchet.Run{Request: whole, Result: all}, err
	}, ref)
	if err != nil {
		return err
	}
	return a.print(prunedText(pol, pruned))
}

func prunedText(pol *policy.Policy, pruned ratchet.Pruned) string {
	var b strings.Builder
	for _, file := range pruned.Written {
		verb := "Updated"
		if slices.Contains(pruned.Resolved, file) {
			verb = "Resolved the conflict in"
		}
		fmt.Fprintf(&b, "%s %s\n", verb, display.Line(source.Position{File: pol.Abs(file)}.String()))
	}
	for _, line := range []struct {
		count  int
		format string
	}{
		{pruned.Removed, "Removed %s.\n"},
		{pruned.Moved, "Followed %s to renamed or moved code.\n"},
		{pruned.Unjudged, "Kept %s that this run could not judge: in code that is left out or not checked out, or of a rule that is off.\n"},
		{pruned.Failing, "Left %s failing, in code that had no allowance; if that code is old, run `idlint ratchet adopt`.\n"},
	} {
		if line.count > 0 {
			fmt.Fprintf(&b, line.format, display.Count(line.count, "finding"))
		}
	}
	if pruned.Held > 0 {
		fmt.Fprintf(&b, "Kept %s whose code may have moved, since %s.\n", display.Count(pruned.Held, "finding"), display.Line(pruned.Hindrance.Error()))
	}
	if len(pruned.Written) == 0 {
		b.WriteString("Nothing to prune.\n")
	}
	return b.String()
}
