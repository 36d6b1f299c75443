package ratchet

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage/change"
)

// A Move is allowances that followed their code. Its packages are relative to the repository's root.
type Move struct {
	From, To baseline.Key
	Count    int
}

// readBaselines pools the rows of all files, so that it does not matter how the code is divided into services.
func (g *guard) readBaselines() error {
	g.now.rows, g.old.rows = baseline.Rows{}, baseline.Rows{}
	for _, dir := range g.now.baselines {
		rows, err := baseline.Read(g.now.tree, g.Repository.Root, dir)
		if err != nil {
			return err
		}
		merge(g.now.rows, rows)
	}
	for _, dir := range g.old.baselines {
		// A baseline that was damaged allowed nothing.
		if rows, _, err := baseline.Resolve(g.Commit, g.Repository.Root, dir); err == nil {
			merge(g.old.rows, rows)
		}
	}
	return nil
}

// compareBaselines lets a row rise by exactly the findings whose code the merge base has.
func (g *guard) compareBaselines() {
	old, now := g.old.rows, g.now.rows
	risen := excess(now, union(old, g.waivedRows()))
	maps.DeleteFunc(risen, func(key baseline.Key, _ int) bool { return g.before(key.Package).site.File == "" })
	reused := g.mayBeReused()
	if len(risen)+len(reused) == 0 {
		return
	}
	a := g.analyse()
	for _, key := range now.Keys() {
		if risen[key] > 0 && !g.earns(key) || now[key] <= old[key] && g.paysForNewCode(key, reused[key]) {
			keeper, count, fresh := g.keeper(key.Package), now[key], a.fresh[key]
			a.blame(g.now.at(key.Package).site)
			key.Package = keeper.rel(key.Package)
			if l := g.loosen(keeper, "%s", growthText(key, count)); l != nil {
				l.NewCode = fresh
			}
		}
	}
	g.listAllowances(risen)
}

// mayBeReused returns the rows that have not risen, and whose declaration was edited.
// New code may have taken the place of a finding that this change fixed, or an earlier one.
func (g *guard) mayBeReused() map[baseline.Key]bool {
	reused, edited := map[baseline.Key]bool{}, g.Change().Edited()
	for key, count := range g.now.rows {
		if edited[change.Declaration{Dir: key.Package, Name: key.Declaration}] && count <= g.old.rows[key] &&
			g.now.at(key.Package).service.Levels[key.Rule] == policy.Ratchet {
			reused[key] = true
		}
	}
	return reused
}

// earns reports whether old code accounts for all that a row allows.
// A service that moves with its baseline may also bring along the rows that no finding uses.
func (g *guard) earns(key baseline.Key) bool {
	a, former := g.analyse(), key
	former.Package = g.was(key.Package)
	count := g.now.rows[key]
	return count <= a.inherited[key] || count <= g.old.rows[former] && a.found[key] == a.inherited[key]
}

// paysForNewCode reports whether a row that has not risen holds new code in the place of old.
// Where the merge base does not load and lacks some of the row's findings, old code may look new.
// Only an allowance that went elsewhere is then known to be spent.
func (g *guard) paysForNewCode(key baseline.Key, edited bool) bool {
	a := g.analyse()
	allowed := a.inherited[key]
	if !edited || len(a.Problems) > 0 && a.had[key] < g.old.rows[key] {
		allowed = max(allowed, g.old.rows[key]-a.departed[key])
	}
	return min(g.now.rows[key], a.found[key]) > allowed
}

// listAllowances says where the allowances of the risen rows came from: another row, or old code that had none.
func (g *guard) listAllowances(risen baseline.Rows) {
	a, moves, adopted := g.analyse(), map[Move]int{}, baseline.Rows{}
	for i, f := range a.Now {
		from := a.Ancestors[i]
		switch key := f.Key(); {
		case from == nil || f.Status == finding.Ignored || g.now.rows[key] == 0:
		case from.Key() != key && g.old.rows[from.Key()] > 0:
			moves[Move{From: from.Key(), To: key}]++
			risen[key]--
		default:
			adopted[key]++
		}
	}
	for move, count := range moves {
		g.verdict.Moves = append(g.verdict.Moves, Move{move.From, move.To, count})
	}
	slices.SortFunc(g.verdict.Moves, func(a, b Move) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	for _, key := range adopted.Keys() {
		if count := min(adopted[key], risen[key]); count > 0 {
			g.intake(g.now.at(key.Package), key.Rule).Count += count
		}
	}
}

// intake returns the verdict's entry for a rule in a service, which it adds if it is new.
func (g *guard) intake(at governance, ruleName string) *Intake {
	key := serviceRule{at.service, ruleName}
	if g.intakes[key] == nil {
		g.intakes[key] = &Intake{Policy: at.site.Policy, Service: at.service, Rule: ruleName}
		g.verdict.Intakes = append(g.verdict.Intakes, g.intakes[key])
	}
	return g.intakes[key]
}

type serviceRule struct {
	service *policy.Service
	rule    string
}

// adopts reports whether a rule is at ratchet in a service for the sake of old code, and records it.
// Error would fail that code, and ratchet still fails all that is new.
func (g *guard) adopts(at governance, ruleName string) bool {
	if g.keys == nil {
		g.keys = map[serviceRule][]baseline.Key{}
		for key := range g.now.rows {
			owner := serviceRule{g.now.at(key.Package).service, key.Rule}
			g.keys[owner] = append(g.keys[owner], key)
		}
	}
	if !slices.ContainsFunc(g.keys[serviceRule{at.service, ruleName}], func(key baseline.Key) bool { return g.analyse().inherited[key] > 0 }) {
		return false
	}
	g.intake(at, ruleName).Lowered = true
	return true
}

// waivedRows returns the rows that new waivers allow, and lists those among the loosenings.
// A waiver covers the row that it names, up to its count, and leaves nothing over for another row.
func (g *guard) waivedRows() baseline.Rows {
	old, now, rows := g.old.rows, g.now.rows, baseline.Rows{}
	for _, s := range g.now.sites {
		for _, waiver := range g.fresh[s.file()] {
			key, count, ok := parseGrowth(waiver.Change)
			key.Package = path.Join(s.dir, key.Package)
			if ok && filepath.IsLocal(key.Package) && g.keeper(key.Package) == s && min(count, now[key]) > old[key] {
				rows[key] = max(rows[key], min(count, now[key]))
				g.loosen(s, "%s", waiver.Change)
			}
		}
	}
	return rows
}
