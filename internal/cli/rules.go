package cli

import (
	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/display"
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
		list := ruleList{Version: 1, Service: service.Name}
		for _, r := range analyzers.Rules() {
			list.Rules = append(list.Rules, ruleRow{r.Name, service.Levels[r.Name].String(), r.Summary(), r.Lacks(pol, service)})
		}
		return a.printAs(*format, list, list.text)
	}
	return cmd
}

// A ruleList is the rules with their levels in one service.
type ruleList struct {
	Version int       `json:"version"`
	Service string    `json:"service"`
	Rules   []ruleRow `json:"rules"`
}

func (list ruleList) text(style display.Style) string {
	table := display.Table{{"Rule", "Level", "Summary"}}
	if list.Service != "." {
		table[0][1] = "Level in " + list.Service
	}
	for _, row := range list.Rules {
		if row.Needs != "" {
			row.Summary += " Idle until the policy sets " + row.Needs + "."
		}
		table = append(table, []string{row.Name, row.Level, row.Summary})
	}
	return style.Table(table)
}
