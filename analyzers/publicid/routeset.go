package publicid

import (
	"iter"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/route"
	"github.com/idlint/idlint/internal/result/record"
)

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

func (set routeSet) exposesAny(r record.Route) bool {
	name, _ := set.exposedParameter(r)
	return name != ""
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
