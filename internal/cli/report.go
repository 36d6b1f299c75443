package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

func (a *app) reportCommand() *cobra.Command {
	var f runFlags
	var file string
	cmd := &cobra.Command{
		Use:   "report --html FILE [INVENTORY.json ...]",
		Short: "Put the fleet on one page: schemes, prefixes and ratchet progress",
		Long: `Put the fleet on one self-contained page: schemes, prefixes and ratchet progress by service.

It describes this repository, or else merges the given files, which
"idlint inventory --format json" wrote for many repositories or shards.
It exits 1 if a prefix collides.`,
		Example:           "  idlint report --html fleet.html inventories/*.json",
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, inventories []string) error {
			if err := a.checkPageFile(file); err != nil {
				return err
			}
			inv, err := a.fleet(cmd.Context(), &f, inventories)
			if err != nil {
				return err
			}
			if err := a.writePage(file, inv); err != nil {
				return err
			}
			return a.judgeFleet(inv)
		},
	}
	cmd.Flags().StringVar(&file, "html", "", "write the page to `FILE`; - is standard output")
	f.bindRun(cmd)
	return cmd
}

// checkPageFile keeps `--html *.json` from writing the page over the first inventory.
func (a *app) checkPageFile(file string) error {
	if file == "" {
		return errors.New("name the page to write: idlint report --html fleet.html")
	}
	info, err := os.Stat(a.abs(file))
	isPage := slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(file)))
	if file != "-" && err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isPage) {
		return fmt.Errorf("%s exists and is no HTML file; give --html a name such as fleet.html", file)
	}
	return nil
}

// fleet merges the inventories in files, or with none takes this repository's.
func (a *app) fleet(ctx context.Context, f *runFlags, files []string) (*inventory.Inventory, error) {
	if len(files) == 0 {
		inv := a.takeInventory(ctx, f, "")
		if len(inv.Repositories) == 0 {
			return nil, errIncomplete
		}
		return inv, nil
	}
	merged := &inventory.Inventory{Version: inventory.Version}
	var errs []error
	for _, file := range files {
		inv, err := inventory.Read(a.abs(file))
		if err != nil {
			errs = append(errs, err)
			continue
		}
		if err := merged.Add(inv); err != nil {
			errs = append(errs, source.ProblemIn(a.abs(file), "%v", err))
		}
		if len(inv.Errors) > 0 {
			a.printProblems([]source.Problem{source.ProblemIn(a.abs(file), "the inventory is incomplete: %s", inv.Errors[0])})
		}
	}
	return merged, errors.Join(errs...)
}

func (a *app) writePage(file string, inv *inventory.Inventory) error {
	page, err := inv.Page(time.Now())
	if err != nil {
		return err
	}
	if file == "-" {
		return a.print(string(page))
	}
	err = os.MkdirAll(filepath.Dir(a.abs(file)), 0o777)
	if err == nil {
		err = source.Write(a.abs(file), page)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	a.log("Wrote " + display.Line(file) + ".\n")
	return nil
}

// judgeFleet names what the page warns of, and returns the exit code.
func (a *app) judgeFleet(inv *inventory.Inventory) error {
	if absent := inv.Absent(); len(absent) > 0 {
		a.log(display.Line("No inventory was given for "+strings.Join(absent, ", ")+".") + "\n")
	}
	collisions := inventory.Collisions(inv.Prefixes())
	for _, p := range collisions {
		claims := lists.Map(p.Claims, func(c inventory.Claim) string { return fmt.Sprintf("%s (%s, %s)", c.Entity, c.Repository, c.Place) })
		a.log(display.Line(fmt.Sprintf("The prefix %q collides: %s.", p.Value, strings.Join(claims, " and "))) + "\n")
	}
	switch {
	case len(inv.Errors) > 0:
		return errIncomplete
	case len(collisions) > 0:
		return errFindings
	}
	return nil
}
