package publicid

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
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
	routes, listed := newRouteSet(pass.Policy, pass.Flow.Routes), map[record.SeenRoute]bool{}
	for _, r := range pass.Flow.Routes {
		seen := record.SeenRoute{Site: r.Site, Template: r.Own, Internal: isInternalPackage(pass) || routes.isInternal(r)}
		if !r.Group && r.Unknown == "" && pass.Flow.Checks(r.File) && !listed[seen] {
			listed[seen], pass.Result.Routes = true, append(pass.Result.Routes, seen)
		}
	}
	for _, r := range pass.Flow.Registrations {
		if isInternalPackage(pass) {
			r.Mounts = internalMounts
		}
		if pass.Scope.Checks(r.File) {
			pass.Result.Registrations = append(pass.Result.Registrations, r.Encode())
		}
	}
}

// internalMounts are those of a route that is internal wherever it is served, as in one of routes.internal-packages.
var internalMounts = []record.Mount{{Operators: []record.Sign{{Name: "routes.internal-packages"}}}}

// A routeSet judges routes that were found together, since what a router's name means depends on all of its paths.
type routeSet struct {
	*policy.Policy
	explained map[record.Sign]bool
	multipart bool // a route has both of the parameters by which S3 names a part of an upload
}

// newRouteSet finds the signs that only repeat a router's paths: its word is a segment
// of any of them, as in management := r.Group("/management"), or its plural is of most.
func newRouteSet(pol *policy.Policy, routes []record.Route) routeSet {
	set, plurals := routeSet{Policy: pol, explained: map[record.Sign]bool{}}, map[record.Sign]int{}
	for _, r := range routes {
		set.multipart = set.multipart || isUploadPart(r)
		if !slices.ContainsFunc(r.Mounts, func(m record.Mount) bool { return len(m.Operators) > 0 }) {
			continue
		}
		for s := range servings(r) {
			for _, sign := range s.Operators {
				segments := strings.Split(strings.ToLower(s.path), "/")
				if slices.Contains(segments, sign.Word+"s") || slices.Contains(segments, strings.TrimSuffix(sign.Word, "s")) {
					plurals[sign]++
				} else {
					plurals[sign]--
				}
				set.explained[sign] = sign.Word != "" && (set.explained[sign] || slices.Contains(segments, sign.Word))
			}
		}
	}
	for sign, lead := range plurals {
		set.explained[sign] = set.explained[sign] || sign.Word != "" && lead > 0
	}
	return set
}

func isUploadPart(r record.Route) bool {
	own := parameters(r.Own, r.Syntax)
	n := len(own)
	return n > 1 && names.Key(own[n-2].name) == "uploadid" && names.Key(own[n-1].name) == "partnumber"
}

// A serving is one path that clients request for a route.
type serving struct {
	record.Mount
	before string // the route's own template, in its registration
	path   string
}

func servings(r record.Route) iter.Seq[serving] {
	return func(yield func(serving) bool) {
		for _, before := range r.Before {
			own := route.PathOf(before + r.Own + r.After)
			if r.Syntax&catalog.NoPath != 0 {
				own = ""
			}
			for _, mount := range route.Serving(r.Mounts, own, r.Syntax) {
				path := route.Join(mount.Prefix, own, r.Syntax)
				if own == "" && path != "/" {
					path = strings.TrimSuffix(path, "/")
				}
				if !yield(serving{mount, before, path}) {
					return
				}
			}
		}
	}
}

func (set routeSet) isPublic(s serving) bool {
	return !isInternal(set.Policy, s.path) && !slices.ContainsFunc(s.Operators, func(sign record.Sign) bool { return !set.explained[sign] })
}

// isInternal reports whether every path that a route may have is internal.
func (set routeSet) isInternal(r record.Route) bool {
	return !slices.ContainsFunc(slices.Collect(servings(r)), set.isPublic)
}

// exposedParameter returns the first record-ID parameter that a route's own template puts on a public path, and that path.
func (set routeSet) exposedParameter(r record.Route) (name, path string) {
	own := parameters(r.Own, r.Syntax)
	if len(own) == 0 || set.isListed(route.PathOf(r.Own)) {
		return "", ""
	}
	for s := range servings(r) {
		if !set.isPublic(s) || set.isListed(s.path) || set.isListed(route.Join(s.Prefix, route.PathOf(r.Own), r.Syntax)) {
			continue
		}
		for _, p := range own {
			if set.isRecordID(r, p.name, route.Join(s.Prefix, route.PathOf(s.before+r.Own[:p.start]), r.Syntax)) {
				return p.name, s.path
			}
		}
	}
	return "", ""
}

// isRecordID reports whether a route's parameter, which follows the start of a path, holds a record ID that the team could replace.
func (set routeSet) isRecordID(r record.Route, name, start string) bool {
	field := name[strings.LastIndex(name, ".")+1:] // of {book.id}
	words, key := names.Of(field), names.Key(field)
	if slices.Contains(r.IDs, name) {
		words = names.Of(field + "_id")
	}
	segments := strings.Split(start, "/")
	switch {
	case !isNamedAsRecordID(words, segments[:len(segments)-1]), set.IsPublicID(name), set.IsPublicID(field), slices.Contains(r.Keys, key):
		return false
	case key == "uploadid" && set.multipart, key == "productid" && slices.Contains(segments, "iap"): // an object store's, and an app store's
		return false
	}
	return !isDictated(r.File, start)
}

// storedRequests are the kinds of request that are records: pull_request_id is no request ID.
var storedRequests = strings.Fields("access approval change feature follow friend join leave merge payment pull refund review support")

// isNamedAsRecordID reports whether a parameter is named as a record ID, given the segments before its own.
// A name that is one word may repeat any of them: /repo/fork/:repoid.
func isNamedAsRecordID(name names.Name, before []string) bool {
	if n := len(name); n > 2 && name[n-2] == "request" && name[n-3:n-2].Has(storedRequests...) {
		name = slices.Delete(slices.Clone(name), n-2, n-1)
	}
	if len(name) > 1 || name.IsID() {
		before = before[len(before)-1:]
	}
	return slices.ContainsFunc(before, name.IsRecordIDAfter)
}

func (set routeSet) isListed(path string) bool {
	return slices.ContainsFunc(set.PublicIDs, func(listed string) bool { return strings.Contains(listed, "/") && route.PathOf(listed) == path })
}
