package inventory

import (
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/know/names"
)

// A Prefix is all that the fleet does with one prefix.
type Prefix struct {
	Value  string
	Status Status
	Claims []Claim
	Users  Shares // the services that use it
	First  string // the place of its first declaration, or else of its first use
}

// A Claim is a repository's giving of a prefix to an entity: in its registry, or for want of that in its code.
type Claim struct {
	names.Claimant
	Repository string // its short name
	Place

	key string // the entity as names compare
}

// A Status is the gravest thing to say of a prefix.
type Status string

const (
	Collision    Status = "collision"
	Unregistered Status = "unregistered" // a repository uses it and has no entry for it
	Unused       Status = "no use found"
	Retired      Status = "retired"
	InUse        Status = "in use"
)

// prefixFacts is what is gathered about a prefix before it is judged.
type prefixFacts struct {
	claims               []Claim
	users                []string
	first                string
	active, unregistered bool
	sharedIn             []string // the repositories that excuse a collision of their own
}

// Prefixes returns every prefix that is declared or used, sorted.
func (inv *Inventory) Prefixes() []Prefix {
	all, short := map[string]*prefixFacts{}, inv.shortNames()
	facts := func(prefix string, at Place) *prefixFacts {
		if all[prefix] == nil {
			all[prefix] = &prefixFacts{first: at.String()}
		}
		return all[prefix]
	}
	declared := map[[2]string]bool{}
	for _, repo := range inv.Repositories {
		for _, d := range repo.Registry {
			p := facts(d.Prefix, d.Place)
			declared[[2]string{repo.Name, d.Prefix}], p.active = true, p.active || !d.Retired
			if !d.Alias {
				p.claim(Claim{Claimant: names.Claimant{Entity: d.Entity, Declared: true}, Repository: short[repo.Name], Place: d.Place})
			}
		}
	}
	for _, m := range inv.members() {
		for _, use := range m.Prefixes {
			p := facts(use.Prefix, use.Place)
			p.users = append(p.users, m.Label)
			if !declared[[2]string{m.Repository.Name, use.Prefix}] {
				p.unregistered = true
				claimant := names.Claimant{Entity: use.Entity, Aliases: use.Aliases, Constructor: use.Constructor}
				p.claim(Claim{Claimant: claimant, Repository: short[m.Repository.Name], Place: use.Place})
			}
		}
	}
	for _, m := range inv.members() {
		for _, prefix := range m.SharedPrefixes {
			if p := all[prefix]; p != nil {
				p.sharedIn = append(p.sharedIn, short[m.Repository.Name])
			}
		}
	}
	var list []Prefix
	for _, value := range slices.Sorted(maps.Keys(all)) {
		p := all[value]
		list = append(list, Prefix{value, p.status(), p.claims, Tally(p.users, func(label string) string { return label }), p.first})
	}
	return list
}

// claim records a claim, unless it names no entity or its repository has made it already.
func (p *prefixFacts) claim(c Claim) {
	c.key = names.Key(c.Entity)
	if c.key != "" && !slices.ContainsFunc(p.claims, func(o Claim) bool { return o.Repository == c.Repository && o.key == c.key }) {
		p.claims = append(p.claims, c)
	}
}

func (p *prefixFacts) status() Status {
	switch {
	case p.collides():
		return Collision
	case p.unregistered:
		return Unregistered
	case !p.active:
		return Retired
	case len(p.users) == 0:
		return Unused
	}
	return InUse
}

func (p *prefixFacts) collides() bool {
	// Hundreds of repositories may share one registry, and agree.
	if !slices.ContainsFunc(p.claims, func(c Claim) bool { return c.key != p.claims[0].key }) {
		return false
	}
	for i, a := range p.claims {
		for _, b := range p.claims[:i] {
			if excused := a.Repository == b.Repository && slices.Contains(p.sharedIn, a.Repository); !excused && names.Collide(a.Claimant, b.Claimant) {
				return true
			}
		}
	}
	return false
}

// Entities returns the distinct entities that the prefix is given to.
func (p Prefix) Entities() []string {
	var list []string
	seen := map[string]bool{}
	for _, c := range p.Claims {
		if !seen[c.key] {
			list, seen[c.key] = append(list, c.Entity), true
		}
	}
	return list
}

// Collisions returns those of the prefixes that collide.
func Collisions(prefixes []Prefix) []Prefix {
	return slices.DeleteFunc(slices.Clone(prefixes), func(p Prefix) bool { return p.Status != Collision })
}
