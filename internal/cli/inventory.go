package cli

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

func (a *app) inventoryCommand() *cobra.Command {
	var f runFlags
	var name string
	cmd := &cobra.Command{
		Use:   "inventory",
		Short: "Show which schemes, generators and prefixes each service uses, and where",
		Long: `Show which schemes, generators, prefixes and ID column types each service uses, and where.

It covers the whole repository, or one --service. The JSON lists every place, and is
what "idlint report" merges.`,
		Example: "  idlint inventory --service billing --format json > billing.json",
		Args:    cobra.NoArgs,
	}
	format := bindFormat(cmd, "text", "markdown", "json")
	f.bindRun(cmd)
	a.bindService(cmd, &f)
	cmd.Flags().StringVar(&name, "name", "", "the repository's `NAME` in a report (default: its module path)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		inv := a.takeInventory(cmd.Context(), &f, name)
		if err := a.printAs(*format, inv, inv.Tables); err != nil || len(inv.Errors) == 0 {
			return err
		}
		return errIncomplete
	}
	return cmd
}

// takeInventory runs the rules over the whole repository. It prints what goes wrong, which the inventory holds too.
func (a *app) takeInventory(ctx context.Context, f *runFlags, name string) *inventory.Inventory {
	inv := &inventory.Inventory{Version: inventory.Version, Repositories: []inventory.Repository{}, Errors: []string{}}
	root := a.dir
	var problems []source.Problem
	if top, err := a.request(f, nil); err != nil {
		problems = source.Problems(err)
	} else {
		root, top.Dir = top.Policy.Root, top.Policy.Root
		name = cmp.Or(name, inventory.Name(root))
		failures := a.runNested(ctx, f, top, func(req driver.Request, result *record.Run) {
			repo := inventory.Take(path.Join(name, source.Relative(root, req.Policy.Root)), req, result)
			problems = slices.Concat(problems, result.Errors, source.Problems(repo.AddHistory(req.Policy.Root)))
			inv.Repositories = append(inv.Repositories, repo)
		})
		problems = append(problems, failures...)
	}
	a.printProblems(problems)
	for _, p := range problems {
		inv.Errors = append(inv.Errors, p.Text(root))
	}
	return inv
}
