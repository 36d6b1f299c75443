package ratchet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// A Loosening is one way in which the working tree demands less than the merge base.
type Loosening struct {
	// Change says what it is. A waiver with this text allows it. Its paths are relative to Policy.
	Change   string
	Policy   string          // the absolute path of the policy that takes the waiver; it may not exist yet
	Position source.Position // of the directive, if it is one
	NewCode  source.Position // if it is a row, of its first finding in new code, if any
	Reason   string          // of the waiver that allows it; empty if none does
}

// A Verdict is what [Guard] found. All but its loosenings need no waiver.
type Verdict struct {
	Base       string // the merge base's object ID
	Root       string // of the repository
	Loosenings []Loosening
	Moves      []Move
	Intakes    []*Intake
	Ignores    []NewIgnore
	Covered    []finding.Finding // those that an ignore newly covers, with files relative to Root
	Generators []string          // the absolute directories of the packages that are the first generator of their policy
	Generated  []string          // the absolute paths of the new files that say that they are generated
	Adopted    []string          // the absolute paths of the policies whose code had none at the merge base
	Idle       []string          // the changes of the new waivers that allow nothing
	// Unloaded and UnloadedBase say why some of today's code, and of the merge base's, could not be analysed.
	Unloaded, UnloadedBase []source.Problem
}

// Passes reports whether every loosening is waived.
func (v *Verdict) Passes() bool {
	return !slices.ContainsFunc(v.Loosenings, func(l Loosening) bool { return l.Reason == "" })
}

// Guard compares the working tree of the session's git repository with its merge base with ref. It covers every policy
// of the repository; the session's own, if it names one, stands in for those at and above its directory.
// It loads packages only if rows rose or moved, if the declaration of one was edited,
// or if an ignore covers other code than it did.
func Guard(ctx context.Context, s *session.Session, ref string) (_ *Verdict, err error) {
	base, err := lineage.AtMergeBase(s.Dir, ref)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	g := &guard{Base: base, intakes: map[serviceRule]*Intake{}}
	g.verdict = &Verdict{Base: base.ID, Root: g.Repository.Root}
	if err := g.load(s); err != nil {
		return nil, err
	}
	analysed := &analysis{}
	g.analyse = sync.OnceValue(func() *analysis {
		analysed, g.err = g.runAnalysis(ctx, s)
		return analysed
	})
	g.findMoves()
	g.compareAll()
	g.compareNamedGenerators()
	g.compareGenerated()
	g.compareMoves()
	g.compareBaselines()
	if err := g.compareIgnores(); err != nil || g.err != nil {
		return nil, cmp.Or(err, g.err)
	}
	g.applyWaivers()
	return g.conclude(analysed)
}

// conclude refuses to fail a change for rows whose findings could not be seen.
func (g *guard) conclude(a *analysis) (*Verdict, error) {
	if len(a.fatal) > 0 && !g.verdict.Passes() {
		return nil, errors.Join(errors.New("a baseline has grown, and only code that loads can show whether its findings are old"), source.Join(a.fatal))
	}
	for _, s := range g.now.sites {
		g.verdict.Unloaded = append(g.verdict.Unloaded, a.problems[s]...)
	}
	g.verdict.UnloadedBase = a.Problems
	return g.verdict, nil
}

// A guard is the state of one comparison. Its relative paths are relative to the repository's root.
type guard struct {
	*lineage.Base
	old, now *snapshot        // at the merge base, and in the working tree
	analyse  func() *analysis // runs the rules on both, when it is first called
	err      error            // from that

	modules map[string]string              // the directory of each module of the working tree, by path
	moves   map[string]string              // where the directory of a service that has moved was
	turned  map[string]string              // the files that have become generated, with the names that they had
	keys    map[serviceRule][]baseline.Key // those of today's rows; nil until they are needed
	intakes map[serviceRule]*Intake

	fresh    map[string][]policy.Waiver // by Loosening.Policy
	recorded map[Loosening]bool
	used     map[policy.Waiver]bool
	verdict  *Verdict
}

func (g *guard) load(s *session.Session) error {
	files, err := g.Repository.Files()
	if err != nil {
		return err
	}
	g.now = &snapshot{tree: g.Working}
	here, config := g.Rel(s.Dir), s.Config
	if config != "" {
		parent, err := source.Real(filepath.Dir(source.Under(s.Dir, config)))
		config = g.Rel(filepath.Join(parent, filepath.Base(config)))
		if err != nil || !filepath.IsLocal(config) || !g.exists(config) {
			return errors.New("the policy of --config is no file of this git repository, so it has no history to compare with; check the path")
		}
	}
	files = slices.DeleteFunc(files, func(name string) bool { return isRecord(name) && !g.exists(name) })
	if g.now, err = g.snapshot(g.Working, files, here, config); err != nil {
		return err
	}
	for _, at := range g.now.sites {
		if at.err != nil {
			return at.err
		}
	}
	g.modules = g.readModules(files)
	if g.old, err = g.snapshot(g.Commit, g.Commit.Files(), here, config); err != nil {
		return err
	}
	g.findFreshWaivers()
	return g.readBaselines()
}

// exists reports whether the working tree has a file or directory.
func (g *guard) exists(rel string) bool {
	_, _, err := g.now.tree.Resolve(g.Abs(rel))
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

// loosen records a loosening for a keeper, once. It returns the verdict's entry, or nil for a repeated one.
func (g *guard) loosen(keeper *site, format string, args ...any) *Loosening {
	l := Loosening{Change: fmt.Sprintf(format, args...), Policy: keeper.file()}
	if g.recorded[l] {
		return nil
	}
	g.recorded[l], g.verdict.Loosenings = true, append(g.verdict.Loosenings, l)
	return &g.verdict.Loosenings[len(g.verdict.Loosenings)-1]
}
