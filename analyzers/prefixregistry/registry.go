package prefixregistry

import (
	"fmt"
	"go/token"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/suite/rule"
)

func describe(use flow.PrefixUse) string {
	if use.Origin != "" {
		return fmt.Sprintf("prefix %q, from %s,", use.Prefix, use.Origin)
	}
	if use.Const != nil {
		return fmt.Sprintf("prefix %q (%s)", use.Prefix, use.Const.Name())
	}
	return fmt.Sprintf("prefix %q", use.Prefix)
}

// fileOf names a declaration's file in a way that is the same in every checkout.
func fileOf(pol *policy.Policy, d policy.Declaration) string {
	rel, inside := pol.Rel(d.Pos.File)
	if !inside {
		return path.Base(rel)
	}
	return rel
}

// A fault is a declaration that breaks a rule.
type fault struct {
	policy.Declaration
	message string
}

// inOwnCode reports whether some package of the repository reports the fault, in every host.
func (f fault) inOwnCode(pol *policy.Policy) bool {
	rel, inside := pol.Rel(f.Pos.File)
	return inside && f.Const != "" && !pol.Excludes(rel)
}

// reportFaults reports those of the registry's faults that fall to a package: at its own constants, and,
// in a host that cannot show other files, at each use of a prefix that is faulty there.
func reportFaults(pass *rule.Pass, faults []fault) {
	for _, f := range faults {
		if f.inOwnCode(pass.Policy) {
			if constant := pass.Pkg.Scope().Lookup(f.Const); constant != nil && path.Dir(fileOf(pass.Policy, f.Declaration)) == pass.Scope.Dir {
				pass.Report(rule.Span{From: constant.Pos(), To: constant.Pos() + token.Pos(len(f.Const))}, f.Prefix, "%s", f.message)
			}
			continue
		}
		// A fault that its own file's service lets pass does not fail the standalone host either.
		if pass.Scope.Standalone() || !pass.WouldFail(f.finding(pass.Policy, pass.Rule())) {
			continue
		}
		for _, use := range pass.Flow.Prefixes {
			if use.Prefix == f.Prefix {
				pass.Report(use.Node, f.Prefix, "%s:%d: %s", fileOf(pass.Policy, f.Declaration), f.Pos.Line, f.message)
			}
		}
	}
}

func (f fault) finding(pol *policy.Policy, ruleName string) rule.Finding {
	file, _ := pol.Rel(f.Pos.File)
	column := max(f.Pos.Column, 1)
	return rule.Finding{
		Site:        rule.Site{File: file, Line: f.Pos.Line, Column: column, EndLine: f.Pos.Line, EndColumn: column + len(f.Prefix)},
		Rule:        ruleName,
		Message:     f.message,
		Declaration: path.Base(file),
		Subject:     f.Prefix,
	}
}

// checkRepository reports the faults of registry files that no package holds, and collisions between siblings.
func checkRepository(pol *policy.Policy, sheets []*rule.Sheet) []rule.Finding {
	findings := siblingCollisions(pol, sheets)
	add := func(r *rule.Rule, faults []fault) {
		for _, f := range faults {
			if !f.inOwnCode(pol) {
				findings = append(findings, f.finding(pol, r.Name))
			}
		}
	}
	add(collisionRule, collidingDeclarations(pol))
	add(formatRule, malformedDeclarations(pol))
	return findings
}

// related reports whether two entities share a word, in their names or those of their types.
func related(registry *policy.Registry, a, b string) bool {
	spellings := func(name string) []string {
		if entity := registry.Entity(name); entity != nil {
			return append([]string{entity.Name}, entity.Types...)
		}
		return []string{name}
	}
	return slices.ContainsFunc(spellings(a), func(a string) bool {
		return slices.ContainsFunc(spellings(b), func(b string) bool { return names.Related(a, b) })
	})
}
