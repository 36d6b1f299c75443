package publicid

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model/route/generated"
	"github.com/idlint/idlint/internal/model/route/spec"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// Served is what shows which generated servers and specs a repository serves. Files have relative
// names, or absolute ones outside the repository. The check depends on nothing but this and the policy.
type Served struct {
	Registrations []string            // as [record.Registration.Encode] gives them
	Packages      map[string][]string // the Go files of each registration's package, by import path
	Named         []string            // the files that routes.specs matches
	Whole         bool                // these are all the registrations that the repository has

	Candidates func() []string // the repository's files that could be a spec, also excluded ones
	Read       func(name string) (string, error)
	GitIgnores func(name string) bool
}

// A servedRoute is a route of a spec or a generated server, at the place where it is reported.
type servedRoute struct {
	record.Route
	message string
}

type servedKey struct {
	source.Site
	template string
}

// A servedCheck collects routes by the place where their fix goes, however often they are registered.
type servedCheck struct {
	*specs
	routes map[servedKey]*servedRoute
	used   map[*spec.Spec]bool
	atCall map[*generated.Server]source.Site
}

const (
	generatedExposes = "the generated route %s exposes a record ID in the parameter %q; " +
		"change that in the spec which it is generated from, or list it under public-ids"
	unread = "the generated route table of %s is in a form that idlint does not read, so it is not checked for record IDs; " +
		"name its spec in routes.specs, or excuse it"
)

// CheckServed checks the routes of generated servers and of the specs that the policy names.
// It also returns those of the named files that are specs.
func CheckServed(pol *policy.Policy, served Served) (result *record.Package, named []string, err error) {
	c := &servedCheck{newSpecs(pol, served), map[servedKey]*servedRoute{}, map[*spec.Spec]bool{}, map[*generated.Server]source.Site{}}
	var unseen []finding.Finding
	servers := map[[2]string]*generated.Server{}
	for _, text := range served.Registrations {
		r, err := record.DecodeRegistration(text)
		if err != nil {
			return &record.Package{}, nil, err
		}
		key := [2]string{r.Package, r.Func}
		if _, known := servers[key]; !known {
			servers[key] = generated.Read(c.goFiles(r.Package), r.Func)
		}
		switch server := servers[key]; {
		case server == nil:
		case len(server.Routes) > 0:
			c.addServer(r, server)
		case pol.ServiceAt(r.File).Levels[routeRuleName] != policy.Off && len(pol.Routes.Specs) == 0:
			unseen = append(unseen, finding.Unseen(r.Site, unseenSubject, unread, r.Func))
		}
	}
	var errs []error
	for _, name := range served.Named {
		s, err := c.read(name)
		if fault, ok := errors.AsType[*spec.Fault](err); ok {
			errs = append(errs, source.Problem{
				Position: source.Position{File: pol.Abs(fault.File), Line: fault.Line}, Message: fault.Cause + "; fix the spec, or take it out of routes.specs",
			})
		} else if err != nil {
			errs = append(errs, source.ProblemIn(pol.Abs(name), "%v; if it is no spec, take it out of routes.specs", err))
		}
		if s != nil || err != nil {
			named = append(named, name)
		}
		if s != nil {
			c.addNamed(s)
		}
	}
	result = c.judge()
	result.Findings = append(result.Findings, unseen...)
	return result, named, errors.Join(errs...)
}

func (c *servedCheck) addServer(r record.Registration, server *generated.Server) {
	file := server.Routes[0].File
	if c.Generated && server.Calls && !isOutside(file) && !c.Excludes(file) {
		return // the file is checked like any other
	}
	if c.Routes.InternalPackages.Has(policy.Package{Path: r.Package, Dir: path.Dir(file)}) {
		r.Mounts = internalMounts
	}
	sites, plain := c.fallbacks(r, server), newRouteSet(c.Policy, nil)
	for i, m := range c.match(r, server) {
		own := record.Route{Site: sites[i], Syntax: server.Routes[i].Syntax, Before: []string{""}, Own: server.Routes[i].Template, Mounts: r.Mounts}
		if server.Embedded != "" {
			own.Mounts = under(r.Mounts, c.basePath(server, m))
		}
		if m.spec == nil {
			c.add(own, generatedExposes)
			continue
		}
		c.used[m.spec] = true
		for _, declared := range m.routes {
			own.Keys = declared.Keys
			// A parameter that only the spec has renamed is still served.
			if inSpec := specRoute(m.spec, declared, own.Mounts); m.sameNames || declared.Internal || plain.exposesAny(inSpec) || !plain.exposesAny(own) {
				c.add(inSpec, exposes)
			} else {
				c.add(own, generatedExposes)
			}
		}
	}
}

// fallbacks returns where each of a server's routes is reported if no spec has it: in the generated file,
// where as in OpenAPI a path counts once for all its methods, or for another module's server at its first registration.
func (c *servedCheck) fallbacks(r record.Registration, server *generated.Server) []source.Site {
	sites, first := make([]source.Site, len(server.Routes)), map[string]source.Site{}
	for i, op := range server.Routes {
		first[op.Template] = cmp.Or(first[op.Template], op.Site)
		switch {
		case isOutside(op.File):
			c.atCall[server] = cmp.Or(c.atCall[server], r.Site)
			sites[i] = c.atCall[server]
		case server.RPC:
			sites[i] = op.Site
		default:
			sites[i] = first[op.Template]
		}
	}
	return sites
}

// basePath returns the prefix that a server takes from its spec, or from its own copy of that.
func (c *servedCheck) basePath(server *generated.Server, m match) string {
	if len(m.routes) > 0 {
		return m.routes[0].Prefixes[0]
	}
	text, _ := c.text(path.Join(path.Dir(server.Routes[0].File), server.Embedded)) // it can be left out
	return generated.BasePath(text)
}

// addNamed adds the routes of a spec under the prefixes that it gives itself. Where code serves it, the code knows better.
func (c *servedCheck) addNamed(s *spec.Spec) {
	c.used[s] = true
	for _, declared := range s.Routes {
		if c.routes[servedKey{declared.Site, declared.Template}] != nil {
			continue
		}
		var mounts []record.Mount
		for _, prefix := range declared.Prefixes {
			mounts = append(mounts, record.Mount{Prefix: prefix, Operators: serviceSigns(declared.Service)})
		}
		c.add(specRoute(s, declared, mounts), exposes)
	}
}

func specRoute(s *spec.Spec, declared spec.Route, mounts []record.Mount) record.Route {
	r := record.Route{Site: declared.Site, Syntax: catalog.Braces, Before: []string{""}, Own: declared.Template, Mounts: mounts}
	r.IDs, r.Keys = declared.IDs, declared.Keys
	if declared.Internal {
		r.Mounts = internalMounts
	}
	if !s.RPC {
		r.Syntax |= catalog.AnyName
	}
	return r
}

func under(mounts []record.Mount, prefix string) []record.Mount {
	mounts = slices.Clone(mounts)
	for i := range mounts {
		mounts[i].Prefix, mounts[i].Inner = mounts[i].Prefix+prefix, mounts[i].Inner+prefix
	}
	return mounts
}

func (c *servedCheck) add(r record.Route, message string) {
	if c.Routes.InternalPackages.Has(policy.Package{Dir: path.Dir(r.File)}) {
		r.Mounts = internalMounts
	}
	if known := c.routes[servedKey{r.Site, r.Own}]; known != nil {
		known.Mounts = slices.Concat(known.Mounts, r.Mounts)
	} else if !c.Excludes(r.File) {
		c.routes[servedKey{r.Site, r.Own}] = &servedRoute{r, message}
	}
}

func (c *servedCheck) judge() *record.Package {
	served := slices.SortedFunc(maps.Values(c.routes), func(a, b *servedRoute) int { return cmp.Or(a.Compare(b.Site), cmp.Compare(a.Own, b.Own)) })
	var routes []record.Route
	for _, r := range served {
		routes = append(routes, r.Route)
	}
	set, result := newRouteSet(c.Policy, routes), &record.Package{}
	for _, r := range served {
		result.Routes = append(result.Routes, record.SeenRoute{Site: r.Site, Template: r.Own, Internal: set.isInternal(r.Route)})
		if name, path := set.exposedParameter(r.Route); name != "" {
			result.Findings = append(result.Findings, routeFinding(r.Route, r.message, name, path))
		}
	}
	result.Directives = c.directives()
	return result
}

// directives returns those of the specs that are served.
func (c *servedCheck) directives() []ignore.Directive {
	var list []ignore.Directive
	for s := range c.used {
		for _, d := range s.Directives {
			// Code that this run leaves out may register more of the spec.
			d.OtherBuilds = !c.Whole && !slices.Contains(c.Named, d.File)
			if !c.Excludes(d.File) {
				list = append(list, d)
			}
		}
	}
	compare := func(a, b ignore.Directive) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	}
	slices.SortFunc(list, compare)
	return slices.CompactFunc(list, func(a, b ignore.Directive) bool { return compare(a, b) == 0 }) // two specs may share their paths
}
