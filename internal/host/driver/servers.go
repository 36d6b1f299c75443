package driver

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// maxSpecBytes is several times the largest description of a public API.
const maxSpecBytes = 64 << 20

// specLike chooses among the files that a sparse checkout lacks, since each takes a git process to read.
var specLike = lazy.Regexp(`(?i)api|swagger|spec|oas|proto|contract`)

// A servedEntry is the result of checking generated servers and specs, with all that the check asked for.
// So an unchanged run looks only at the few files that were read, of the many that could have been a spec.
type servedEntry struct {
	Result *record.Package
	Named  []string // those of the files in routes.specs that are specs

	Read       map[string]cache.Sum // by name
	Candidates cache.Sum            // of their names, if they were asked for
	GitIgnores map[string]bool

	sparse bool // files were read from git's index, so nothing vouches for the entry
}

// checkServers adds to others the routes of generated servers, and of the specs that the policy names.
func (r *run) checkServers(found *tree.Tree, others *record.Package) error {
	mounted, err := r.linkMounts()
	if err != nil {
		return err
	}
	mounted.Apply(r.result.Packages)
	if len(mounted.Registrations) == 0 && len(r.Policy.Routes.Specs) == 0 {
		return nil
	}
	served, key := r.served(found, mounted.Registrations)
	var entry *servedEntry
	if r.store != nil {
		entry = cache.Get[servedEntry](r.store, key)
	}
	if entry == nil || !r.isCurrent(entry, served) {
		if entry, err = r.checkServed(served); err == nil && r.store != nil && !entry.sparse {
			r.store.Put(key, entry)
			r.gitIgnored(slices.Sorted(maps.Keys(entry.GitIgnores))) // for the next run
		}
	}
	others.Add(entry.Result)
	others.Routes = append(others.Routes, entry.Result.Routes...)
	r.refuseEmptySpecs(served.Named, entry.Named)
	return err
}

// linkMounts gives routers the mounts that other packages make for them.
func (r *run) linkMounts() (*analyzers.Mounted, error) {
	var routings, registrations []string
	for _, pkg := range r.result.Packages {
		routings, registrations = append(routings, pkg.Routings...), append(registrations, pkg.Registrations...)
	}
	if len(routings) == 0 {
		return &analyzers.Mounted{Registrations: registrations}, nil
	}
	inputs := []string{cache.Hash(routings...), cache.Hash(registrations...)}
	return cached(r, "the mounts of routers", nil, inputs, func() (*analyzers.Mounted, error) {
		return analyzers.LinkMounts(r.Policy, routings, registrations)
	})
}

// served returns what the run shows to be served, with a key for all of that but the files' contents.
// The registrations are those of the packages, with their mounts complete.
func (r *run) served(found *tree.Tree, registrations []string) (analyzers.Served, cache.Sum) {
	served := analyzers.Served{Registrations: registrations, Packages: map[string][]string{}, Whole: found.Whole}
	parts := []string{"served", r.salt, r.digest, fmt.Sprint(found.Whole), cache.Hash(registrations...)}
	for _, pkg := range r.result.Packages {
		for _, text := range pkg.Registrations {
			importPath := record.RegisteredPackage(text)
			if served.Packages[importPath] == nil {
				served.Packages[importPath] = r.filesOf(importPath, pkg.Dir)
			}
			parts = append(parts, cache.Hash(served.Packages[importPath]...))
		}
	}
	for _, rel := range found.Specs {
		named := slices.ContainsFunc(r.Policy.Routes.Specs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, rel) })
		if named && !r.Policy.Excludes(rel) {
			served.Named = append(served.Named, rel)
		}
	}
	served.Candidates = sync.OnceValue(func() []string {
		if found.Whole {
			return found.Specs
		}
		// A spec need not lie with the code that serves it, nor in its service.
		everywhere := r.query
		everywhere.Dir, everywhere.Patterns, everywhere.Service = r.Policy.Root, []string{"./..."}, nil
		return tree.Walk(everywhere).Specs
	})
	return served, cache.Hash(append(parts, served.Named...)...)
}

// filesOf returns the Go files of a package that the one in a directory is or imports.
// They have relative names if the policy governs them, and else absolute ones.
func (r *run) filesOf(importPath, from string) (files []string) {
	var queue []*graph.Package
	if i := slices.IndexFunc(r.roots, func(root graph.Root) bool { return root.Rel == from }); i >= 0 {
		queue = append(queue, r.roots[i].Package)
	}
	for seen := map[*graph.Package]bool{nil: true}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if seen[p] {
			continue
		}
		seen[p] = true
		if p.Path != importPath || len(p.Files) == 0 {
			queue = append(append(queue, p.Imports...), p.Variants...)
			continue
		}
		dir, own := r.query.Governs(p.Dir, p.Path)
		if !own || p.IsDependency() {
			dir = filepath.ToSlash(p.Dir)
		}
		for _, name := range p.Files {
			files = append(files, path.Join(dir, name))
		}
		break
	}
	return files
}

func (r *run) abs(name string) string {
	if filepath.IsAbs(name) {
		return filepath.FromSlash(name)
	}
	return r.Policy.Abs(name)
}

func (r *run) isCurrent(entry *servedEntry, served analyzers.Served) bool {
	for name, sum := range entry.Read {
		if r.snapshot.Of(r.abs(name)).Content != sum {
			return false
		}
	}
	if entry.Candidates != "" && entry.Candidates != cache.Hash(served.Candidates()...) {
		return false
	}
	asked := slices.Sorted(maps.Keys(entry.GitIgnores))
	ignored := r.gitIgnored(asked)
	return !slices.ContainsFunc(asked, func(name string) bool { return entry.GitIgnores[name] != slices.Contains(ignored, name) })
}

// checkServed runs the check, and notes what it asks for. It always returns an entry.
func (r *run) checkServed(served analyzers.Served) (entry *servedEntry, err error) {
	entry = &servedEntry{Result: &record.Package{}, Named: served.Named, Read: map[string]cache.Sum{}, GitIgnores: map[string]bool{}}
	files, candidates := r.Policy.Files, served.Candidates
	served.Candidates = sync.OnceValue(func() []string {
		entry.Candidates = cache.Hash(candidates()...)
		// A finding must lie in the same file, whether or not a sparse checkout has the spec.
		absent := slices.DeleteFunc(gittree.Absent(r.Policy.Root), func(rel string) bool {
			return !analyzers.MayBeSpec(rel) || !specLike().MatchString(rel) || source.Foreign(files, r.Policy.Root, rel)
		})
		if len(absent) > 0 {
			files, entry.sparse = gittree.Fill(files, source.Nearest(r.Policy.Root, ".git"))
		}
		return slices.Sorted(slices.Values(slices.Concat(candidates(), absent)))
	})
	served.Read = func(name string) (string, error) {
		if !filepath.IsAbs(name) && !filepath.IsLocal(name) {
			return "", errors.New("it lies outside the repository")
		}
		if r.store != nil && !source.InModuleCache(name) {
			entry.Read[name] = r.snapshot.Of(r.abs(name)).Content
		}
		return source.ReadText(files, r.abs(name), maxSpecBytes)
	}
	served.GitIgnores = func(name string) bool {
		if _, asked := entry.GitIgnores[name]; !asked && !slices.Contains(served.Named, name) {
			ignored, _ := gittree.Ignored(r.Policy.Root, []string{name})
			entry.GitIgnores[name] = len(ignored) > 0
		}
		return entry.GitIgnores[name]
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("idlint failed on a spec or a generated server (%v); please report this as a bug in idlint", cause)
		}
	}()
	entry.Result, entry.Named, err = analyzers.CheckServed(r.Policy, served)
	return entry, err
}

// refuseEmptySpecs reports each glob of routes.specs that stands for no spec. Of a file outside the run, only the name is known.
func (r *run) refuseEmptySpecs(read, specs []string) {
	absent := sync.OnceValue(func() []string { return gittree.Absent(r.Policy.Root) })
	for i, glob := range r.Policy.Routes.Specs {
		counts := func(rel string) bool {
			return doublestar.MatchUnvalidated(glob, rel) &&
				(slices.Contains(specs, rel) || !slices.Contains(read, rel) && analyzers.MayBeSpec(rel) && !r.Policy.Excludes(rel))
		}
		if slices.ContainsFunc(specs, counts) {
			continue
		}
		if matches := r.query.Matching(glob); !slices.ContainsFunc(matches, counts) && !slices.ContainsFunc(absent(), counts) {
			why := whyUnread(matches, "excluded, or neither OpenAPI nor protobuf")
			r.fail(source.Problem{Position: r.Policy.Routes.SpecsAt[i], Message: fmt.Sprintf("routes.specs: %s %s", glob, why)})
		}
	}
}
