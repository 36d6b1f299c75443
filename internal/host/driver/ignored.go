package driver

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

// buildOutput returns those of some files that git ignores and the policy does not list. CI does not have them, so they are left out.
func (r *run) buildOutput(files []string) []string {
	listed := func(rel string) bool { return path.Ext(rel) == ".sql" && r.Policy.ServiceAt(rel).SQL.Files != nil }
	return r.gitIgnored(slices.DeleteFunc(slices.Clone(files), listed))
}

// gitIgnored returns those of some files that git ignores. It starts git again only once the index, or an ignore file above them,
// has changed. An answer that leaves a file out by the user's own settings is not kept, since nothing here sees those change.
func (r *run) gitIgnored(files []string) []string {
	top := source.Nearest(r.Policy.Root, ".git")
	if top == "" || len(files) == 0 {
		return nil
	}
	index := filepath.Join(top, ".git", "index")
	if r.store == nil || r.snapshot.Of(index).Content == "" { // as in a linked work tree
		ignored, _ := gittree.Ignored(r.Policy.Root, files)
		return ignored
	}
	parts := []string{"ignored", r.Policy.Root, cache.Hash(files...)}
	rules, seen := []string{index, filepath.Join(top, ".git", "info", "exclude")}, map[string]bool{}
	for _, file := range files {
		for dir := filepath.Dir(r.Policy.Abs(file)); len(dir) >= len(top) && !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir], rules = true, append(rules, filepath.Join(dir, ".gitignore"))
		}
	}
	for _, name := range rules {
		parts = append(parts, r.snapshot.Of(name).Content)
	}
	key := cache.Hash(parts...)
	if ignored := cache.Get[[]string](r.store, key); ignored != nil {
		return *ignored
	}
	ignored, byRepository := gittree.Ignored(r.Policy.Root, files)
	if byRepository {
		r.store.Put(key, ignored)
	}
	return ignored
}
