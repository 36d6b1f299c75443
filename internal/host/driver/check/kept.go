package check

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// maxKeptTargets is the most packages that a wave analyses and still counts as the result of typing.
// A larger one has to free its types as it goes.
const maxKeptTargets = 4

// Kept has, between the runs of one process, the declarations that the last small wave loaded.
// The next edit is likely to lie in the same package, and to want the same of its imports. It needs a store.
type Kept struct{ byKey map[cache.Sum]*declared }

// A declared is the part of a package that was loaded for its importers. Nothing changes it once it has types.
type declared struct {
	wanted outline.Names
	uses   map[string]outline.Names
	shaken []sourceFile

	imports []*types.Package // that it was checked against
	files   []*token.File
	types   *types.Package
	facts   facts
	opaque  []string
}

func (w *wave) keptKey(t *task) cache.Sum { return cache.Hash(w.Salt, w.Arch, t.deep) }

// startKeeping has a small wave use what is kept, and give its own files later positions.
func (w *wave) startKeeping(targets int) {
	if w.keeps = w.Kept != nil && w.Store != nil && targets > 0 && targets <= maxKeptTargets; !w.keeps {
		return
	}
	for _, d := range w.Kept.byKey {
		for _, file := range d.files {
			w.reserved.Store(max(w.reserved.Load(), int64(file.Base()+file.Size()+1)))
		}
	}
}

// shakeAsBefore is shake, but keeps to all that was wanted before, so that the imports stay the same too.
func (w *wave) shakeAsBefore(t *task, uses *outline.Uses) []sourceFile {
	if !w.keeps || t.wanted == nil {
		return w.shake(t, uses)
	}
	if before := w.Kept.byKey[w.keptKey(t)]; before != nil {
		if maps.Copy(t.wanted, before.wanted); len(t.wanted) == len(before.wanted) {
			t.declared, uses.ByPath = before, before.uses
			return before.shaken
		}
	}
	shaken := w.shake(t, uses)
	t.declared = &declared{wanted: t.wanted, uses: uses.ByPath, shaken: shaken}
	return shaken
}

// declareAsBefore is declare, unless the same declarations have been checked against the same imports.
func (w *wave) declareAsBefore(t *task) {
	if t.declared == nil {
		w.declare(t)
		return
	}
	var imports []*types.Package
	for _, imported := range t.imports {
		imports = append(imports, imported.types)
	}
	d := t.declared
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
	t.declared = &declared{d.wanted, d.uses, d.shaken, imports, files, t.types, t.facts, t.opaque}
}

// keep takes over what a wave has declared. One that was cut short only adds to what is kept.
func (w *wave) keep(complete bool) {
	if !w.keeps || w.dependencyFaults {
		return
	}
	if complete || w.Kept.byKey == nil {
		w.Kept.byKey = map[cache.Sum]*declared{}
	}
	for _, t := range w.tasks {
		if t.declared != nil && t.declared.types != nil {
			w.Kept.byKey[w.keptKey(t)] = t.declared
		}
	}
}
