package check

import (
	"context"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/parallel"
)

// maxLoadedBytes is the most source of which a wave keeps the syntax for the link step. That takes some twenty times the room.
const maxLoadedBytes = 2 << 20

// A loaded is what a package's first analysis leaves for a second: the types of its imports, and in a small wave its own and its syntax.
type loaded struct {
	task    *task
	checked *checked // nil in a large wave
}

// keepLoaded holds on to a package that has just been analysed, if something may arrive there.
func (w *wave) keepLoaded(t *task, whole *checked) {
	if len(t.entry.Links.Get().Reads) == 0 {
		return
	}
	t.holders.Add(1)
	t.loaded = &loaded{task: t}
	if w.sourceBytes.Load() <= maxLoadedBytes {
		t.loaded.checked = whole
	}
}

// analyseLoaded makes the second analysis of those units that need no wave for it. Their importers keep the types of the first.
func analyseLoaded(ctx context.Context, units []*unit) {
	all := slices.DeleteFunc(lists.Map(units, func(u *unit) *loaded { return u.loaded }), func(l *loaded) bool { return l == nil })
	slices.SortStableFunc(all, func(a, b *loaded) int { return len(b.task.Files) - len(a.task.Files) }) // so that no core starts the largest last
	parallel.Each(all, func(_ int, l *loaded) {
		if ctx.Err() != nil {
			return
		}
		w, whole := l.task.wave, l.checked
		t := &task{unit: l.task.unit, wave: w, imports: l.task.imports, types: l.task.types}
		defer w.survive(t)
		if whole == nil {
			w.readSources(t)
			whole, _ = w.checkWhole(t)
		}
		t.types.SetImports(whole.imports)
		w.runSuite(t, whole, t.linked, &t.result)
	})
}
