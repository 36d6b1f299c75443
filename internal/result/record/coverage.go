package record

import (
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
)

// A Coverage counts what a run had to look at in one service.
type Coverage struct {
	Files, Excluded              int // Go files that were checked, and that the policy excludes
	PublicRoutes, InternalRoutes int
	Tables                       int
}

// Coverage returns that of each service.
func (r *Run) Coverage(pol *policy.Policy) map[*policy.Service]*Coverage {
	all := map[*policy.Service]*Coverage{}
	for _, s := range pol.Services {
		all[s] = &Coverage{}
	}
	// A table counts once, however many dialects and structs define it.
	type table struct {
		service *policy.Service
		name    string
	}
	counted := map[table]bool{}
	for _, pkg := range r.Packages {
		for _, file := range pkg.Files {
			switch c := all[pol.ServiceAt(file.Path)]; file.LeftOut {
			case "":
				c.Files++
			case scope.Excluded:
				c.Excluded++
			}
		}
		for _, route := range pkg.Routes {
			if c := all[pol.ServiceAt(route.File)]; route.Internal {
				c.InternalRoutes++
			} else {
				c.PublicRoutes++
			}
		}
		for _, seen := range pkg.Tables {
			if t := (table{pol.ServiceAt(seen.File), strings.ToLower(seen.Name)}); !counted[t] {
				counted[t] = true
				all[t.service].Tables++
			}
		}
	}
	return all
}
