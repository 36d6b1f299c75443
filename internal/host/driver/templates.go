package driver

import (
	"errors"
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// checkTemplates adds to others the findings in the template files that the packages' code names.
func (r *run) checkTemplates(others *record.Package) error {
	var sets []string
	for _, pkg := range r.result.Packages {
		sets = append(sets, pkg.Templates...)
	}
	sets = slices.Compact(slices.Sorted(slices.Values(sets)))
	named, err := analyzers.FindTemplates(r.Policy, sets)
	if len(named) == 0 {
		return err
	}
	ignored := r.gitIgnored(named.Paths())
	paths := slices.DeleteFunc(named.Paths(), func(rel string) bool { return slices.Contains(ignored, rel) })
	checked, checkErr := cached(r, "a template", paths, sets, func() (*record.Package, error) {
		pass := &rule.FilePass{Policy: r.Policy, Paths: paths, Result: &record.Package{}}
		return pass.Result, named.Check(pass)
	})
	others.Add(checked)
	return errors.Join(err, checkErr)
}
