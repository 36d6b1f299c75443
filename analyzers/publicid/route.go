package publicid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

var routeRule = &rule.Rule{Name: "publicid/route", Check: checkRoute, Reads: rule.Routes}

func checkRoute(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	for _, route := range pass.Flow.Routes {
		if route.Unknown != "" && !route.Group && !isInternalRoute(pass.Policy, route) {
			pass.Add(finding.Unseen(route.Site, "route",
				"the route %s is known only at run time, so it is not checked for record IDs; pass a constant, or excuse it", route.Unknown))
		}
		if name, path := exposedParameter(pass.Policy, route); name != "" {
			pass.ReportOnce(route.Site, pathOf(route.Own), "route %s exposes a record ID in the parameter %q; route by a slug or another public key, or list it under public-ids",
				path, name)
		}
	}
}

// isInternalRoute reports whether every path that a route may have is internal.
func isInternalRoute(pol *policy.Policy, route record.Route) bool {
	return !slices.ContainsFunc(route.Prefixes, func(prefix string) bool {
		return slices.ContainsFunc(route.Before, func(before string) bool {
			return !isInternal(pol, joinPaths(pathOf(prefix), pathOf(before+route.Own+route.After)))
		})
	})
}

func recordRoutes(pass *rule.Pass) {
	listed := map[record.SeenRoute]bool{}
	for _, route := range pass.Flow.Routes {
		seen := record.SeenRoute{Site: route.Site, Template: route.Own, Internal: isInternalPackage(pass) || isInternalRoute(pass.Policy, route)}
		if !route.Group && route.Unknown == "" && pass.Scope.Checks(route.File) && !listed[seen] {
			listed[seen], pass.Result.Routes = true, append(pass.Result.Routes, seen)
		}
	}
}

// exposedParameter returns the first record-ID parameter that a route's own template puts on a public path, and that path.
func exposedParameter(pol *policy.Policy, route record.Route) (name, path string) {
	for _, prefix := range route.Prefixes {
		for _, before := range route.Before {
			// full places the start of the route's own template in its whole path.
			full := func(own string) string { return joinPaths(pathOf(prefix), pathOf(before+own)) }
			path = full(route.Own + route.After)
			if isInternal(pol, path) || isListed(pol, path) || isListed(pol, pathOf(route.Own)) {
				continue
			}
			for _, p := range parameters(route.Own, route.Syntax) {
				segments := strings.Split(full(route.Own[:p.start]), "/")
				previous := segments[max(len(segments)-2, 0)]
				if names.Of(p.name).IsRecordIDAfter(previous) && !pol.IsPublicID(p.name) {
					return p.name, path
				}
			}
		}
	}
	return "", ""
}

func isListed(pol *policy.Policy, path string) bool {
	return slices.ContainsFunc(pol.PublicIDs, func(listed string) bool { return strings.Contains(listed, "/") && pathOf(listed) == path })
}
