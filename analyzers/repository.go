package analyzers

import (
	"slices"

	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

// WantsFile reports whether some rule reads the file at a relative path, which is not Go.
func WantsFile(pol *policy.Policy, path string) bool {
	return slices.ContainsFunc(members, func(m member) bool { return m.family.Wants != nil && m.family.Wants(pol, path) })
}

// CheckFiles checks the files at sorted relative paths, which are not Go.
// The result depends on nothing but the policy and those files.
func CheckFiles(pol *policy.Policy, paths []string) (*record.Package, error) {
	result := &record.Package{}
	for _, m := range members {
		if m.family.CheckFiles == nil {
			continue
		}
		wanted := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !m.family.Wants(pol, path) })
		if err := m.family.CheckFiles(&rule.FilePass{Policy: pol, Paths: wanted, Result: result}); err != nil {
			return result, err
		}
	}
	return result, nil
}

// Link runs the checks that span packages, and judges all findings.
func Link(terms judge.Terms, packages []*record.Package) []finding.Finding {
	var checks []link.Check
	for _, r := range Rules() {
		if r.Link != nil {
			checks = append(checks, r.Link)
		}
	}
	return link.Run(terms, packages, checks)
}

// Digest changes whenever something changes, beside Go packages and their imports, that a
// package's findings or facts depend on before they are judged. It holds no absolute path.
func Digest(pol *policy.Policy) string { return pol.Digest + generators.Of(pol).Digest }
