package cli

import (
	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/policy"
)

type ruleRow struct {
	Name    string `json:"name"`
	Level   string `json:"level"`
	Summary string `json:"summary"`
	Needs   string `json:"needs,omitempty"` // the policy key without which the rule is idle
}

func (a *app) rulesCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, with their level here",
		Long:  "List the rules, with their level in the service that holds the working directory.",
		Args:  cobra.NoArgs,
	}
	format := bindFormat(cmd, "text", "markdown", "json")
	f.bindConfig(cmd)
	a.bindService(cmd, &f)
	cmd.RunE = func(*cobra.Command, []string) error {
		pol, err := a.session(&f).Policy(nil)
		if err != nil {
			return err
		}
		here, _ := pol.Rel(a.dir)
		service := pol.ServiceAt(here)
		if f.service != "" {
			service, err = findService(pol, f.service)
			if err != nil {
				return err
			}
		}
		return a.printRules(service.Name, ruleRows(pol, service), *format)
	}
	return cmd
}

func ruleRows(pol *policy.Policy, service *policy.Service) []ruleRow {
	var rows []ruleRow
	for _, r := range analyzers.Rules() {
		rows = append(rows, ruleRow{r.Name, service.Levels[r.Name].String(), r.Summary(), r.Lacks(pol, service)})
	}
	return rows
}

func (a *app) printRules(service string, rows []ruleRow, format string) error {
	if format == "json" {
		return display.JSON(a.stdout, struct {
			Version int       `json:"version"`
			Service string    `json:"service"`
			Rules   []ruleRow `json:"rules"`
		}{1, service, rows})
	}
	table := display.Table{{"Rule", "Level", "Summary"}}
	if service != "." {
		table[0][1] = "Level in " + service
	}
	for _, row := range rows {
		if row.Needs != "" {
			row.Summary += " Idle until the policy sets " + row.Needs + "."
		}
		table = append(table, []string{row.Name, row.Level, row.Summary})
	}
	if format == "markdown" {
		return a.print(table.Markdown())
	}
	return a.print(table.Text())
}
