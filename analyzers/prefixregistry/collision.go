package prefixregistry

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed collision.md
var collisionDoc string

var collisionRule = &rule.Rule{Name: collisionRuleName, Doc: collisionDoc, Check: checkCollision}

const collisionRuleName = "prefixregistry/collision"

func checkCollision(pass *rule.Pass) {
	reportFaults(pass, collidingDeclarations(pass.Policy))
	registry := &pass.Policy.Registry
	// Imports come first, then this package's entities in the order of their first use.
	claims := map[string][]flow.Claim{}
	for _, claim := range pass.Flow.Around.Claims {
		claims[claim.Prefix] = append(claims[claim.Prefix], claim)
	}
	for _, use := range pass.Flow.Prefixes {
		if use.Entity == "" || len(registry.Declared(use.Prefix)) > 0 || !pass.Checks(use.Node.Pos()) {
			continue
		}
		mine := use.Claim(pass.Scope.Path)
		if !slices.Contains(claims[use.Prefix], mine) {
			claims[use.Prefix] = append(claims[use.Prefix], mine)
		}
		earlier := claims[use.Prefix][:slices.Index(claims[use.Prefix], mine)]
		if i := slices.IndexFunc(earlier, func(other flow.Claim) bool { return clash(registry, mine, other) }); i >= 0 {
			pass.Report(use.Node, use.Prefix, "%s", collisionMessage(mine, earlier[i]))
		}
	}
}

func clash(registry *policy.Registry, a, b flow.Claim) bool {
	if a.Constructor && b.Constructor {
		return !names.Abbreviates(a.Entity, b.Entity)
	}
	// The variable that holds an ID may abbreviate beyond recognition what its record spells out.
	for _, mine := range []string{a.Entity, cmp.Or(a.Record, a.Entity)} {
		if related(registry, mine, b.Entity) || related(registry, mine, cmp.Or(b.Record, b.Entity)) {
			return false
		}
	}
	return true
}

func collisionMessage(mine, other flow.Claim) string {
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
			faults = append(faults, fault{d, fmt.Sprintf("prefix %q of %s already belongs to %s (%s:%d); give %s another",
				d.Prefix, d.Entity.Name, same[first].Entity.Name, fileOf(pol, same[first]), same[first].Pos.Line, d.Entity.Name)})
		}
	}
	return faults
})

// siblingCollisions reports both sides of a collision between packages of which neither imports the other.
func siblingCollisions(pol *policy.Policy, sheets []*rule.Sheet) []rule.Finding {
	// Grouping by what is claimed keeps this linear when hundreds of services agree on a prefix.
	claims, claimants := map[string][]flow.Claim{}, map[flow.Claim][]*rule.Sheet{}
	claimOf := func(use rule.PrefixUse) flow.Claim {
		return flow.Claim{Prefix: use.Prefix, Entity: use.Entity, Record: use.Record, Constructor: use.Constructor}
	}
	for _, sheet := range sheets {
		for _, use := range sheet.Prefixes {
			if claim := claimOf(use); use.Entity != "" && len(pol.Registry.Declared(use.Prefix)) == 0 {
				if claimants[claim] == nil {
					claims[use.Prefix] = append(claims[use.Prefix], claim)
				}
				claimants[claim] = append(claimants[claim], sheet)
			}
		}
	}
	rival := func(sheet *rule.Sheet, mine flow.Claim) (flow.Claim, bool) {
		for _, other := range claims[mine.Prefix] {
			if !clash(&pol.Registry, mine, other) {
				continue
			}
			for _, theirs := range claimants[other] {
				if theirs != sheet && !slices.Contains(sheet.SeesClaimsOf, theirs.Path) && !slices.Contains(theirs.SeesClaimsOf, sheet.Path) {
					other.Package = theirs.Path
					return other, true
				}
			}
		}
		return flow.Claim{}, false
	}
	var findings []rule.Finding
	for _, sheet := range sheets {
		for _, use := range sheet.Prefixes {
			other, found := rival(sheet, claimOf(use))
			if !found || use.Entity == "" || slices.ContainsFunc(sheet.Findings, func(f rule.Finding) bool { return f.Site == use.Site && f.Rule == collisionRuleName }) {
				continue
			}
			message := collisionMessage(claimOf(use), other)
			findings = append(findings, rule.Finding{Site: use.Site, Rule: collisionRuleName, Message: message, Declaration: use.Declaration, Subject: use.Prefix})
		}
	}
	return findings
}
