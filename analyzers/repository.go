package analyzers

import (
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/suite/generators"
	"github.com/idlint/idlint/internal/suite/rule"
)

// WantsFile reports whether some rule reads the file at a relative path, which is not Go.
func WantsFile(pol *policy.Policy, path string) bool {
	for _, m := range members {
		if m.family.Wants != nil && m.family.Wants(pol, path) {
			return true
		}
	}
	return false
}

// CheckFiles checks the files at sorted relative paths, which are not Go.
// The sheet depends on nothing but the policy and those files.
func CheckFiles(pol *policy.Policy, paths []string) (*rule.Sheet, error) {
	sheet := &rule.Sheet{}
	for _, m := range members {
		if m.family.CheckFiles == nil {
			continue
		}
		wanted := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !m.family.Wants(pol, path) })
		if err := m.family.CheckFiles(&rule.FilePass{Policy: pol, Paths: wanted, Sheet: sheet}); err != nil {
			return sheet, err
		}
	}
	return sheet, nil
}

// Conclude runs the checks that span packages and judges all findings. It leaves the sheets unchanged.
func Conclude(terms rule.Terms, sheets []*rule.Sheet) rule.Verdict {
	var all rule.Sheet
	for _, sheet := range sheets {
		all.Add(sheet)
	}
	for _, m := range members {
		if m.family.CheckRepository != nil {
			all.Findings = append(all.Findings, m.family.CheckRepository(terms.Policy, sheets)...)
		}
	}
	return rule.Judge(terms, all.Findings, all.Directives)
}

// Digest changes whenever something changes, beside Go packages and their imports, that a
// package's findings or facts depend on before they are judged. It holds no absolute path.
func Digest(pol *policy.Policy) string { return pol.Digest + generators.Of(pol).Digest }
