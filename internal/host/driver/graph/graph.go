// Package graph finds which files and imports packages have, as the go command sees them,
// without compiling any. It joins the answers for all modules into one graph.
package graph

import (
	"context"
	"fmt"
	gobuild "go/build"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/tree"
)

// A Source is what the go command knows of a package.
type Source struct {
	Path, Name, Dir string
	Files           []string // names, tests aside
	Ignored         []string // of an editable package, those that build constraints leave out, here and in every variant
	Cgo             bool
	Module          Module
	// Release is the toolchain or module version that fixes the content of Files; empty if they can be edited.
	Release     string
	ImportPaths []string
	ImportMap   map[string]string // from a path as written to one of ImportPaths, where they differ
	Problem     string            // why the package cannot be loaded
	Constrained bool              // the problem is only that all its files are left out

	// A Variant is an own package as another build than the main one has it.
	Variant    bool
	Tags       []string // that a variant's build adds
	ImportIDs  []string // of a variant, one for each of ImportPaths
	VariantIDs []string
}

// IsDependency reports whether a package is someone else's, whatever the policy.
func (s Source) IsDependency() bool { return s.Release != "" || scope.IsDependency(s.Dir, s.Path) }

// ID tells a package from its variants.
func (s Source) ID() string {
	if s.Variant {
		return s.Path + " " + strings.Join(s.Files, " ")
	}
	return s.Path
}

// A Module is the module of a package.
type Module struct {
	Path      string
	GoVersion string // empty for a dependency, whose bodies are never checked
}

// A Package is a source with its imports resolved. Builds that agree on all of these, at any depth, share it.
type Package struct {
	Source
	Imports  []*Package // in the order of ImportPaths
	Variants []*Package // which together have all the files that some build of the product compiles

	serial int
}

// A Root is a directory that was asked for.
type Root struct {
	*tree.Dir
	Package *Package // nil if its build failed
}

// A Loader loads graphs.
type Loader struct {
	Files source.Tree
	Env   Env
	Tags  []string
	// ReadOnly keeps the go command from adding to go.mod, go.sum and go.work.sum.
	ReadOnly bool

	Store    *cache.Store // nil for no cache
	Snapshot *cache.Snapshot
	Salt     cache.Sum         // identifies this program, and what Excluded says
	Excluded func(Source) bool // whether errors in an own package do not count; needed with a Store

	saved   *savedOverlay
	folders sync.Map // by context and directory, a func() *folder

	mu       sync.Mutex
	packages map[string]*Package
	byDir    map[string]*Package
	failures []error
}

// mainTarget returns the target of the main build.
func (l *Loader) mainTarget() target {
	t := target{l.Env["GOOS"], l.Env["GOARCH"], slices.Concat(l.Tags, l.Env.tags(), gobuild.Default.ReleaseTags, []string{"gc"})}
	if l.Env["CGO_ENABLED"] == "1" {
		t.tags = append(t.tags, "cgo")
	}
	return t
}

// Load returns a root for each directory, in order. All must lie in modules.
// Each error is of a module or workspace of which nothing could be loaded.
func (l *Loader) Load(ctx context.Context, dirs []*tree.Dir) ([]Root, []error) {
	l.packages, l.byDir, l.failures = map[string]*Package{}, map[string]*Package{}, nil
	l.saved, l.folders = &savedOverlay{}, sync.Map{}
	defer l.saved.remove()
	parallel.Each(l.plan(dirs), func(_ int, b *build) {
		listing, err := l.listingOf(ctx, b)
		l.mu.Lock()
		defer l.mu.Unlock()
		if err == nil {
			err = l.link(b, listing)
		}
		if err != nil {
			l.failures = append(l.failures, source.ProblemIn(b.manifest(), "%v", err))
		}
	})
	roots := make([]Root, len(dirs))
	for i, dir := range dirs {
		roots[i] = Root{dir, l.byDir[dir.Abs]}
	}
	return roots, l.failures
}

// link adds a listing to the graph.
func (l *Loader) link(b *build, listing *listing) error {
	byID := make(map[string]*Package, len(listing.Packages))
	byDir := map[string]*Package{}
	for _, s := range listing.Packages {
		p := &Package{Source: s, Imports: make([]*Package, len(s.ImportPaths))}
		for i, path := range s.ImportPaths {
			if s.Variant {
				path = s.ImportIDs[i]
			}
			p.Imports[i] = byID[path]
			if p.Imports[i] == nil {
				problem := fmt.Sprintf("it leads back to %s, and Go allows no import cycle; break the cycle", s.Path)
				p.Imports[i] = l.share(&Package{Source: Source{Path: path, Problem: problem}})
			}
		}
		p = l.share(p)
		byID[p.ID()] = p
		if !p.Variant && (byDir[p.Dir] == nil || byDir[p.Dir].Problem != "") {
			byDir[p.Dir] = p
		}
	}
	for _, s := range listing.Packages {
		if p := byID[s.ID()]; p.Variants == nil {
			for _, id := range s.VariantIDs {
				p.Variants = append(p.Variants, byID[id])
			}
		}
	}
	var err error
	for i, dir := range b.dirs {
		l.byDir[dir] = byDir[dir]
		if byDir[dir] == nil && err == nil {
			err = unloadable(listing.whyNone(b.args[i]))
		}
	}
	return err
}

// whyNone explains an argument that gave no package. The go command then names no directory, only a path.
func (l *listing) whyNone(arg string) string {
	for _, s := range l.Packages {
		if s.Problem != "" && strings.HasSuffix(s.Path, arg[1:]) {
			return s.Problem
		}
	}
	return "it lists no package in " + arg
}

// share returns the one package of the graph that is equal to p.
func (l *Loader) share(p *Package) *Package {
	key := []string{p.ID(), p.Dir, p.Problem}
	for _, imported := range p.Imports {
		key = append(key, strconv.Itoa(imported.serial))
	}
	identity := strings.Join(append(key, p.Files...), "\x00")
	if l.packages[identity] == nil {
		p.serial = len(l.packages)
		l.packages[identity] = p
	}
	return l.packages[identity]
}
