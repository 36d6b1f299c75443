package gosql

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// JoinNumbered takes the series of each package, and makes one package of those whose
// folders lie side by side and are named for versions: migrations/v1_9 and migrations/v1_10.
func JoinNumbered(packages [][]Series) (joined [][]Series) {
	byParent := map[string][][]Series{}
	for _, walks := range packages {
		if dir := walks[0].Dir; layout.Version(path.Base(dir)) != nil {
			byParent[path.Dir(dir)] = append(byParent[path.Dir(dir)], walks)
		} else {
			joined = append(joined, walks)
		}
	}
	for _, parent := range slices.Sorted(maps.Keys(byParent)) {
		siblings := byParent[parent]
		slices.SortStableFunc(siblings, func(a, b []Series) int { return layout.CompareNames(a[0].Dir, b[0].Dir) })
		// Two in one folder are builds of one package.
		if len(slices.CompactFunc(slices.Clone(siblings), func(a, b []Series) bool { return a[0].Dir == b[0].Dir })) < max(2, len(siblings)) {
			joined = append(joined, siblings...)
		} else {
			joined = append(joined, inOneSeries(parent, siblings))
		}
	}
	return joined
}

// inOneSeries returns a series for each database that any of the packages names.
func inOneSeries(dir string, packages [][]Series) (all []Series) {
	seen := &databases{}
	for _, walk := range slices.Concat(packages...) {
		seen.add(walk.Dialect)
	}
	if len(seen.named) == 0 {
		seen.named = []schema.Dialect{""}
	}
	for _, dialect := range seen.named {
		whole := Series{Dir: dir, Dialect: dialect}
		for _, walks := range packages {
			// The walk for no database in particular comes last.
			i := slices.IndexFunc(walks, func(s Series) bool { return s.Dialect == dialect || s.Dialect == "" })
			if i < 0 {
				continue
			}
			for _, step := range walks[i].Steps {
				step.Role = schema.Branch
				whole.Steps = append(whole.Steps, step)
			}
			whole.CutOff = cmp.Or(whole.CutOff, walks[i].CutOff)
		}
		all = append(all, whole)
	}
	return all
}
