package gosql

import (
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/model/schema/layout"
)

// oncePerStep returns what was executed, each statement once for each migration that it is in.
func oncePerStep(all []emitted) (list []emitted) {
	type key struct {
		step, text string
		literal    token.Pos
	}
	seen := map[key]bool{}
	for _, e := range all {
		if k := (key{e.step.path, e.Text + e.Include, e.literal}); !seen[k] {
			seen[k], list = true, append(list, e)
		}
	}
	return list
}

// inListOrder sorts each run of one list's migrations. Where a runner picks all[i], the walk takes each line of it for all of them at once.
func inListOrder(all []emitted) []emitted {
	return sortRuns(all, func(a, b step) bool { return a.place.list == b.place.list }, func(a, b step) int { return a.place.index - b.place.index })
}

// inVersionOrder sorts each run of migrations that are registered with a version.
func inVersionOrder(all []emitted) []emitted {
	return sortRuns(all, func(a, b step) bool { return a.version != nil && b.version != nil }, func(a, b step) int {
		return layout.CompareVersions(a.version, b.version)
	})
}

func sortRuns(all []emitted, together func(a, b step) bool, compare func(a, b step) int) []emitted {
	for start, end := 0, 0; start < len(all); start = end {
		for end++; end < len(all) && together(all[start].step, all[end].step); {
			end++
		}
		slices.SortStableFunc(all[start:end], func(a, b emitted) int { return compare(a.step, b.step) })
	}
	return all
}

// createdFirst orders the entry points, whose callers are out of sight: one that alters a table follows the one that creates it.
func createdFirst(groups [][]emitted) [][]emitted {
	creator := map[string]int{}
	for i, group := range slices.Backward(groups) {
		for _, e := range group {
			for _, table := range e.creates {
				creator[table] = i
			}
		}
	}
	var early, late [][]emitted
	for i, group := range groups {
		waits := slices.ContainsFunc(group, func(e emitted) bool {
			return e.step.version == nil && slices.ContainsFunc(e.alters, func(table string) bool { return creator[table] > i })
		})
		if waits {
			late = append(late, group)
		} else {
			early = append(early, group)
		}
	}
	return append(early, late...)
}

// keepInstall takes two paths that exclude each other: what was executed from start, and from middle. If one makes
// the schema anew and the other upgrades an old one, an empty database takes the first, and the upgrades are dropped.
//
//	if version == 0 { return exec(schema) }
//	for ; version < latest; version++ { upgrades[version](db) }
func (w *walker) keepInstall(start, middle int) {
	first, second := w.out[start:middle], w.out[middle:]
	firstInstalls, secondInstalls := installs(first, second), installs(second, first)
	if firstInstalls && (!secondInstalls || len(first) <= len(second)) {
		w.out = w.out[:middle]
	} else if secondInstalls {
		w.out = slices.Delete(w.out, start, middle)
	}
}

// installs reports whether a path alters no table but its own, and creates one that the other path alters.
func installs(path, other []emitted) bool {
	created, readsFile := map[string]bool{}, false
	for _, e := range path {
		readsFile = readsFile || e.Include != ""
		for _, table := range e.creates {
			created[table] = true
		}
		if !readsFile && slices.ContainsFunc(e.alters, func(table string) bool { return !created[table] }) {
			return false
		}
	}
	return slices.ContainsFunc(other, func(e emitted) bool {
		return slices.ContainsFunc(e.alters, func(table string) bool { return readsFile || created[table] })
	})
}
