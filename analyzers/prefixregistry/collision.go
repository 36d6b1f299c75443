package prefixregistry

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

var collisionRule = &rule.Rule{Name: collisionRuleName, Check: checkCollision, Link: linkCollision}

const collisionRuleName = "prefixregistry/collision"

func checkCollision(pass *rule.Pass) {
	reportFaults(pass, collidingDeclarations(pass.Policy))
	registry := &pass.Policy.Registry
	// Imports come first, then this package's entities in the order of their first use.
	claims := map[string][]record.Claim{}
	for _, claim := range pass.Flow.Inherited.Claims {
		claims[claim.Prefix] = append(claims[claim.Prefix], claim)
	}
	for _, use := range pass.Flow.Prefixes {
		declared := asDeclared(pass, use)
		if owner := takenFrom(registry, declared); owner != nil {
			pass.ReportAt(use.Site, use.Prefix, "prefix %q of %s already belongs to %s (%s:%d); give %[2]s another",
				use.Prefix, declared.Entity, owner.Entity.Name, fileOf(pass.Policy, *owner), owner.Pos.Line)
		}
		if use.Entity == "" || len(registry.Declared(use.Prefix)) > 0 || !pass.Scope.Checks(use.File) {
			continue
		}
		mine := use.ClaimBy(pass.Scope.Path)
		if !slices.Contains(claims[use.Prefix], mine) {
			claims[use.Prefix] = append(claims[use.Prefix], mine)
		}
		earlier := claims[use.Prefix][:slices.Index(claims[use.Prefix], mine)]
		if i := slices.IndexFunc(earlier, func(other record.Claim) bool { return clash(registry, mine, other) }); i >= 0 {
			pass.ReportAt(use.Site, use.Prefix, "%s", collisionMessage(mine, earlier[i]))
		}
	}
}

// asDeclared returns a use with the entity that its constant is named for, if no destination says more:
//
//	const UsagePrefix = "usr"
func asDeclared(pass *rule.Pass, use record.PrefixUse) record.PrefixUse {
	name := names.Of(use.Const.Name)
	if use.Entity != "" || !use.Minting || !name.Has("prefix") || name.Says(names.OtherThing) {
		return use
	}
	name = slices.DeleteFunc(name, func(word string) bool { return word == "prefix" || names.Name{word}.SpeaksOfIDs() })
	if len(name) > 0 {
		use.Entity, use.Typed = pass.Flow.EntityNamed(append(name, "id")), true
	}
	return use
}

// takenFrom returns the declaration of a registered prefix that a use declares anew, for an entity which is unrelated and not registered.
// For a registered one that is a mismatch.
//
//	func NewWageSlipID() string { return New("pay") }
//	func (permit) Prefix() string { return "acc" }
func takenFrom(registry *policy.Registry, use record.PrefixUse) *policy.Declaration {
	owners := registry.Declared(use.Prefix)
	if len(owners) == 0 || use.Entity == "" || !use.Constructor && !use.Typed || registry.Entity(use.Entity) != nil && !use.Typed && use.Minting {
		return nil
	}
	for _, d := range owners {
		known := registry.Spellings(d.Entity.Name)
		if names.AnyRelated(append(known, d.Prefix), registry.Spellings(use.Entity)) || names.Abbreviates(d.Entity.Name, use.Entity) {
			return nil
		}
	}
	return &owners[0]
}

func clash(registry *policy.Registry, a, b record.Claim) bool {
	return names.Collide(a.Claimant(registry), b.Claimant(registry))
}

func collisionMessage(mine, other record.Claim) string {
	where := ""
	if other.Package != mine.Package {
		where = " in " + other.Package
	}
	return fmt.Sprintf("prefix %q is minted for %s here and for %s%s; give one of them another prefix", mine.Prefix, mine.Entity, other.Entity, where)
}

var collidingDeclarations = policy.Once(func(pol *policy.Policy) []fault {
	var faults []fault
	for _, d := range pol.Registry.Declarations {
		same := pol.Registry.Declared(d.Prefix)
		first := slices.IndexFunc(same, func(d policy.Declaration) bool { return !d.Alias })
		if !d.Alias && same[first].Entity != d.Entity {
			faults = append(faults, fault{d, fmt.Sprintf("prefix %q of %s already belongs to %s (%s:%d); give the newer of the two another",
				d.Prefix, d.Entity.Name, same[first].Entity.Name, fileOf(pol, same[first]), same[first].Pos.Line)})
		}
	}
	return faults
})

// linkCollision reports the registry's own collisions, and both sides of one between packages of which neither imports the other.
func linkCollision(p *link.Program) []finding.Finding {
	findings := outsideOwnCode(p.Policy, collisionRuleName, collidingDeclarations(p.Policy))
	for _, pkg := range p.Packages {
		for _, use := range pkg.Prefixes {
			mine := use.ClaimBy("")
			rival, found := p.SiblingClaim(pkg, use.Prefix, func(other record.Claim) bool {
				return use.Entity != "" && clash(&p.Policy.Registry, mine, other)
			})
			reported := func(f finding.Finding) bool { return f.Site == use.Site && f.Rule == collisionRuleName }
			if found && !slices.ContainsFunc(pkg.Findings, reported) {
				findings = append(findings,
					finding.Finding{Site: use.Site, Rule: collisionRuleName, Message: collisionMessage(mine, rival), Subject: use.Prefix})
			}
		}
	}
	return findings
}
