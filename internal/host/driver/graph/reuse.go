package graph

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

// listingOf returns the stored listing of a build if all that it was derived from is unchanged, and else a new one.
func (l *Loader) listingOf(ctx context.Context, b *build) (*listing, error) {
	if l.Store == nil || l.Env.namesFiles() {
		return l.list(ctx, b)
	}
	// An overlay may use the disk's listing, but keeps its own apart. Else a check and its merge base would replace each other's in every run.
	keys := []cache.Sum{l.key(b)}
	if _, ok := l.Files.(source.Overlay); ok {
		keys = append(keys, cache.Hash(keys[0], "overlay"))
	}
	for _, key := range keys {
		if stored := cache.Get[listing](l.Store, key); stored != nil {
			digest, _ := l.digest(stored.Inputs, time.Now())
			if digest == stored.Digest && !slices.ContainsFunc(stored.Releases, missing) && stored.stillAwaits(time.Now()) {
				return stored, nil
			}
		}
	}
	manifests := b.manifests(l.Files)
	files := b.manifestFiles(manifests)
	for _, file := range files {
		l.Snapshot.Of(file)
	}
	start := time.Now()
	fresh, err := l.list(ctx, b)
	if err != nil {
		return nil, err
	}
	fresh.Inputs = slices.Compact(slices.Sorted(slices.Values(append(fresh.sourceInputs(manifests), files...))))
	fresh.Made = start
	var certain, settled bool
	fresh.Digest, certain = l.digest(fresh.Inputs, start)
	fresh.Awaited, settled = l.awaited(fresh, manifests)
	if certain && settled {
		l.Store.Put(keys[len(keys)-1], fresh)
	}
	return fresh, nil
}

// key holds absolute paths, as a listing does. A checkout in another place lists again, and finds its packages' results.
func (l *Loader) key(b *build) cache.Sum {
	parts := []string{
		"listing", l.Salt, b.root, b.workFile, cache.Hash(b.dirs...), cache.Hash(l.Tags...), os.Getenv("GOTOOLCHAIN"),
		l.Snapshot.Of(l.Env["GOENV"]).Content, l.Snapshot.Of(filepath.Join(l.Env["GOROOT"], "go.env")).Content,
	}
	for _, name := range settings {
		parts = append(parts, l.Env[name])
	}
	return cache.Hash(parts...)
}

// sourceInputs returns each directory that holds a package which can be edited, or where a main module could
// come to hold a dependency's; and each place where a new go.mod would take such a package from its module.
func (l *listing) sourceInputs(manifests []*gomod.Module) (paths []string) {
	mainModules := map[string]string{}
	for _, m := range manifests {
		mainModules[m.Path] = m.Dir
	}
	for _, s := range l.Packages {
		if s.Release == "" && s.Dir != "" {
			paths = append(paths, s.Dir)
			for dir, path := s.Dir, s.Path; len(path) > len(s.Module.Path) && strings.Contains(path, "/"); {
				paths = append(paths, filepath.Join(dir, "go.mod"))
				dir, path = filepath.Dir(dir), path[:strings.LastIndexByte(path, '/')]
			}
		}
		for path := s.Path; strings.Contains(path, "/"); {
			path = path[:strings.LastIndexByte(path, '/')]
			if mainModules[path] != "" {
				paths = append(paths, filepath.Join(mainModules[path], s.Path[len(path):]))
			}
		}
	}
	return paths
}

// digest sums what the go command reads of files and directories, which in a Go file ends with the imports.
// It is certain unless one of them may have been written after start and before the snapshot saw it.
func (l *Loader) digest(inputs []string, start time.Time) (sum cache.Sum, certain bool) {
	var parts []string
	certain = true
	for _, path := range inputs {
		state := l.Snapshot.Of(path)
		parts, certain = append(parts, state.Content), certain && !state.WrittenAround(start)
		for _, name := range state.GoFiles {
			state := l.Snapshot.Of(filepath.Join(path, name))
			parts, certain = append(parts, state.Header), certain && !state.WrittenAround(start)
		}
	}
	return cache.Hash(parts...), certain
}

func present(dir string) bool { return source.Holds(dir, ".") }
func missing(dir string) bool { return !present(dir) }
