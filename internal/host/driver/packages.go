package driver

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/check"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// checkPackages checks the Go packages that were asked for. So that every machine gives one verdict, the main build is
// for the standard platform. Only a product that does not compile there, but does on the user's own, is built for that.
func (r *run) checkPackages(ctx context.Context, env graph.Env, found *tree.Tree) {
	before := r.result
	r.checkBuild(ctx, env.Standard(), found)
	if standard := r.result; len(standard.Errors) > 0 && !maps.Equal(env, env.Standard()) {
		r.result = before
		r.checkBuild(ctx, env, found)
		if len(r.result.Errors) >= len(standard.Errors) {
			r.result = standard
		}
	}
}

// checkBuild loads and analyses the packages with their variants. An excluded one is loaded only if another imports it.
func (r *run) checkBuild(ctx context.Context, env graph.Env, found *tree.Tree) {
	build := remembered(ctx, r, fmt.Sprint("build ", env), func() loaded { return r.load(ctx, env, found) })
	r.fail(build.failures...)
	r.refuseEmptyMatches(found, build.roots)
	roots := slices.Concat(build.roots, build.hidden)
	r.roots = roots

	asked := map[string]string{}
	for _, root := range roots {
		asked[root.Abs] = root.Rel
	}
	owns := func(p *graph.Package) (string, bool) {
		if rel, ok := asked[p.Dir]; ok {
			return rel, true
		}
		return r.query.Governs(p.Dir, p.Path)
	}
	packages, unbuilt := r.loadable(roots)
	outcome := check.Run(ctx, check.Config{
		Policy: r.Policy, Arch: env["GOARCH"], Owns: owns, Progress: r.Progress,
		Store: r.store, Snapshot: r.snapshot, Salt: cache.Hash(r.salt, r.digest), Kept: r.Memory.kept(),
	}, packages)
	r.result.Errors = append(r.result.Errors, outcome.Problems...)
	r.result.Packages = record.ByDirectory(slices.Concat(outcome.Packages, unbuilt, excludedPackages(found)))
	r.result.Analysed = slices.Compact(slices.Sorted(slices.Values(outcome.Analysed)))
}

// A loaded is the graph of one build.
type loaded struct {
	roots, hidden []graph.Root
	failures      []error
}

func (r *run) load(ctx context.Context, env graph.Env, found *tree.Tree) loaded {
	dirs := slices.DeleteFunc(slices.Clone(found.Dirs), func(dir *tree.Dir) bool { return dir.Module == nil || dir.Excluded })
	loader := graph.Loader{
		Files: r.Policy.Files, Env: env, Tags: slices.Concat(r.Policy.BuildTags, r.Tags), ReadOnly: r.ReadOnly,
		Store: r.store, Snapshot: r.snapshot, Salt: cache.Hash(r.salt, cache.Hash(r.Policy.Exclude...)), Excluded: r.excluded,
	}
	roots, failures := loader.Load(ctx, dirs)
	return loaded{roots, r.hiddenImports(found, roots), failures}
}

// excluded reports whether the policy excludes all the files of a package.
func (r *run) excluded(s graph.Source) bool {
	dir, inside := r.Policy.Rel(s.Dir)
	return inside && !slices.ContainsFunc(s.Files, func(name string) bool { return !r.Policy.Excludes(path.Join(dir, name)) })
}

// hiddenImports returns the own packages that checked code imports, and that the patterns
// would match if wildcards saw their directories: _legacy, .gen, or one that go.mod ignores.
func (r *run) hiddenImports(found *tree.Tree, roots []graph.Root) (hidden []graph.Root) {
	seen := map[*graph.Package]bool{nil: true}
	for _, root := range roots {
		seen[root.Package] = true
	}
	var visit func(*graph.Package)
	visit = func(p *graph.Package) {
		for _, imported := range slices.Concat(p.Imports, p.Variants) {
			if seen[imported] || imported.Release != "" || imported.Dir == "" {
				continue
			}
			seen[imported] = true
			if imported.Variant {
				visit(imported)
			} else if rel, own := r.query.Governs(imported.Dir, imported.Path); own && found.Hides(r.Policy, rel) {
				hidden = append(hidden, graph.Root{Dir: &tree.Dir{Rel: rel, Abs: imported.Dir}, Package: imported})
				visit(imported)
			}
		}
	}
	for _, root := range roots {
		if root.Package != nil {
			visit(root.Package)
		}
	}
	return hidden
}

// loadable returns the packages of the roots with their variants, and stand-ins for the files that no build of the product compiles.
func (r *run) loadable(roots []graph.Root) (packages []*graph.Package, unbuilt []*record.Package) {
	for _, root := range roots {
		p := root.Package
		if p == nil || p.IsDependency() {
			continue
		}
		if len(p.Ignored) > 0 {
			unbuilt = append(unbuilt, leftOut(root.Rel, p.Ignored, "build constraints"))
		}
		if p.Problem == "" {
			packages = append(packages, p)
		} else if !p.Constrained && !r.Policy.Excludes(root.Rel) {
			r.fail(source.ProblemIn(root.Abs, "cannot load the package: %s; fix it, or add it to the policy's exclude", p.Problem))
		}
		packages = append(packages, p.Variants...)
	}
	return packages, unbuilt
}

// leftOut returns the record of a directory's files that are not loaded, for a reason.
func leftOut(dir string, names []string, reason string) *record.Package {
	pkg := &record.Package{Dir: dir}
	for _, name := range names {
		pkg.Files = append(pkg.Files, record.File{Path: path.Join(dir, name), LeftOut: reason})
	}
	return pkg
}

// excludedPackages stand for the packages that are not loaded because all their files are excluded.
func excludedPackages(found *tree.Tree) (results []*record.Package) {
	for _, dir := range found.Dirs {
		if dir.Excluded && len(dir.GoFiles) > 0 {
			results = append(results, leftOut(dir.Rel, dir.GoFiles, scope.Excluded))
		}
	}
	return results
}
