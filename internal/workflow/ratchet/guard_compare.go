package ratchet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/subset"
)

// A comparison collects the ways in which what governs some code now is looser than what did.
type comparison struct {
	*guard
	old, new governance
	changes  []string
}

func (c *comparison) addf(format string, args ...any) {
	c.changes = append(c.changes, fmt.Sprintf(format, args...))
}

// A scoped is a change of service-level values, with the policy that takes its waiver.
type scoped struct {
	keeper *site
	change string
}

// compareAll compares, in the directory of each service of either side, what governs it with what did.
// So it does not matter by which file, preset or path a value arrives.
func (g *guard) compareAll() {
	dirs := g.now.places()
	maps.Copy(dirs, g.old.places())
	var order []scoped
	where, compared, policies := map[scoped][]string{}, map[*site]int{}, map[[2]*site]bool{}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		c, keeper := &comparison{guard: g, old: g.before(dir), new: g.now.at(dir)}, g.keeper(dir)
		if !g.exists(dir) || !c.comparable(keeper) {
			continue
		}
		if pair := [2]*site{c.old.site, c.new.site}; !policies[pair] {
			policies[pair] = true
			for _, change := range c.comparePolicies() {
				g.loosen(keeper, "%s%s", change, below(keeper, c.old.site, c.new.site))
			}
		}
		compared[keeper]++
		for _, change := range c.compareServices() {
			key := scoped{keeper, change}
			if where[key] == nil {
				order = append(order, key)
			}
			where[key] = append(where[key], keeper.rel(dir))
		}
	}
	for _, key := range order {
		if len(where[key]) == compared[key.keeper] {
			g.loosen(key.keeper, "%s", key.change)
		} else {
			g.loosen(key.keeper, "%s in %s", key.change, strings.Join(where[key], ", "))
		}
	}
}

// below says where a change applies, when a policy other than the keeper is involved.
func below(keeper *site, sites ...*site) string {
	for _, s := range sites {
		if s.dir != keeper.dir && source.Within(s.dir, keeper.dir) {
			return " in " + keeper.rel(s.dir)
		}
	}
	return ""
}

// comparable reports whether there is a policy on both sides, and records what it means if not.
func (c *comparison) comparable(keeper *site) bool {
	old, now := c.old.site, c.new.site
	switch {
	case old.err != nil:
		c.loosen(keeper, "the policy in %s does not load at the merge base, so it cannot be compared", keeper.rel(old.dir))
	case old.File == "" && now.File != "" && !slices.Contains(c.verdict.Adopted, now.File):
		c.verdict.Adopted = append(c.verdict.Adopted, now.File)
	case old.File != "" && now.File == "":
		c.loosen(keeper, "the policy in %s is deleted", keeper.rel(old.dir))
	}
	return old.File != "" && now.File != ""
}

func (c *comparison) each(format string, items []string) {
	for _, item := range items {
		c.addf(format, item)
	}
}

// uncovered returns the globs that match something which none of others does.
func uncovered(globs, others []string) []string {
	return slices.DeleteFunc(slices.Clone(globs), func(glob string) bool { return subset.Glob(glob, others) })
}
