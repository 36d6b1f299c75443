package driver

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/check"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// checkPackages loads and analyses the Go packages that were asked for. An excluded one is loaded only if another imports it.
func (r *run) checkPackages(ctx context.Context, env graph.Env, found *tree.Tree) {
	dirs := slices.DeleteFunc(slices.Clone(found.Dirs), func(dir *tree.Dir) bool { return dir.Module == nil || dir.Excluded })
	loader := graph.Loader{
		Files: r.Policy.Files, Env: env, Tags: slices.Concat(r.Policy.BuildTags, r.Tags), Store: r.store, Snapshot: r.snapshot, Salt: r.salt,
	}
	roots, failures := loader.Load(ctx, dirs)
	r.fail(failures...)
	r.refuseEmptyMatches(found, roots)

	packages, asked := r.loadable(roots), map[string]string{}
	for _, dir := range dirs {
		asked[dir.Abs] = dir.Rel
	}
	owns := func(p *graph.Package) (string, bool) {
		if rel, ok := asked[p.Dir]; ok {
			return rel, true
		}
		return r.query.Governs(p.Dir, p.Path)
	}
	outcome := check.Run(ctx, check.Config{
		Policy: r.Policy, Arch: env["GOARCH"], Owns: owns, Progress: r.Progress,
		Store: r.store, Snapshot: r.snapshot, Salt: cache.Hash(r.salt, r.digest),
	}, packages)
	r.result.Errors = append(r.result.Errors, outcome.Problems...)
	results := slices.DeleteFunc(outcome.Packages, func(pkg *record.Package) bool { return pkg == nil })
	r.result.Packages = append(results, excludedPackages(found)...)
	slices.SortFunc(r.result.Packages, func(a, b *record.Package) int { return strings.Compare(a.Dir, b.Dir) })
	r.result.Analysed = slices.Sorted(slices.Values(outcome.Analysed))
}

// loadable returns the packages of the roots that have one to check, and notes what is left out.
func (r *run) loadable(roots []graph.Root) (packages []*graph.Package) {
	for _, root := range roots {
		p := root.Package
		if p == nil || isDependency(p) {
			continue
		}
		for _, name := range p.Ignored {
			r.result.Constrained = append(r.result.Constrained, path.Join(root.Rel, name))
		}
		if p.Problem == "" {
			packages = append(packages, p)
		} else if !p.Constrained {
			r.fail(fmt.Errorf("cannot load the package in %s: %s; fix it, or add it to the policy's exclude", root.Rel, p.Problem))
		}
	}
	return packages
}

func isDependency(p *graph.Package) bool { return p.Release != "" || scope.IsDependency(p.Dir, p.Path) }

// refuseEmptyMatches reports each pattern that matches no package.
func (r *run) refuseEmptyMatches(found *tree.Tree, roots []graph.Root) {
	whyNot := map[string]string{} // by directory
	for _, root := range roots {
		if p := root.Package; p != nil && isDependency(p) {
			whyNot[root.Rel] = ", only dependencies, which are never checked; name the repository's own code"
		} else if p != nil && p.Constrained {
			whyNot[root.Rel] = ", since build constraints leave out all its Go files; give --tags, or set GOOS"
		}
	}
	for _, dir := range found.Dirs {
		if dir.Module == nil {
			whyNot[dir.Rel] = ", since its Go files lie in no module; run go mod init"
		}
	}
	for _, match := range found.Matches {
		if match.MayBeEmpty || slices.ContainsFunc(match.Dirs, func(dir *tree.Dir) bool { return whyNot[dir.Rel] == "" }) {
			continue
		}
		why := "; name a directory with Go files, as in ./..."
		if len(match.Dirs) > 0 {
			why = whyNot[slices.MinFunc(match.Dirs, func(a, b *tree.Dir) int { return strings.Compare(a.Rel, b.Rel) }).Rel]
		} else if r.Service != nil {
			why = " of the service " + r.Service.Name + "; name directories of that service, or none"
		}
		r.fail(fmt.Errorf("the pattern %s matches no package%s", match.Pattern, why))
	}
}

// excludedPackages stand for the packages that are not loaded because all their files are excluded.
func excludedPackages(found *tree.Tree) (results []*record.Package) {
	for _, dir := range found.Dirs {
		if dir.Excluded && len(dir.GoFiles) > 0 {
			pkg := &record.Package{Dir: dir.Rel}
			for _, name := range dir.GoFiles {
				pkg.Files = append(pkg.Files, record.File{Path: path.Join(dir.Rel, name), LeftOut: scope.Excluded})
			}
			results = append(results, pkg)
		}
	}
	return results
}

// strayFiles counts the Go files that no go command could build.
func strayFiles(found *tree.Tree) (n int) {
	for _, dir := range found.Dirs {
		if dir.Module == nil && !dir.Excluded {
			n += len(dir.GoFiles)
		}
	}
	return n
}
