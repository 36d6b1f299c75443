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
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/adopt"
)

func (a *app) initCommand() *cobra.Command {
	var f runFlags
	var options adopt.Options
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a policy and baselines under which today's code passes",
		Long: `Read the repository, and write a commented .idlint.yml at its root, with baselines.

It finds the services, the generator package, the schemes and the prefixes. Afterwards
idlint passes, and fails on any new violation. It overwrites nothing.`,
		Example: "  idlint init\n  idlint init --preset ulid --exclude tools\n  idlint init --extends example.com/platform/standards/idlint.yml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Tags = f.buildTags()
			return a.init(cmd.Context(), runFlags{noCache: f.noCache}, options)
		},
	}
	cmd.Flags().StringVar(&options.Extends, "extends", "", "start from the shared policy in `FILE`, of this repository or of a required module")
	complete(cmd, "extends", cobra.FixedCompletions([]string{"yml", "yaml"}, cobra.ShellCompDirectiveFilterFileExt))
	cmd.Flags().StringSliceVar(&options.Presets, "preset", nil, "the standard to follow, by `NAME`: "+strings.Join(policy.PresetNames(), ", "))
	complete(cmd, "preset", cobra.FixedCompletions(policy.PresetNames(), cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().StringArrayVar(&options.Exclude, "exclude", nil, "leave out what `GLOB` matches, from the repository's root; may be repeated")
	f.bindBuild(cmd)
	return cmd
}

func (a *app) init(ctx context.Context, f runFlags, options adopt.Options) error {
	for _, name := range options.Presets {
		if !slices.Contains(policy.PresetNames(), name) {
			return unknown("preset", name, policy.PresetNames())
		}
	}
	existing, err := policy.Find(a.dir)
	if err != nil {
		return err
	}
	if existing != "" && options.Extends != "" {
		return fmt.Errorf("%s exists, and init overwrites nothing; add the key extends to it, and run `idlint ratchet adopt`", source.Relative(a.dir, existing))
	} else if existing != "" {
		return fmt.Errorf("%s exists, and init overwrites nothing; to see where the repository stands, run `idlint ratchet status`", source.Relative(a.dir, existing))
	}
	none, err := policy.Load(source.Disk{}, a.dir, "")
	if err != nil {
		return err
	}
	drafted := options
	if file := a.abs(options.Extends); source.IsFile(source.Disk{}, file) { // the policy names it from its own directory
		drafted.Extends = source.Relative(none.Root, file)
	}
	plan, err := adopt.Prepare(none.Root, drafted, func(pol *policy.Policy, baselines *baseline.Set) (*record.Run, error) {
		result, err := a.run(ctx, a.session(&f).Whole(pol, baselines))
		if err == nil && len(result.Errors) > 0 {
			a.printProblems(result.Errors)
			a.log(wayForward(remedies(options, pol, result)))
			err = errIncomplete
		}
		return result, err
	})
	if err != nil {
		return err
	}
	written, err := plan.Write()
	if err != nil {
		return err
	}
	return a.print(a.adoptionSummary(plan, written))
}

func (a *app) adoptionSummary(plan *adopt.Plan, written []string) string {
	file := display.Line(source.Relative(a.dir, plan.Policy.File))
	text := "Wrote " + file
	if n := len(written) - 1; n > 0 {
		text += " and " + display.Count(n, "baseline")
	}
	text += ". idlint passes now, and fails on any new violation.\n\n" + plan.Found().Text() + `
Next:
  1. Read ` + file + `, and commit all that was written.
  2. Have CI run: idlint && idlint ratchet guard --base origin/main
`
	if plan.Baselined() {
		text += "  3. As findings are fixed, run: idlint baseline prune\n     To see what is left: idlint ratchet status\n"
	}
	return text
}
