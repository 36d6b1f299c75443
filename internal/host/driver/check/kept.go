package check

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/outline"
	"github.com/idlint/idlint/internal/model"
)

// maxKeptTargets is the most packages that a wave analyses and still counts as the result of typing. A larger one keeps nothing.
const maxKeptTargets = 4

// Kept has the declarations that a small wave loaded, since the next edit is likely to lie in the same package, and to
// want the same of its imports. A process that lasts keeps their types. Any other leaves their text in the store.
type Kept struct {
	ByKey   map[cache.Sum]*declared
	arrived map[string]*model.Linked // by the ID of each package, in the last run
}

// A declared is the part of a package that was loaded for its importers. Nothing changes it once it has types.
type declared struct {
	Wanted outline.Names
	Uses   map[string]outline.Names
	Shaken []outline.Shaken

	imports []*types.Package // that it was checked against
	files   []*token.File
	types   *types.Package
	facts   facts
	opaque  []string
}

func (w *wave) keptKey(t *task) cache.Sum { return cache.Hash(w.Salt, w.Arch, t.deep) }

func (w *wave) storedKey(targets []*unit) cache.Sum {
	parts := []string{"kept", w.Salt, w.Arch}
	for _, u := range targets {
		parts = append(parts, u.ID())
	}
	return cache.Hash(parts...)
}

// startKeeping has a small wave use what is kept, and give its own files later positions.
func (w *wave) startKeeping(targets []*unit) {
	if w.Store == nil || len(targets) > maxKeptTargets {
		return
	}
	w.kept = w.Kept
	if w.kept == nil {
		w.kept = cmp.Or(cache.Get[Kept](w.Store, w.storedKey(targets)), &Kept{})
	}
	for _, d := range w.kept.ByKey {
		for _, file := range d.files {
			w.reserved.Store(max(w.reserved.Load(), int64(file.Base()+file.Size()+1)))
		}
	}
}

// shakeAsBefore is shake, but keeps to all that was wanted before, so that the imports stay the same too.
func (w *wave) shakeAsBefore(t *task, uses *outline.Uses) []outline.Shaken {
	if t.wanted == nil || w.kept == nil {
		return w.shake(t, uses)
	}
	if before := w.kept.ByKey[w.keptKey(t)]; before != nil {
		if maps.Copy(t.wanted, before.Wanted); len(t.wanted) == len(before.Wanted) {
			t.declared, uses.ByPath = before, before.Uses
			return before.Shaken
		}
	}
	w.shook.Store(true)
	shaken := w.shake(t, uses)
	t.declared = &declared{Wanted: t.wanted, Uses: uses.ByPath, Shaken: shaken}
	return shaken
}

// declareAsBefore is declare, unless the same declarations have been checked against the same imports.
func (w *wave) declareAsBefore(t *task) {
	if t.declared == nil {
		w.declare(t)
		return
	}
	var imports []*types.Package
	d := t.declared
	for _, path := range slices.Sorted(maps.Keys(d.Uses)) {
		if i := t.importIndex(path); i >= 0 {
			imports = append(imports, t.imports[i].types)
		}
	}
	if d.types != nil && slices.Equal(d.imports, imports) {
		t.types, t.facts, t.opaque = d.types, d.facts, d.opaque
		w.byTypes.Store(t.types, t)
		w.fset.AddExistingFiles(d.files...)
		return
	}
	var files []*token.File
	for _, file := range w.declare(t) {
		files = append(files, w.fset.File(file.FileStart))
	}
	t.declared = &declared{d.Wanted, d.Uses, d.Shaken, imports, files, t.types, t.facts, t.opaque}
}

// keep takes over what a wave has declared. One that was cut short only adds to what is kept.
func (w *wave) keep(targets []*unit, complete bool) {
	if w.kept == nil || w.dependencyFaults {
		return
	}
	if complete || w.kept.ByKey == nil {
		w.kept.ByKey = map[cache.Sum]*declared{}
	}
	for _, t := range w.tasks {
		if t.declared != nil && t.declared.types != nil {
			w.kept.ByKey[w.keptKey(t)] = t.declared
		}
	}
	if w.Kept == nil && w.shook.Load() {
		w.Store.Put(w.storedKey(targets), w.kept)
	}
}
