package driver

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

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
	var group sync.WaitGroup
	var tool goTool
	group.Go(func() { tool = remembered(ctx, r, "env", func() goTool { return askGo(ctx, r.Policy.Root) }) })
	group.Go(func() { r.digest = analyzers.Digest(r.Policy) })
	found := remembered(ctx, r, "tree", func() *tree.Tree { return tree.Walk(r.query) })
	r.openCache(found)
	group.Wait()
	if tool.err != nil {
		return nil, cmp.Or(ctx.Err(), tool.err)
	}

	var others *record.Package
	var othersErr error
	group.Go(func() { others, othersErr = r.checkOtherFiles(ctx, found.Files) })
	r.checkPackages(ctx, tool.env, found)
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
	r.fail(errors.Join(found.Errors...), othersErr)
	r.refuseEmptyInputs(ctx, found)
	return r.conclude(found, others), nil
}

// A goTool is how the go command is set up, or why it cannot be run.
type goTool struct {
	env graph.Env
	err error
}

func askGo(ctx context.Context, dir string) (tool goTool) {
	tool.env, tool.err = graph.ReadEnv(ctx, dir)
	return tool
}

func newRun(req Request) *run {
	if len(req.Patterns) == 0 {
		req.Patterns = []string{"./..."}
	}
	if req.Memory != nil {
		req.Memory.update(req)
	}
	wants := func(rel string) bool { return analyzers.WantsFile(req.Policy, rel) }
	return &run{Request: req, query: tree.Query{
		Dir: req.Dir, Patterns: req.Patterns, Policy: req.Policy, OnePolicy: req.OnePolicy, Service: req.Service, Wants: wants,
	}}
}

// programSum is that of the binary as the first run found it. A process may outlive the file, as in an upgrade.
var programSum atomic.Value

// openCache also takes the state of the files that were asked for, which must come before anything reads them.
func (r *run) openCache(found *tree.Tree) {
	m := r.Memory
	switch {
	case r.CacheDir == "" && m == nil:
		return
	case m == nil:
		r.store = cache.Open(r.CacheDir)
		r.snapshot = r.newSnapshot(r.Policy.Files, found)
	case m.store == nil:
		r.store = cache.Open(r.CacheDir).Hold()
		m.store, m.snapshot = r.store, r.newSnapshot(source.Disk{}, found)
		fallthrough
	default:
		r.store, r.snapshot = m.store, m.snapshot.Under(r.Policy.Files)
	}
	programSum.CompareAndSwap(nil, r.snapshot.Of(cache.Program).Content)
	if r.salt = programSum.Load().(cache.Sum); r.salt == "" {
		r.store, r.snapshot = nil, nil
	}
}

func (r *run) newSnapshot(files source.Tree, found *tree.Tree) *cache.Snapshot {
	snapshot := cache.NewSnapshot(files, r.store, append([]string{r.Policy.Root, r.Dir}, r.Patterns...)...)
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
