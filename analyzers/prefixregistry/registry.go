package prefixregistry

import (
	"fmt"
	"go/token"
	"path"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

func describe(use record.PrefixUse) string {
	if use.Origin != "" {
		return fmt.Sprintf("prefix %q, from %s,", use.Prefix, use.Origin)
	}
	if use.Const.Name != "" {
		return fmt.Sprintf("prefix %q (%s)", use.Prefix, use.Const.Name)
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

// reportFaults reports those of the registry's faults that fall to a package: at its own constants, and
// by a stand-in at each use of a prefix that is faulty in another file.
func reportFaults(pass *rule.Pass, faults []fault) {
	for _, f := range faults {
		if f.inOwnCode(pass.Policy) {
			if constant := pass.Pkg.Scope().Lookup(f.Const); constant != nil && path.Dir(fileOf(pass.Policy, f.Declaration)) == pass.Scope.Dir {
				pass.Report(syntax.Span{From: constant.Pos(), To: constant.Pos() + token.Pos(len(f.Const))}, f.Prefix, "%s", f.message)
			}
			continue
		}
		original := f.finding(pass.Policy, pass.Rule())
		for _, use := range pass.Flow.Prefixes {
			if use.Prefix == f.Prefix {
				message := fmt.Sprintf("%s:%d: %s", fileOf(pass.Policy, f.Declaration), f.Pos.Line, f.message)
				pass.Add(finding.Finding{Site: use.Site, Subject: f.Prefix, Message: message, For: &original})
			}
		}
	}
}

func (f fault) finding(pol *policy.Policy, ruleName string) finding.Finding {
	file, _ := pol.Rel(f.Pos.File)
	column := max(f.Pos.Column, 1)
	site := source.SiteIn(file, f.Pos.Line, column, column+len(f.Prefix))
	return finding.Finding{Site: site, Rule: ruleName, Message: f.message, Subject: f.Prefix}
}

// outsideOwnCode returns the findings for the faults of registry files that no package holds.
func outsideOwnCode(pol *policy.Policy, ruleName string, faults []fault) (findings []finding.Finding) {
	for _, f := range faults {
		if !f.inOwnCode(pol) {
			findings = append(findings, f.finding(pol, ruleName))
		}
	}
	return findings
}
