// Package link joins the results of packages that do not import each other, which facts cannot.
// It runs after the cache and on plain records, so an edit in one package has no other analysed again.
package link

import (
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
)

// A Program is the results of all the packages of a run.
type Program struct {
	Policy   *policy.Policy
	Packages []*record.Package

	claims    map[string][]record.Claim // by prefix, and without their packages
	claimants map[record.Claim][]*record.Package
}

// A Check returns the findings that only the whole program shows.
type Check func(*Program) []finding.Finding

// Run adds the findings of checks to those of the packages, and judges them all. It leaves the packages unchanged.
func Run(terms judge.Terms, packages []*record.Package, checks []Check) []finding.Finding {
	p := &Program{terms.Policy, packages, map[string][]record.Claim{}, map[record.Claim][]*record.Package{}}
	var all record.Package
	for _, pkg := range packages {
		all.Add(pkg)
		p.addClaims(pkg)
	}
	// The checks report the very faults that stand-ins tell of.
	findings := slices.DeleteFunc(all.Findings, func(f finding.Finding) bool { return f.For != nil })
	for _, check := range checks {
		findings = append(findings, check(p)...)
	}
	return judge.Findings(terms, findings, all.Directives)
}

// addClaims groups packages by what they claim, which keeps the work linear when hundreds of services agree on a prefix.
func (p *Program) addClaims(pkg *record.Package) {
	for _, use := range pkg.Prefixes {
		if claim := use.ClaimBy(""); use.Entity != "" && len(p.Policy.Registry.Declared(use.Prefix)) == 0 {
			if p.claimants[claim] == nil {
				p.claims[use.Prefix] = append(p.claims[use.Prefix], claim)
			}
			p.claimants[claim] = append(p.claimants[claim], pkg)
		}
	}
}

// SiblingClaim returns the first claim on an unregistered prefix that accept takes,
// among those of the packages that neither import pkg nor are imported by it.
func (p *Program) SiblingClaim(pkg *record.Package, prefix string, accept func(record.Claim) bool) (record.Claim, bool) {
	for _, claim := range p.claims[prefix] {
		if !accept(claim) {
			continue
		}
		for _, other := range p.claimants[claim] {
			if other != pkg && !slices.Contains(pkg.SeesClaimsOf, other.Path) && !slices.Contains(other.SeesClaimsOf, pkg.Path) {
				claim.Package = other.Path
				return claim, true
			}
		}
	}
	return record.Claim{}, false
}

// Wake returns the dormant findings of a rule whose clues the packages give, or that are among those given.
func (p *Program) Wake(rule string, given ...string) (findings []finding.Finding) {
	follows := map[string][]string{"": given}
	for _, pkg := range p.Packages {
		for _, clue := range pkg.Clues {
			follows[clue.If] = append(follows[clue.If], clue.Name)
		}
	}
	holds := map[string]bool{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		if !holds[queue[0]] {
			holds[queue[0]], queue = true, append(queue, follows[queue[0]]...)
		}
	}
	for _, pkg := range p.Packages {
		for _, d := range pkg.Dormant {
			if d.Finding.Rule == rule && holds[d.Awaits] {
				findings = append(findings, d.Finding)
			}
		}
	}
	return findings
}
