package driver

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/check"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A Memory lets a run build on the earlier ones of its process. It takes the disk to be as they saw it, so it must be
// dropped once that may have changed. Its runs take turns. They differ only in what an overlay makes of files other than
// the go command's own, and only the first to finish writes to the cache. The zero Memory is empty.
type Memory struct {
	store    *cache.Store
	snapshot *cache.Snapshot // of the disk
	declared check.Kept

	layout cache.Sum
	known  sync.Map // by name, what holds for as long as layout does
}

// remembered returns what work gives. Under a memory that is worked out once, for as long as the policy, the names of the
// files, and their imports stay the same. Callers must not change it.
func remembered[T any](ctx context.Context, r *run, name string, work func() T) T {
	if r.Memory == nil {
		return work()
	}
	if known, ok := r.Memory.known.Load(name); ok {
		return known.(T)
	}
	value := work()
	if ctx.Err() == nil {
		r.Memory.known.Store(name, value)
	}
	return value
}

// update forgets what no longer holds under a request's policy and overlay.
func (m *Memory) update(req Request) {
	overlay, _ := req.Policy.Files.(source.Overlay)
	parts := []string{req.Policy.Digest}
	for _, name := range slices.Sorted(maps.Keys(overlay.Files())) {
		if now := layoutOf(overlay, name); now != layoutOf(source.Disk{}, name) {
			parts = append(parts, name, now)
		}
	}
	if layout := cache.Hash(parts...); layout != m.layout {
		m.layout = layout
		m.known.Clear()
	}
}

// layoutOf returns what the walk and the go command see of a file.
func layoutOf(files source.Tree, name string) string {
	if !source.IsFile(files, name) {
		return "none"
	} else if !strings.HasSuffix(name, ".go") {
		return "file"
	}
	text, _ := source.ReadFile(files, name) // loading tells why not
	return cache.HashBytes(outline.Header(text))
}

func (m *Memory) kept() *check.Kept {
	if m == nil {
		return nil
	}
	return &m.declared
}

// Read returns the files and directories, present or not, that the runs have looked at.
func (m *Memory) Read() iter.Seq[string] {
	if m.snapshot == nil {
		return slices.Values([]string{})
	}
	return m.snapshot.Paths
}
