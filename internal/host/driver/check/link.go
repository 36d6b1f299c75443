package check

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/trace"
)

// A linkedResult is the result of analysing a package again, with what arrives from others.
type linkedResult struct{ Result *record.Package }

// link follows values between the packages that are done, and analyses again those where something arrives.
// Their facts stay as they were, so no importer is affected and one more wave is enough.
func (c *checker) link(ctx context.Context) {
	units := slices.DeleteFunc(slices.Clone(c.units), func(u *unit) bool { return !u.own || u.state != done })
	for _, u := range units {
		c.byID[u.ID()] = u
	}
	var again []*unit
	for i, linked := range c.arrivals(units) {
		if len(linked.Arrivals) == 0 {
			continue
		}
		u := units[i]
		u.linked = c.located(linked)
		if c.Store != nil {
			u.linkedKey = cache.Hash("linked", u.key, u.entry.Basis, fmt.Sprint(u.linked.Arrivals))
			if cached := cache.Shared[linkedResult](c.Store, u.linkedKey); cached != nil && !u.unsound {
				u.result = cached.Result
				continue
			}
		}
		if u.guess.result != nil && reflect.DeepEqual(u.guess.linked, u.linked) {
			u.result = u.guess.result
			continue
		}
		u.again, again = true, append(again, u)
	}
	if ctx.Err() == nil {
		c.noteArrivals(units)
	}
	analyseLoaded(ctx, again)
	for _, u := range units {
		u.loaded = nil
	}
	c.wave(ctx, slices.DeleteFunc(again, func(u *unit) bool { return !u.isDue() || u.state != done }))
	for _, u := range units {
		if c.Store != nil && !c.dependencyFaults && (u.again || u.result == u.guess.result) && u.result != nil && !u.unsound {
			c.Store.Put(u.linkedKey, linkedResult{u.result})
		}
	}
}

// arrivals is [link.Flow] behind the cache, since few edits change what it is given.
func (c *checker) arrivals(units []*unit) []model.Linked {
	list, indexes, parts := make([]link.Unit, len(units)), map[*unit]int{}, []string{"link", c.Salt}
	for i, u := range units {
		indexes[u] = i
		list[i] = link.Unit{ID: u.ID(), Module: u.Module.Path, Service: c.Policy.ServiceAt(u.dir).Name, Main: u.Name == "main"}
		parts = append(parts, u.ID(), u.dir, u.Module.Path, u.Name, u.entry.LinksSum)
		for _, imported := range u.imports {
			if j, ok := indexes[imported]; ok {
				list[i].Imports, parts = append(list[i].Imports, j), append(parts, strconv.Itoa(j))
			}
		}
	}
	key := cache.Hash(parts...)
	if c.Store != nil {
		if cached := cache.Shared[[]model.Linked](c.Store, key); cached != nil {
			return *cached
		}
	}
	parallel.Each(units, func(i int, u *unit) { list[i].Links = u.entry.Links.Get() })
	linked := link.Flow(list)
	if c.Store != nil {
		c.Store.Put(key, linked)
	}
	return linked
}

// located gives their places to the arrivals whose findings lie at their origin. One from code that is not checked is dropped.
func (c *checker) located(linked model.Linked) *model.Linked {
	var arrivals []model.Arrival
	for _, a := range linked.Arrivals {
		if a.AtOrigin {
			trail := c.trail(trace.HopOf(a.Via[0]))
			if trail != nil && trail.Site.File == "" {
				continue
			} else if trail != nil {
				a.Origin = trail.Site
			}
		}
		arrivals = append(arrivals, a)
	}
	return &model.Linked{Arrivals: arrivals}
}

func (c *checker) trail(hop finding.Hop) *finding.Trail {
	if u := c.byID[hop.Package]; u != nil {
		return (*u.entry.Trails.Get())[hop.Key]
	}
	return nil
}

// results returns that of each root, or nil, with its findings' traces. A finding that lies in another package's file moves there.
func (c *checker) results(roots []*graph.Package) []*record.Package {
	results, byDir := make([]*record.Package, len(roots)), map[string]*record.Package{}
	for i, root := range roots {
		if u := c.byNode[root]; u.own && u.state == done && u.entry.Result != nil {
			results[i] = new(*cmp.Or(u.result, u.entry.Result))
			results[i].Findings = slices.DeleteFunc(slices.Clone(results[i].Findings), u.liesElsewhere)
			byDir[u.dir] = cmp.Or(byDir[u.dir], results[i])
		}
	}
	for _, u := range c.units {
		if u.result == nil {
			continue
		}
		for _, f := range u.result.Findings {
			same := func(g finding.Finding) bool {
				return g.Rule == f.Rule && (g.Site == f.Site || g.File == f.File && g.Line == f.Line && g.Subject == f.Subject)
			}
			if home := byDir[path.Dir(f.File)]; home != nil && u.liesElsewhere(f) && !slices.ContainsFunc(home.Findings, same) {
				home.Findings = append(home.Findings, f)
			}
		}
	}
	for _, result := range results {
		for i := 0; result != nil && i < len(result.Findings); i++ {
			result.Findings[i].Stitch(c.trail)
		}
	}
	return results
}

func (u *unit) liesElsewhere(f finding.Finding) bool { return path.Dir(f.File) != u.dir }
