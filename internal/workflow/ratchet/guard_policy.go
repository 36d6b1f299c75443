package ratchet

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/subset"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
)

// comparePolicies judges each field of [policy.Policy] that holds for all services.
func (c *comparison) comparePolicies() []string {
	c.changes = nil
	old, now := c.old.site, c.new.site
	if old.Separator != now.Separator {
		c.addf("prefixes.separator changes from %q to %q", old.Separator, now.Separator)
	}
	if old.Generated && !now.Generated {
		c.addf("generated files are no longer checked")
	}
	c.compareMinters(old.Minters, now.Minters)
	c.compareRegistries(&old.Registry, &now.Registry)
	c.compareRequestIDs(old.RequestIDs, now.RequestIDs)
	c.compareRoutes(old.Routes, now.Routes)
	c.each("public-ids gains %s", lists.Without(now.PublicIDs, old.PublicIDs))
	c.each("build-tags loses %s", lists.Without(old.BuildTags, now.BuildTags))
	var excluded []string
	for _, glob := range old.Exclude {
		excluded = append(excluded, path.Join(old.dir, glob), subtree(path.Join(old.dir, glob)))
	}
	for _, glob := range now.Exclude {
		if full := subtree(path.Join(now.dir, glob)); !subset.Glob(full, excluded) && !subset.Glob(c.was(full), excluded) {
			c.addf("exclude gains %s", glob)
		}
	}
	return c.changes
}

func subtree(glob string) string { return strings.TrimSuffix(glob, "/**") + "/**" }

func (c *comparison) compareMinters(old, now []policy.Minter) {
	find := func(list []policy.Minter, m policy.Minter) int {
		return slices.IndexFunc(list, func(other policy.Minter) bool { return other.Func == m.Func })
	}
	for _, m := range old {
		switch i := find(now, m); {
		case i < 0:
			c.addf("minters loses %s", m.Func)
		case m.Scheme != "" && now[i].Scheme != m.Scheme:
			c.addf("the minter %s is no longer of the scheme %s", m.Func, m.Scheme)
		case m.PrefixArg != catalog.None && now[i].PrefixArg != m.PrefixArg:
			c.addf("the minter %s no longer has prefix-arg %d", m.Func, m.PrefixArg)
		}
	}
	demandsSchemes := slices.ContainsFunc(c.old.site.Services, func(s *policy.Service) bool {
		return s.Schemes != nil || slices.ContainsFunc(c.old.site.Registry.Entities, func(e *policy.Entity) bool { return s.ClassOf(e).Scheme != "" })
	})
	for i, m := range now {
		if j := find(old, m); j < 0 && demandsSchemes && c.schemeWasKnown(m) || find(now, m) < i && now[find(now, m)].Scheme != m.Scheme {
			c.addf("minters gains %s, which then counts as %s whatever it mints", m.Func, cmp.Or(m.Scheme, "of no scheme"))
		}
	}
}

// schemeWasKnown reports whether an entry would override what idlint can see for itself:
// in the repository's own code, or in the catalogue.
func (c *comparison) schemeWasKnown(m policy.Minter) bool {
	for i := strings.LastIndexByte(m.Func, '/') + 1; i < len(m.Func); i++ {
		if m.Func[i] != '.' {
			continue
		}
		mint, catalogued := catalog.Find[catalog.Mint](catalog.Roles(m.Func[:i])[m.Func[i+1:]])
		if _, own := c.packageDir(m.Func[:i]); own || catalogued && mint.Scheme != m.Scheme {
			return true
		}
	}
	return false
}

func (c *comparison) compareRequestIDs(old, now policy.RequestIDs) {
	c.each("request-ids.headers loses %s", lists.Without(old.Headers, now.Headers))
	c.each("request-ids.types loses %s", lists.Without(old.Types, now.Types))
	c.each("request-ids.funcs loses %s", lists.Without(old.Funcs, now.Funcs))
	c.each("request-ids.packages gains %s", c.gainedPackages(old.Packages, now.Packages))
	trust := []policy.Trust{policy.TrustNone, policy.TrustSplits, policy.TrustAll}
	if slices.Index(trust, now.ByName) < slices.Index(trust, old.ByName) {
		c.addf("request-ids.by-name falls from %s to %s", old.ByName, now.ByName)
	}
}

func (c *comparison) compareRoutes(old, now policy.Routes) {
	c.each("routes.internal gains %s", uncovered(now.Internal, old.Internal))
	c.each("routes.internal-packages gains %s", c.gainedPackages(old.InternalPackages, now.InternalPackages))
	c.each("routes.specs loses %s", uncovered(old.Specs, now.Specs))
	for _, f := range lists.Without(old.Funcs, now.Funcs) {
		c.addf("routes.funcs loses %s with path-arg %d", f.Func, f.PathArg)
	}
}
