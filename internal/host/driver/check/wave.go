package check

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A wave is one consistent set of types, in which some packages are analysed.
type wave struct {
	*checker
	fset        *token.FileSet
	reserved    atomic.Int64 // positions of fset
	sourceBytes atomic.Int64 // of its targets
	tasks       []*task      // each after its imports
	byUnit      map[*unit]*task
	byTypes     sync.Map    // *types.Package to *task
	shook       atomic.Bool // some package had to be shaken anew
	kept        *Kept       // that it uses and renews; nil in a large wave
}

// A task is a unit's part in a wave.
type task struct {
	*unit
	wave               *wave
	imports, importers []*task
	target             bool // it is checked whole and analysed, unless its entry turns out to hold

	mu       sync.Mutex
	wanted   outline.Names    // by importers; nil if none of them mentions the package
	sources  []sourceFile     // of a target, until it is parsed
	uses     [][]string       // of a target, as in an entry
	shaken   []outline.Shaken // of any other, what is to be checked
	declared *declared        // of any other, in a wave that keeps

	types   *types.Package
	facts   facts
	opaque  []string     // the types in sight that are defined from C's, as errors spell them
	holders atomic.Int32 // itself while at work or loaded, and importers whose types are alive
}

// wave analyses the given units, and the open ones that they import.
func (c *checker) wave(ctx context.Context, units []*unit) {
	if len(units) == 0 {
		return
	}
	w := &wave{checker: c, fset: token.NewFileSet(), byUnit: map[*unit]*task{}}
	for _, u := range units {
		w.taskOf(u)
	}
	w.startKeeping(units)
	step := func(work func(*task)) func(*task) {
		return func(t *task) {
			defer w.survive(t)
			if ctx.Err() == nil {
				work(t)
			}
		}
	}
	downwards := slices.Clone(w.tasks)
	slices.Reverse(downwards)
	parallel.Graph(downwards, func(t *task) []*task { return t.importers }, step(w.demand))
	parallel.Graph(w.longestFirst(), func(t *task) []*task { return t.imports }, step(w.load))
	w.keep(units, ctx.Err() == nil)
}

func (w *wave) taskOf(u *unit) *task {
	if t := w.byUnit[u]; t != nil {
		return t
	}
	t := &task{unit: u, wave: w, target: u.own && (u.state == open || u.unsound || u.isDue())}
	t.holders.Add(1)
	for _, next := range u.imports {
		imported := w.taskOf(next)
		t.imports, imported.importers = append(t.imports, imported), append(imported.importers, t)
		imported.holders.Add(1)
	}
	w.byUnit[u], w.tasks = t, append(w.tasks, t)
	return t
}

// survive turns a panic, of an analyzer or of the type checker, into a problem.
func (w *wave) survive(t *task) {
	if cause := recover(); cause != nil {
		w.fail(t, source.Problem{Message: fmt.Sprintf("idlint failed on the package %s (%v); please report this as a bug in idlint", t.Path, cause)})
	}
}

func (w *wave) fail(t *task, problems ...source.Problem) {
	w.report(problems...)
	w.close(t.unit, failed)
}

// demand tells a package's imports what it needs of them. Its importers have all done the same.
func (w *wave) demand(t *task) {
	uses := t.newUses()
	switch {
	case t.target:
		w.readSources(t)
		for _, src := range t.sources {
			uses.Add(src.text)
		}
		t.uses = make([][]string, len(t.imports))
		for _, imported := range t.imports {
			imported.want(nil)
			if namesFuncOf(w.Policy, imported.Path) {
				imported.want(outline.Names{outline.Everything: true})
			}
		}
	case t.missing == "" && t.state <= done:
		t.shaken = w.shakeAsBefore(t, uses)
	}
	for path, names := range uses.ByPath {
		if i := t.importIndex(path); i >= 0 {
			t.imports[i].want(names)
			if t.target && t.imports[i].own {
				t.uses[i] = slices.Sorted(maps.Keys(names))
			}
		}
	}
}

// namesFuncOf reports whether the policy names a function of a package. The suite looks such a name up, used or not.
func namesFuncOf(pol *policy.Policy, path string) bool {
	return slices.ContainsFunc(pol.Symbols, func(s policy.Symbol) bool { return strings.HasPrefix(s.Name, path+".") })
}

func (t *task) want(names outline.Names) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.wanted == nil {
		t.wanted = outline.Names{}
	}
	maps.Copy(t.wanted, names)
}

func (t *task) newUses() *outline.Uses {
	return &outline.Uses{ByPath: map[string]outline.Names{}, PackageName: func(path string) string {
		if i := t.importIndex(path); i >= 0 {
			return t.imports[i].Name
		}
		return ""
	}}
}

// importIndex finds an import path, as written, among the package's imports, or returns -1.
func (t *task) importIndex(path string) int {
	return slices.Index(t.ImportPaths, cmp.Or(t.ImportMap[path], path))
}

// load gives a package its types and facts. Its imports all have theirs.
func (w *wave) load(t *task) {
	defer w.release(t)
	defer func() { t.sources = nil }()
	if t.state == open || slices.ContainsFunc(t.imports, func(imported *task) bool { return imported.state > done }) {
		w.closeIfIdle(t.unit)
	}
	switch {
	case t.state > done:
	case t.state == open:
		w.analyse(t)
	case t.isDue() || t.unsound:
		w.analyseAgain(t)
	case t.wanted != nil && t.missing == "":
		if t.target {
			t.shaken = w.shake(t, t.newUses())
		}
		w.declareAsBefore(t)
	}
}

// release frees a package's types once nothing that is still to be checked can reach them.
func (w *wave) release(t *task) {
	if t.holders.Add(-1) > 0 {
		return
	}
	w.byTypes.Delete(t.types)
	t.types, t.facts, t.wanted = nil, nil, nil
	for _, imported := range t.imports {
		w.release(imported)
	}
}

// taskFor returns the task that loaded a package, or nil.
func (w *wave) taskFor(pkg *types.Package) *task {
	found, _ := w.byTypes.Load(pkg)
	t, _ := found.(*task)
	return t
}
