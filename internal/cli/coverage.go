package cli

import (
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
	table := display.Table{inventory.SeenHeadings}
	for _, s := range services {
		counts := inventory.Service{Files: s.Files, Excluded: s.Excluded, Routes: &s.Routes, Tables: s.Tables}
		table = append(table, append([]string{s.Service}, counts.Seen()...))
	}
	return table
}
