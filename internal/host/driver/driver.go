package driver

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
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

// A run is one request at work.
type run struct {
	Request
	query  tree.Query
	result record.Run
	roots  []graph.Root // of the main build

	store    *cache.Store // nil for no cache
	snapshot *cache.Snapshot
	salt     cache.Sum // of this program
	digest   string    // of the policy
}

// Run checks what a request names. What keeps it from part of that is in the result's Errors;
// its own error says that it could not start, or that ctx ended.
func Run(ctx context.Context, req Request) (*record.Run, error) {
	r := newRun(req)
	var (
		group  sync.WaitGroup
		env    graph.Env
		envErr error
	)
	group.Go(func() { env, envErr = graph.ReadEnv(ctx, r.Policy.Root) })
	group.Go(func() { r.digest = analyzers.Digest(r.Policy) })
	found := tree.Walk(r.query)
	r.openCache(found)
	group.Wait()
	if envErr != nil {
		return nil, cmp.Or(ctx.Err(), envErr)
	}

	var others *record.Package
	var othersErr error
	group.Go(func() { others, othersErr = r.checkOtherFiles(ctx, found.Files) })
	r.checkPackages(ctx, env, found)
	group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.fail(r.checkSchemas(ctx, found, others))
	r.fail(r.checkServers(found, others))
	r.fail(r.checkTemplates(others))
	if r.store != nil {
		group.Go(func() { r.store.Commit(r.snapshot) })
		defer group.Wait()
	}
	r.fail(append(found.Errors, othersErr)...)
	r.refuseEmptyInputs(ctx, found)
	return r.conclude(found, others), nil
}

func newRun(req Request) *run {
	if len(req.Patterns) == 0 {
		req.Patterns = []string{"./..."}
	}
	wants := func(rel string) bool { return analyzers.WantsFile(req.Policy, rel) }
	return &run{Request: req, query: tree.Query{
		Dir: req.Dir, Patterns: req.Patterns, Policy: req.Policy, OnePolicy: req.OnePolicy, Service: req.Service, Wants: wants,
	}}
}

// openCache also takes the state of the files that were asked for, which must come before anything reads them.
func (r *run) openCache(found *tree.Tree) {
	program, err := os.Executable()
	if r.CacheDir == "" || err != nil {
		return
	}
	store := cache.Open(r.CacheDir)
	snapshot := cache.NewSnapshot(r.Policy.Files, store, append([]string{program, r.Policy.Root, r.Dir}, r.Patterns...)...)
	paths := []string{program}
	for _, dir := range found.Dirs {
		if !dir.Excluded {
			paths = append(paths, dir.Abs)
			for _, name := range dir.GoFiles {
				paths = append(paths, filepath.Join(dir.Abs, name))
			}
		}
	}
	parallel.Each(paths, func(_ int, path string) { snapshot.Of(path) })
	if salt := snapshot.Of(program).Content; salt != "" {
		r.store, r.snapshot, r.salt = store, snapshot, salt
	}
}

func (r *run) conclude(found *tree.Tree, others *record.Package) *record.Run {
	result := &r.result
	others.Add(r.strayFiles(found))
	result.Packages, result.Nested = append(result.Packages, others), found.Nested
	slices.SortFunc(result.Errors, source.Problem.Compare)
	result.Errors = slices.Compact(result.Errors)
	terms := judge.Terms{Policy: r.Policy, Baselines: r.Baselines, Now: r.Now, Whole: found.Whole, Incomplete: len(result.Errors) > 0}
	result.Findings = analyzers.Link(terms, result.Packages)
	return result
}

// fail records the errors that are not nil.
func (r *run) fail(errs ...error) {
	r.result.Errors = append(r.result.Errors, source.Problems(errs...)...)
}
