package publicid

import (
	"fmt"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model/route"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

var routeRule = &rule.Rule{Name: routeRuleName, Check: checkRoute, Reads: rule.Routes}

const (
	routeRuleName = "publicid/route"
	unseenSubject = "route"
	exposes       = "route %s exposes a record ID in the parameter %q; route by a slug or another public key, or list it under public-ids"
)

func checkRoute(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	routes := newRouteSet(pass.Policy, pass.Flow.Routes)
	for _, r := range pass.Flow.Routes {
		for _, f := range routes.findings(r) {
			if f.Rule == routeRuleName && !r.Bound {
				pass.AddOnce(f)
			} else {
				pass.Add(f)
			}
		}
	}
}

// findings returns what there is to say of a route that is registered in Go.
func (set routeSet) findings(r record.Route) (list []finding.Finding) {
	if r.Unknown != "" && !r.Group && !set.isInternal(r) && !set.isHarmlessByDefault(r) {
		list = append(list, finding.Unseen(r.Site, unseenSubject,
			"the route %s is known only at run time, so it is not checked for record IDs; pass a constant, or excuse it", r.Unknown))
	}
	if name, path := set.exposedParameter(r); name != "" {
		list = append(list, routeFinding(r, exposes, name, path))
	}
	return list
}

// routeFinding returns the finding of a route that shows a parameter on a public path.
func routeFinding(r record.Route, format, name, path string) finding.Finding {
	shown := path
	if r.Syntax&catalog.NoPath != 0 {
		shown += ", which also matches " + r.Own + ","
	}
	return finding.Finding{Site: r.Site, Rule: routeRuleName, Subject: route.PathOf(r.Own), Served: path, Message: fmt.Sprintf(format, shown, name)}
}

// isHarmlessByDefault reports whether a route's setting has a default with no record ID. The handler was written for that template.
func (set routeSet) isHarmlessByDefault(r record.Route) bool {
	r.Own = r.Default
	return r.Default != "" && !set.exposesAny(r)
}

func recordRoutes(pass *rule.Pass) {
	routes, listed, internal := newRouteSet(pass.Policy, pass.Flow.Routes), map[record.SeenRoute]bool{}, isInternalPackage(pass)
	for _, r := range pass.Flow.Routes {
		if r.Group || r.Unknown != "" || !pass.Flow.Checks(r.File) {
			continue
		}
		if seen := (record.SeenRoute{Site: r.Site, Template: r.Own, Internal: internal || routes.isInternal(r)}); !listed[seen] {
			listed[seen], pass.Result.Routes = true, append(pass.Result.Routes, seen)
		}
	}
	for _, r := range pass.Flow.Registrations {
		if internal {
			r.Mounts = internalMounts
		}
		if pass.Scope.Checks(r.File) {
			pass.Result.Registrations = append(pass.Result.Registrations, r.Encode())
		}
	}
}

// internalMounts are those of a route that is internal wherever it is served, as in one of routes.internal-packages.
var internalMounts = []record.Mount{{Operators: []record.Sign{{Name: "routes.internal-packages"}}}}
