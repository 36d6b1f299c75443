package publicid

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/route"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// recordRouting notes the routes that other packages can mount, and where this one mounts theirs.
func recordRouting(pass *rule.Pass) {
	routing := record.Routing{Handovers: pass.Flow.Handovers()}
	isShared := func(r record.Route) bool {
		return slices.ContainsFunc(r.Mounts, func(m record.Mount) bool { return m.Way.Shared != nil })
	}
	if slices.ContainsFunc(pass.Flow.Routes, isShared) && !isInternalPackage(pass) {
		routing.Routes = slices.DeleteFunc(slices.Clone(pass.Flow.Routes), func(r record.Route) bool { return !pass.Flow.Checks(r.File) })
	}
	if len(routing.Routes)+len(routing.Handovers) > 0 {
		text, _ := json.Marshal(routing) // of strings and numbers
		pass.Result.Routings = []string{string(text)}
	}
}

// Mounted is what changes once each router has the prefixes and checks that other packages mount it under.
type Mounted struct {
	Revisions     []Revision
	Registrations []string // those that were given, with their mounts complete
}

// A Revision replaces what a package has said of the routes at one site.
type Revision struct {
	source.Site
	Findings []finding.Finding
	Public   []string // the templates that are not internal
}

// LinkMounts joins the packages' Routings, and completes their Registrations. The result depends on nothing else but the policy.
func LinkMounts(pol *policy.Policy, routings, registrations []string) (*Mounted, error) {
	all := make([]record.Routing, len(routings))
	var handovers []record.Handover
	for i, text := range routings {
		if err := json.Unmarshal([]byte(text), &all[i]); err != nil {
			return nil, fmt.Errorf("reading a package's routes: %w", err)
		}
		handovers = append(handovers, all[i].Handovers...)
	}
	linker, mounted := route.NewLinker(handovers), &Mounted{}
	var alone, linked verdicts
	for _, routing := range all {
		alone.add(pol, routing.Routes)
		for i := range routing.Routes {
			routing.Routes[i].Mounts = linker.Complete(routing.Routes[i].Mounts)
		}
		linked.add(pol, routing.Routes)
	}
	for _, site := range linked.order {
		if !reflect.DeepEqual(linked.at[site], alone.at[site]) {
			mounted.Revisions = append(mounted.Revisions, *linked.at[site])
		}
	}
	for _, text := range registrations {
		r, err := record.DecodeRegistration(text)
		if err != nil {
			return nil, err
		}
		r.Mounts = linker.Complete(r.Mounts)
		mounted.Registrations = append(mounted.Registrations, r.Encode())
	}
	return mounted, nil
}

// verdicts are those of [checkRoute], by site.
type verdicts struct {
	at    map[source.Site]*Revision
	order []source.Site
}

func (v *verdicts) add(pol *policy.Policy, routes []record.Route) {
	if v.at == nil {
		v.at = map[source.Site]*Revision{}
	}
	set := newRouteSet(pol, routes)
	for _, r := range routes {
		if v.at[r.Site] == nil {
			v.at[r.Site], v.order = &Revision{Site: r.Site}, append(v.order, r.Site)
		}
		at := v.at[r.Site]
		if !set.isInternal(r) {
			at.Public = append(at.Public, r.Own)
		}
		for _, f := range set.findings(r) {
			same := func(g finding.Finding) bool { return g.Rule == f.Rule && (!r.Bound || g.Subject == f.Subject) }
			if pol.ServiceAt(f.File).Levels[routeRuleName] != policy.Off && !slices.ContainsFunc(at.Findings, same) {
				at.Findings = append(at.Findings, f)
			}
		}
	}
}

// Apply puts the revisions into the packages' results, and shares no list that it changes.
func (m *Mounted) Apply(packages []*record.Package) {
	if len(m.Revisions) == 0 {
		return
	}
	bySite, byFile := map[source.Site]*Revision{}, map[string][]*Revision{}
	for i := range m.Revisions {
		r := &m.Revisions[i]
		bySite[r.Site], byFile[r.File] = r, append(byFile[r.File], r)
	}
	for _, pkg := range packages {
		var own []*Revision
		for _, file := range pkg.Files {
			own = append(own, byFile[file.Path]...)
		}
		if len(own) > 0 {
			pkg.Findings = revised(pkg, own, bySite)
		}
		if slices.ContainsFunc(pkg.Routes, func(seen record.SeenRoute) bool { return bySite[seen.Site] != nil }) {
			pkg.Routes = slices.Clone(pkg.Routes)
			for i, seen := range pkg.Routes {
				if r := bySite[seen.Site]; r != nil {
					pkg.Routes[i].Internal = !slices.Contains(r.Public, seen.Template)
				}
			}
		}
	}
}

// revised returns a package's findings under its revisions. One that still stands keeps its trace. One that does not stays
// if a directive covers it: the other hosts cannot see the mount, so they need the directive, and it must not count as unused.
func revised(pkg *record.Package, own []*Revision, bySite map[source.Site]*Revision) (list []finding.Finding) {
	kept := map[*finding.Finding]bool{}
	for _, f := range pkg.Findings {
		if r := bySite[f.Site]; r != nil && (f.Rule == routeRuleName || f.Rule == finding.UnseenRule && f.Subject == unseenSubject) {
			covers := func(d ignore.Directive) bool {
				return d.File == f.File && d.From <= f.Line && f.Line <= d.To && d.Selects(f.Rule)
			}
			i := slices.IndexFunc(r.Findings, func(g finding.Finding) bool { return g.Rule == f.Rule && g.Subject == f.Subject })
			switch {
			case i >= 0:
				f.Message, kept[&r.Findings[i]] = r.Findings[i].Message, true
			case slices.ContainsFunc(pkg.Directives, covers):
				f.Status = finding.Ignored
			default:
				continue
			}
		}
		list = append(list, f)
	}
	for _, r := range own {
		for i := range r.Findings {
			if !kept[&r.Findings[i]] {
				list = append(list, r.Findings[i])
			}
		}
	}
	return list
}
