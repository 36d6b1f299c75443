package tree

import (
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/source"
)

// Matching returns the files that a glob of the policy matches, sorted, in the directories that a walk enters.
func (q Query) Matching(glob string) []string {
	var mu sync.Mutex
	var files []string
	base, _ := doublestar.SplitPattern(glob)
	if source.Foreign(q.Policy.Files, q.Policy.Root, path.Join(base, "a.sql")) {
		return nil
	}
	source.Walk(q.Policy.Files, q.Policy.Abs(base), true, func(dir source.Dir, _ bool) (bool, bool) {
		mu.Lock()
		defer mu.Unlock()
		for _, entry := range dir.Entries {
			if rel, _ := q.Policy.Rel(filepath.Join(dir.Path, entry.Name())); !entry.IsDir() && doublestar.MatchUnvalidated(glob, rel) {
				files = append(files, rel)
			}
		}
		return true, true
	})
	slices.Sort(files)
	return files
}
