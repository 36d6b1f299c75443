package ratchet

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// A Loosening is one way in which the working tree demands less than the merge base.
type Loosening struct {
	// Change says what it is. A waiver with this text allows it. Its paths are relative to Policy.
	Change   string
	Policy   string          // the absolute path of the policy that takes the waiver; it may not exist yet
	Position source.Position // of the directive, if it is one
	Reason   string          // of the waiver that allows it; empty if none does
}

// A Verdict is what [Guard] found.
type Verdict struct {
	Base       string // the merge base's object ID
	Loosenings []Loosening
	Ignores    []NewIgnore // those that need no waiver
	Adopted    []string    // the absolute paths of the policies whose code had none at the merge base
	Idle       []string    // the changes of the new waivers that allow nothing
}

// Passes reports whether every loosening is waived.
func (v *Verdict) Passes() bool {
	return !slices.ContainsFunc(v.Loosenings, func(l Loosening) bool { return l.Reason == "" })
}

// Guard compares the working tree of the git repository that holds dir with its merge base with ref.
// It covers every policy of the repository. If config is not empty, it is the absolute path of a
// policy that stands in for those at and above its directory.
func Guard(dir, config, ref string) (_ *Verdict, err error) {
	repo, err := gittree.Open(dir)
	if err != nil {
		return nil, err
	}
	id, err := repo.MergeBase(ref)
	if err != nil {
		return nil, err
	}
	commit, err := repo.At(id)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, commit.Close()) }()
	g := &guard{repo: repo, commit: commit, sources: newSources(repo.Root), verdict: &Verdict{Base: id}}
	if err := g.load(dir, config); err != nil {
		return nil, err
	}
	g.findMoves()
	g.compareAll()
	if err := errors.Join(g.compareBaselines(), g.compareIgnores(), g.err); err != nil {
		return nil, err
	}
	g.applyWaivers()
	return g.verdict, nil
}

// A guard is the state of one comparison. Its relative paths are relative to the repository's root.
type guard struct {
	repo      *gittree.Repository
	commit    *gittree.Commit
	base, now *snapshot
	changed   []string                   // the files that differ between them
	sources   *sources                   // of the working tree
	modules   map[string]string          // the directory of each of its modules, by path
	moves     map[string]string          // where the directory of a service that has moved was
	fresh     map[string][]policy.Waiver // by Loosening.Policy
	recorded  map[Loosening]bool
	used      map[policy.Waiver]bool
	verdict   *Verdict
	err       error // from git, in the midst of comparing
}

func (g *guard) load(dir, config string) error {
	files, err := g.repo.Files()
	if err != nil {
		return err
	}
	g.changed, err = g.repo.Changed(g.verdict.Base)
	if err != nil {
		return err
	}
	here := g.rel(dir)
	if config != "" {
		parent, err := source.Real(filepath.Dir(config))
		config = g.rel(filepath.Join(parent, filepath.Base(config)))
		if err != nil || !filepath.IsLocal(config) || !g.exists(config) {
			return errors.New("the policy of --config is no file of this git repository, so it has no history to compare with; check the path")
		}
	}
	files = slices.DeleteFunc(files, func(name string) bool { return isRecord(name) && !g.exists(name) })
	g.now, err = g.snapshot(source.Disk{}, files, here, config)
	if err != nil {
		return err
	}
	for _, s := range g.now.sites {
		if s.err != nil {
			return s.err
		}
	}
	g.modules = g.readModules(files)
	g.base, err = g.snapshot(g.commit, g.commit.Files(), here, config)
	g.findFreshWaivers()
	return err
}

func (g *guard) abs(rel string) string { return filepath.Join(g.repo.Root, filepath.FromSlash(rel)) }

func (g *guard) rel(abs string) string { return source.Relative(g.repo.Root, abs) }

// exists reports whether the working tree has a file or directory.
func (g *guard) exists(rel string) bool {
	_, _, err := source.Disk{}.Resolve(g.abs(rel))
	return err == nil
}

// keeper returns the policy that takes the waivers for a directory: the one that governed it at the
// merge base, if that is still there. So a new policy further down cannot waive itself.
func (g *guard) keeper(dir string) *site {
	if old := g.before(dir).site; old.File != "" && g.now.at(old.dir).site.dir == old.dir {
		return g.now.at(old.dir).site
	}
	return g.now.at(dir).site
}

// loosen records a loosening for a keeper, once.
func (g *guard) loosen(keeper *site, format string, args ...any) {
	l := Loosening{Change: fmt.Sprintf(format, args...), Policy: keeper.file()}
	if !g.recorded[l] {
		g.recorded[l] = true
		g.verdict.Loosenings = append(g.verdict.Loosenings, l)
	}
}
