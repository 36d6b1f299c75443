package driver

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/result/record"
)

// checkOtherFiles checks the files that are not Go. It always returns a result.
// What git ignores is build output, which CI does not have; it is left out unless the policy lists it.
func (r *run) checkOtherFiles(ctx context.Context, files []string) (*record.Package, error) {
	listed := func(rel string) bool { return path.Ext(rel) == ".sql" && r.Policy.ServiceAt(rel).SQL.Files != nil }
	ignored := remembered(ctx, r, "ignored", func() []string {
		return gittree.Ignored(r.Policy.Root, slices.DeleteFunc(slices.Clone(files), listed))
	})
	files = slices.DeleteFunc(slices.Clone(files), func(rel string) bool {
		_, found := slices.BinarySearch(ignored, rel)
		return found
	})
	checked, err := r.cached("an SQL or template file", files, nil, func() (*record.Package, error) { return analyzers.CheckFiles(r.Policy, files) })
	checked.Files = append(checked.Files, leftOut("", ignored, "ignored by git").Files...)
	return checked, err
}

// cached returns what check makes of some files, from the cache if they and its further inputs are as they were.
// What names their kind, for the cache and for the report of a crash.
func (r *run) cached(what string, files, inputs []string, check func() (*record.Package, error)) (checked *record.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			checked, err = &record.Package{}, fmt.Errorf("idlint failed on %s (%v); please report this as a bug in idlint", what, cause)
		}
	}()
	if r.store == nil || len(files)+len(inputs) == 0 {
		return check()
	}
	parts := []string{what, r.salt, r.digest, cache.Hash(inputs...)}
	for _, rel := range files {
		parts = append(parts, rel, r.snapshot.Of(r.Policy.Abs(rel)).Content)
	}
	key := cache.Hash(parts...)
	if checked := cache.Get[record.Package](r.store, key); checked != nil {
		return checked, nil
	}
	checked, err = check()
	if err == nil {
		r.store.Put(key, checked)
	}
	return checked, err
}
