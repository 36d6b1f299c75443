package ratchet

import (
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage/change"
)

// compareMoves finds baselined code that has moved to where its rule fails nothing, which would pass for fixed.
// Other code had no failing finding to hide, so to move it is no more than to write it there.
func (g *guard) compareMoves() {
	suspects, outflow := map[baseline.Key]string{}, g.Change().Outflow()
	for key := range g.old.rows {
		for _, file := range outflow[change.Declaration{Dir: key.Package, Name: key.Declaration}] {
			// If a whole service moves, or stays, what became of its levels is compared as such.
			stayed := path.Dir(g.was(file)) == key.Package && !g.Change().Generated(file) && g.checks(file)
			if !stayed && g.old.at(key.Package).service.Levels[key.Rule] == policy.Ratchet && g.shelter(file, key.Rule) != "" {
				suspects[key] = file
			}
		}
	}
	if len(suspects) == 0 {
		return
	}
	a, whither, heirs, unseen := g.analyse(), g.Change().Whither(), map[*finding.Finding]string{}, maps.Clone(suspects)
	for i, ancestor := range a.Ancestors {
		heirs[ancestor] = a.Now[i].File
	}
	for i, f := range a.Old {
		delete(unseen, f.Key())
		switch file, reported := heirs[&a.Old[i]]; {
		case suspects[f.Key()] == "" || f.Status == finding.Ignored:
		case reported:
			g.judgeMove(f.Key(), file)
		case g.shelter(whither(f), f.Rule) != atWarn: // where it would still be reported, so it was fixed on the way
			g.judgeMove(f.Key(), whither(f))
		}
	}
	// A row without findings is stale, unless its code did not load.
	for _, key := range slices.SortedFunc(maps.Keys(unseen), baseline.Key.Compare) {
		if len(a.Problems) > 0 {
			g.judgeMove(key, unseen[key])
		}
	}
}

// judgeMove records that the code of a row is now in a file, if it is in any, and if that shelters it.
func (g *guard) judgeMove(key baseline.Key, file string) {
	if why := g.shelter(file, key.Rule); file != "" && why != "" && g.turned[file] == "" {
		keeper := g.keeper(key.Package)
		g.loosen(keeper, "code of %s with baselined findings of %s moves to %s, %s",
			keeper.rel(key.Package), key.Rule, keeper.rel(path.Dir(file)), why)
	}
}

const atWarn = "where the rule is at warn"

// shelter says why a rule fails nothing in a file of the working tree, or is empty if it does.
func (g *guard) shelter(file, ruleName string) string {
	at := g.now.at(path.Clean(file))
	switch level := at.service.Levels[ruleName]; {
	case at.site.Excludes(at.site.rel(file)):
		return "which is excluded"
	case g.Change().Generated(file) && !at.site.Generated:
		return "into a generated file"
	case level == policy.Warn:
		return atWarn
	case level == policy.Off:
		return "where the rule is at off"
	}
	return ""
}

// compareGenerated finds the hand-written files that have become generated ones, under whichever name.
// It lists those that are new, since only a reviewer can tell whether a generator wrote them.
func (g *guard) compareGenerated() {
	g.turned = g.Change().TurnedGenerated()
	for _, file := range slices.Sorted(maps.Keys(g.turned)) {
		old := g.old.at(g.turned[file]).site
		if keeper := g.keeper(file); g.checks(file) && !g.now.at(file).site.Generated && isChecked(old.Policy, old.rel(g.turned[file])) {
			g.loosen(keeper, "%s becomes a generated file, which is not checked", keeper.rel(file))
		}
	}
	for _, file := range g.Change().NewlyGenerated() {
		if g.turned[file] == "" && g.checks(file) && !g.now.at(file).site.Generated {
			g.verdict.Generated = append(g.verdict.Generated, g.Abs(file))
		}
	}
}
