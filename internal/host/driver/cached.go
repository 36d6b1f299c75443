package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/tree"
)

// DefaultCacheDir returns $IDLINT_CACHE, else a folder in the user's cache directory, else "".
func DefaultCacheDir() string {
	if dir := os.Getenv("IDLINT_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "idlint")
	}
	return ""
}

// openStore returns nil for no cache.
func (r *run) openStore() *cache.Store {
	m := r.Memory
	if m == nil && r.CacheDir == "" {
		return nil
	} else if m == nil {
		return cache.Open(r.CacheDir)
	}
	if m.store == nil {
		m.store = cache.Open(r.CacheDir).Hold()
	}
	return m.store
}

// programSum is that of the binary as the first run found it. A process may outlive the file, as in an upgrade.
var programSum atomic.Value

// startCaching takes the state of the files that were asked for, which must come before anything reads them.
func (r *run) startCaching(store *cache.Store, found *tree.Tree) {
	if store == nil {
		return
	}
	var snapshot *cache.Snapshot
	if m := r.Memory; m == nil {
		snapshot = r.newSnapshot(store, r.Policy.Files, found)
	} else {
		if m.snapshot == nil {
			m.snapshot = r.newSnapshot(store, source.Disk{}, found)
		}
		snapshot = m.snapshot.Under(r.Policy.Files)
	}
	programSum.CompareAndSwap(nil, snapshot.Of(cache.Program).Content)
	r.salt = programSum.Load().(cache.Sum)
	if r.salt != "" {
		r.store, r.snapshot = store, snapshot
	}
}

func (r *run) newSnapshot(store *cache.Store, files source.Tree, found *tree.Tree) *cache.Snapshot {
	snapshot := cache.NewSnapshot(files, store, append([]string{r.Policy.Root, r.Dir}, r.Patterns...)...)
	paths := []string{cache.Program}
	for _, dir := range found.Dirs {
		if !dir.Excluded {
			paths = append(paths, dir.Abs)
			for _, name := range dir.GoFiles {
				paths = append(paths, filepath.Join(dir.Abs, name))
			}
		}
	}
	parallel.Each(paths, func(_ int, path string) { snapshot.Of(path) })
	return snapshot
}

// cached returns what check makes of some files, from the cache if they and its further inputs are as they were.
// What names their kind, for the cache and for the report of a crash.
func cached[T any](r *run, what string, files, inputs []string, check func() (*T, error)) (checked *T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			checked, err = new(T), fmt.Errorf("idlint failed on %s (%v); please report this as a bug in idlint", what, cause)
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
	if checked := cache.Get[T](r.store, key); checked != nil {
		return checked, nil
	}
	checked, err = check()
	if err == nil {
		r.store.Put(key, checked)
	}
	return checked, err
}
