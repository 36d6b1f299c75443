package inventory

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

const collisionRule = "prefixregistry/collision"

// Take describes what a run over a whole repository, or over one whole service of it, found.
func Take(name string, req driver.Request, result *record.Run) Repository {
	pol := req.Policy
	services := map[*policy.Service]*Service{}
	for s, seen := range result.Coverage(pol) {
		services[s] = newService(pol, s, seen)
	}
	at := func(file string) *Service { return services[pol.ServiceAt(file)] }
	for _, pkg := range result.Packages {
		takePackage(&pol.Registry, pkg, at)
	}
	for _, f := range result.Findings {
		at(f.File).takeFinding(f)
	}
	repo := Repository{Name: name, Policy: pol.Digest, Services: []Service{}, Missing: []string{}, Registry: declarations(pol)}
	for _, s := range pol.Services {
		switch {
		case pol.ServiceAt(s.Path) != s: // another service has all of its directory
		case req.Service != nil && req.Service != s, !record.CheckedOut(pol, s):
			repo.Missing = append(repo.Missing, s.Name)
		default:
			repo.Services = append(repo.Services, *services[s])
		}
	}
	return repo
}

func newService(pol *policy.Policy, s *policy.Service, seen *record.Coverage) *Service {
	service := &Service{Name: s.Name, Path: s.Path, Mints: []Mint{}, Prefixes: []PrefixUse{}, Columns: []Column{}, SharedPrefixes: []string{}}
	service.Debt, service.History = []Finding{}, []Point{}
	service.Files, service.Excluded, service.Tables = seen.Files, seen.Excluded, seen.Tables
	service.Routes = &Routes{seen.PublicRoutes, seen.InternalRoutes}
	for _, r := range analyzers.Rules() {
		state := RuleState{Rule: r.Name, Level: s.Levels[r.Name].String(), Needs: r.Lacks(pol, s)}
		if s.Levels[r.Name] != policy.Off {
			state.Misses = r.Misses(seen)
		}
		service.Rules = append(service.Rules, state)
	}
	return service
}

func takePackage(registry *policy.Registry, pkg *record.Package, at func(file string) *Service) {
	for _, m := range pkg.Mints {
		kind := ByGenerator
		if m.InGenerator {
			kind = InGenerator
		} else if m.Library {
			kind = Inline
		}
		s := at(m.File)
		s.Mints = append(s.Mints, Mint{m.Func, cmp.Or(string(m.Scheme), "unknown"), kind, Place{m.File, m.Line}})
	}
	for _, use := range pkg.Prefixes {
		var aliases []string
		if use.Entity != "" && len(registry.Declared(use.Prefix)) == 0 {
			aliases = slices.Compact(slices.Sorted(slices.Values(use.ClaimBy("").Claimant(registry).Aliases)))
		}
		if entity := registry.Entity(use.Entity); entity != nil && !use.Constructor {
			use.Entity = entity.Name // rather than one of its types
		}
		aliases = slices.DeleteFunc(aliases, func(name string) bool { return name == use.Entity })
		s := at(use.File)
		s.Prefixes = append(s.Prefixes, PrefixUse{use.Prefix, use.Entity, use.Constructor, aliases, Place{use.File, use.Line}})
	}
	for _, c := range pkg.Columns {
		s := at(c.File)
		s.Columns = append(s.Columns, Column{c.Table, c.Column, ColumnType(c), Place{c.File, c.Line}})
	}
}

// ColumnType spells a column's type the short way, so that a dump's columns count with a migration's.
func ColumnType(c record.Column) string {
	return strings.Replace(strings.ToLower(c.Type), "character varying", "varchar", 1)
}

func (s *Service) takeFinding(f finding.Finding) {
	state := &s.Rules[slices.IndexFunc(s.Rules, func(r RuleState) bool { return r.Rule == f.Rule })]
	state.Misses = ""
	switch f.Status {
	case finding.Open:
		state.Open++
	case finding.Baselined:
		state.Baselined++
		s.Debt = append(s.Debt, Finding{f.Rule, f.Message, Place{f.File, f.Line}})
	case finding.Ignored:
		state.Ignored++
		if f.Rule == collisionRule && !slices.Contains(s.SharedPrefixes, f.Subject) {
			s.SharedPrefixes = append(s.SharedPrefixes, f.Subject)
		}
	}
}

func declarations(pol *policy.Policy) []Declaration {
	list := []Declaration{}
	for _, d := range pol.Registry.Declarations {
		file, own := pol.Rel(d.Pos.File)
		if !own {
			file = path.Base(file) // the rest differs between machines
		}
		list = append(list, Declaration{d.Prefix, d.Entity.Name, d.Retired, d.Alias, Place{file, d.Pos.Line}})
	}
	return list
}

// Name returns a name for the code in the directory root that is the same in every checkout:
// the import path that its modules give to that directory, or failing that the directory's own name.
func Name(root string) string {
	for _, module := range gomod.Below(source.Disk{}, root) {
		name, fits := strings.CutSuffix(module.Path, "/"+source.Relative(root, module.Dir))
		if name != "" && (fits || module.Dir == root) {
			return name
		}
	}
	return filepath.Base(root)
}
