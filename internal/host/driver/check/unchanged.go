package check

import (
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/result/record"
)

// The results of a run without problems are also stored whole, by the index of each root. With
// nothing changed, that spares reading the packages' entries, which are mostly facts and trails.
// A process that lasts has those entries in memory, and does without.
type storedOutcome map[int]*record.Package

func (c *checker) outcomeKey(roots []*graph.Package) cache.Sum {
	parts := []string{"outcome", c.Salt, c.Arch}
	for _, root := range roots {
		parts = append(parts, c.byNode[root].deep)
	}
	return cache.Hash(parts...)
}

func (c *checker) recallOutcome(roots []*graph.Package) (out Outcome, ok bool) {
	if c.Store == nil || c.Kept != nil {
		return out, false
	}
	stored := cache.Get[storedOutcome](c.Store, c.outcomeKey(roots))
	if stored == nil {
		return out, false
	}
	for i := range roots {
		out.Packages = append(out.Packages, (*stored)[i])
	}
	return out, true
}

func (c *checker) rememberOutcome(roots []*graph.Package, out Outcome) {
	if c.Store == nil || c.Kept != nil || len(out.Problems) > 0 {
		return
	}
	stored := storedOutcome{}
	for i, result := range out.Packages {
		if result != nil {
			stored[i] = result
		}
	}
	c.Store.Put(c.outcomeKey(roots), stored)
}
