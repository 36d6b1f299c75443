package driver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
)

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
	store := r.openStore()
	group.Go(func() { tool = remembered(ctx, r, "env", func() goTool { return r.askGo(ctx, store) }) })
	group.Go(func() { r.digest = analyzers.Digest(r.Policy) })
	found := remembered(ctx, r, "tree", func() *tree.Tree { return tree.Walk(r.query) })
	r.startCaching(store, found)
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
	r.fail(r.checkSchemas(found, others))
	r.fail(r.checkServers(found, others))
	r.fail(r.checkTemplates(others))
	if r.store != nil {
		group.Go(func() { r.store.Commit(r.snapshot) })
		defer group.Wait()
	}
	r.fail(errors.Join(found.Errors...), othersErr)
	r.refuseEmptyInputs(found)
	return r.conclude(found, others), nil
}

// A goTool is how the go command is set up, or why it cannot be run.
type goTool struct {
	env graph.Env
	err error
}

func (r *run) askGo(ctx context.Context, store *cache.Store) (tool goTool) {
	tool.env, tool.err = graph.RecallEnv(ctx, store, r.Policy.Root)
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
