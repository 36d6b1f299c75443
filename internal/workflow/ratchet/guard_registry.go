package ratchet

import (
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
)

// compareRegistries lets a registry gain entities and prefixes, and change its sources.
func (c *comparison) compareRegistries(old, now *policy.Registry) {
	if old.Present && !now.Present {
		c.addf("the registry is removed")
		return
	}
	reported, seen := map[*policy.Entity]bool{}, map[string]bool{}
	for _, d := range old.Declarations {
		if !seen[d.Prefix] && c.comparePrefix(d.Prefix, old, now) {
			reported[d.Entity] = true
		}
		seen[d.Prefix] = true
	}
	for _, e := range old.Entities {
		if kept := now.Entity(e.Name); kept != nil {
			c.compareEntity(e, kept, old, now)
		} else if !reported[e] && !onlyShares(e, old) {
			c.addf("the entity %s is removed", e.Name)
		}
	}
	if len(now.ConstantTypes) < len(old.ConstantTypes) {
		for _, t := range lists.Without(old.ConstantTypes, now.ConstantTypes) {
			c.addf("the type %s no longer marks a prefix", t.Name)
		}
	}
}

// comparePrefix reports whether a prefix has left its entity.
func (c *comparison) comparePrefix(prefix string, old, now *policy.Registry) bool {
	owner := old.Declared(prefix)[0].Entity.Name
	if len(now.Declared(prefix)) == 0 {
		c.addf("the prefix %q of %s is removed", prefix, owner)
		return true
	}
	if old.Retired(prefix) && !now.Retired(prefix) {
		c.addf("the prefix %q of %s is no longer retired", prefix, owner)
	}
	for _, d := range now.Declared(prefix) {
		had := slices.ContainsFunc(old.Declared(prefix), func(was policy.Declaration) bool { return now.Entity(was.Entity.Name) == d.Entity })
		if !had && !d.Alias {
			c.addf("the prefix %q of %s is given to %s", prefix, owner, d.Entity.Name)
			return true
		}
	}
	return false
}

// onlyShares reports whether all that is known of an entity is a prefix that another has too,
// by an alias or a collision. Removing it loses nothing.
func onlyShares(e *policy.Entity, r *policy.Registry) bool {
	own := lists.Filter(r.Declarations, func(d policy.Declaration) bool { return d.Entity == e })
	isAlone := func(d policy.Declaration) bool {
		return !slices.ContainsFunc(r.Declared(d.Prefix), func(other policy.Declaration) bool { return other.Entity != e })
	}
	return len(own) > 0 && !slices.ContainsFunc(own, isAlone) && e.Scheme.Scheme == "" && e.Class == "" && e.Table == ""
}

func (c *comparison) compareEntity(e, kept *policy.Entity, old, now *policy.Registry) {
	if e.Table != "" && kept.Table != e.Table {
		c.addf("the entity %s no longer has the table %s", e.Name, e.Table)
	}
	for _, name := range e.Types {
		if now.Entity(name) != kept {
			c.addf("the entity %s loses the type %s", e.Name, name)
		}
	}
	// A further name lets the entity's prefix into another struct. A new main name is a rename.
	for _, name := range kept.Types {
		if old.Entity(name) != e {
			c.addf("the entity %s gains the type %s", kept.Name, name)
		}
	}
}
