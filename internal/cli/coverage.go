package cli

import (
	"strconv"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/workflow/inventory"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

// A serviceCoverage is what a run had to look at in a service.
type serviceCoverage struct {
	Service  string           `json:"service"`
	Files    int              `json:"files"`
	Excluded int              `json:"excluded"`
	Routes   inventory.Routes `json:"routes"`
	Tables   int              `json:"tables"`
}

func servicesOf(run ratchet.Run) []serviceCoverage {
	list, seen := []serviceCoverage{}, run.Result.Coverage(run.Request.Policy)
	for _, s := range baseline.Owners(run.Request.Policy) {
		if c := seen[s]; run.Request.Service == nil || run.Request.Service == s {
			routes := inventory.Routes{Public: c.PublicRoutes, Internal: c.InternalRoutes}
			list = append(list, serviceCoverage{s.Name, c.Files, c.Excluded, routes, c.Tables})
		}
	}
	return list
}

func coverageTable(services []serviceCoverage) display.Table {
	table := display.Table{{"Service", "Files checked", "Excluded", "Public routes", "Internal routes", "Tables"}}
	for _, s := range services {
		row := []string{s.Service}
		for _, n := range []int{s.Files, s.Excluded, s.Routes.Public, s.Routes.Internal, s.Tables} {
			row = append(row, strconv.Itoa(n))
		}
		table = append(table, row)
	}
	return table
}
