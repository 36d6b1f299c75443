package driver

import (
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/host/driver/cache"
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
	check := func(ignored []string) (*record.Package, error) {
		paths := slices.DeleteFunc(named.Paths(), func(rel string) bool { return slices.Contains(ignored, rel) })
		pass := &rule.FilePass{Policy: r.Policy, Paths: paths, Result: &record.Package{}}
		return pass.Result, named.Check(pass)
	}
	if r.store == nil {
		checked, err := check(gittree.Ignored(r.Policy.Root, named.Paths()))
		others.Add(checked)
		return err
	}
	ignored := r.gitIgnored(named.Paths())
	parts := []string{"templates", r.salt, r.digest, cache.Hash(sets...), cache.Hash(ignored...)}
	for _, rel := range named.Paths() {
		parts = append(parts, rel, r.snapshot.Of(r.Policy.Abs(rel)).Content)
	}
	key := cache.Hash(parts...)
	checked := cache.Get[record.Package](r.store, key)
	if checked == nil {
		if checked, err = check(ignored); err == nil {
			r.store.Put(key, checked)
		}
	}
	others.Add(checked)
	return err
}
