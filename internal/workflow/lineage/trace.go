package lineage

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A Run is a check under one policy, and what it was asked.
type Run struct {
	Request driver.Request
	Result  *record.Run
}

// Everywhere reports whether the run was asked for every directory, at least of its service.
func (r Run) Everywhere() bool {
	patterns, root := r.Request.Patterns, r.Request.Policy.Root
	return r.Request.Dir == root && (len(patterns) == 0 || slices.Contains(patterns, "./...")) ||
		slices.Contains(patterns, filepath.ToSlash(root)+"/...")
}

// Whole reports whether the run looked at all that the policy governs.
func (r Run) Whole() bool { return r.Everywhere() && r.Request.Service == nil }

// A Lineage relates today's findings to those of a base. The files of both are relative to the repository's root.
type Lineage struct {
	Now       []finding.Finding  // those of the runs, in their order
	Old       []finding.Finding  // judged without a baseline
	Ancestors []*finding.Finding // for each of Now, the one of Old whose code it has, or nil
	// Problems say why some of the base could not be analysed. Its findings are missing, so code from there counts as new.
	Problems []source.Problem
}

// Trace analyses the base, and matches the findings of runs with its own.
//
// It asks of the base what the runs asked of today's code, so the cache answers for all packages that the change
// does not reach. While a finding that matters is still new, it goes on to where else that may have come from:
// the rest of the repository, and then what only the base's own policies look at, as after a service has moved.
func (b *Base) Trace(ctx context.Context, runs []Run, matters func(finding.Finding) bool) (*Lineage, error) {
	files, err := b.overlay()
	if err != nil {
		return nil, err
	}
	t := &tracer{Base: b, files: files, seen: map[findingKey]bool{}}
	for _, run := range runs {
		t.Now = append(t.Now, b.rooted(run.Request.Policy, run.Result.Findings)...)
	}
	for _, requests := range []func([]Run) ([]driver.Request, error){t.same, t.whole, t.own} {
		list, err := requests(runs)
		for _, req := range list {
			if err == nil {
				err = t.analyse(ctx, req)
			}
		}
		if err != nil {
			return nil, err
		}
		if len(list) > 0 {
			t.Ancestors = b.Change().Match(t.Old, t.Now)
		}
		if !t.Lacks(matters) {
			break
		}
	}
	return &t.Lineage, nil
}

// Lacks reports whether a finding that matters has no ancestor.
func (l *Lineage) Lacks(matters func(finding.Finding) bool) bool {
	for i, f := range l.Now {
		if l.Ancestors[i] == nil && matters(f) {
			return true
		}
	}
	return false
}

// rooted returns a policy's findings with their files relative to the repository's root.
func (b *Base) rooted(pol *policy.Policy, findings []finding.Finding) []finding.Finding {
	findings, dir := slices.Clone(findings), b.Rel(pol.Root)
	for i := range findings {
		findings[i].File = path.Join(dir, findings[i].File)
	}
	return findings
}

type tracer struct {
	*Base
	Lineage
	files source.Overlay
	seen  map[findingKey]bool // Old, up to the last analysis
}

type findingKey struct {
	site          source.Site
	rule, subject string
}

// same returns the runs' requests, for the base's code.
func (t *tracer) same(runs []Run) (list []driver.Request, err error) {
	for _, run := range runs {
		req, today := run.Request, run.Request.Policy
		// A policy remembers what it has derived from the files, so the base needs one of its own.
		if req.Policy, err = policy.LoadFrom(today.Files, today.Root, strings.TrimSuffix(filepath.Base(today.File), ".")); err != nil {
			return nil, err
		}
		if req.Service != nil {
			req.Service = req.Policy.Services[slices.Index(today.Services, req.Service)]
		}
		list = append(list, req)
	}
	return list, nil
}

// whole returns a request for all that its policy governs, for each run that was asked for less.
func (t *tracer) whole(runs []Run) ([]driver.Request, error) {
	list, err := t.same(slices.DeleteFunc(slices.Clone(runs), Run.Whole))
	for i := range list {
		list[i].Dir, list[i].Patterns, list[i].Service = list[i].Policy.Root, nil, nil
	}
	return list, err
}

// own returns a request for each of the base's policies that governed a changed file, unless a run has it as it was.
func (t *tracer) own(runs []Run) (list []driver.Request, _ error) {
	files, current := map[string]bool{}, map[string]string{}
	for _, run := range runs {
		current[run.Request.Policy.File] = run.Request.Policy.Digest
		if file := run.Request.Policy.File; file != "" && t.Commit.Has(t.Rel(file)) {
			files[t.Rel(file)] = true
		}
	}
	for _, name := range t.Changed {
		if !runs[0].Request.OnePolicy && t.Commit.Has(name) {
			files[t.policyOf(name)] = true
		}
	}
	delete(files, "")
	for _, file := range slices.Sorted(maps.Keys(files)) {
		// One that does not load has found nothing.
		if pol, err := policy.LoadFrom(t.Commit, t.Abs(path.Dir(file)), path.Base(file)); err == nil && current[pol.File] != pol.Digest {
			req := runs[0].Request
			req.Policy, req.Dir, req.Patterns, req.Service = pol, pol.Root, nil, nil
			list = append(list, req)
		}
	}
	return list, nil
}

// policyOf returns the policy that governed a file at the base, or "".
func (t *tracer) policyOf(file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		for _, name := range policy.FileNames {
			if t.Commit.Has(path.Join(dir, name)) {
				return path.Join(dir, name)
			}
		}
		if dir == "." {
			return ""
		}
	}
}

// analyse runs a request on the base's code, and adds the findings that are not yet known.
func (t *tracer) analyse(ctx context.Context, req driver.Request) error {
	pol := req.Policy
	policyFiles := pol.Files
	pol.Files, req.Baselines = t.files, baseline.NewSet(nil)
	result, err := driver.Run(ctx, req)
	if err != nil {
		return err
	}
	// What names no Go code is about the request, which may well name what the base does not have yet.
	for _, problem := range result.Errors {
		if problem.File != "" && !slices.Contains(pol.Inputs, problem.File) && !slices.Contains(t.Problems, problem) {
			t.Problems = append(t.Problems, problem)
		}
	}
	known := len(t.Old)
	for _, f := range t.rooted(pol, result.Findings) {
		if !t.seen[findingKey{f.Site, f.Rule, f.Subject}] && (!slices.Contains(pol.Inputs, t.Abs(f.File)) || t.declared(pol, policyFiles, f.Subject)) {
			t.Old = append(t.Old, f)
		}
	}
	for _, f := range t.Old[known:] {
		t.seen[findingKey{f.Site, f.Rule, f.Subject}] = true
	}
	return nil
}

// declared reports whether the base has every line by which a policy, read from a tree, declares a prefix.
// Today's policy brings today's registry to the base, and with it the faults of the entries that are new.
func (t *tracer) declared(pol *policy.Policy, tree source.Tree, prefix string) bool {
	if tree == source.Tree(t.Commit) {
		return true
	}
	return !slices.ContainsFunc(pol.Registry.Declared(prefix), func(d policy.Declaration) bool {
		return t.Change().Adds(t.Rel(d.Pos.File), d.Const, d.Pos.Line)
	})
}
