package ratchet

import (
	"path"
	"path/filepath"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// compareBaselines finds the rows that grew. It pools the rows of all files, so
// that it does not matter how the code is divided into services.
func (g *guard) compareBaselines() error {
	now := baseline.Rows{}
	for _, dir := range g.now.baselines {
		rows, err := baseline.Read(source.Disk{}, g.repo.Root, dir)
		if err != nil {
			return err
		}
		merge(now, rows)
	}
	old := baseline.Rows{}
	for _, dir := range g.base.baselines {
		// A baseline that was damaged allowed nothing.
		if rows, _, err := baseline.Resolve(g.commit, g.repo.Root, dir); err == nil {
			merge(old, rows)
		}
	}
	g.compareMoves(old)
	allowed := union(old, g.waivedRows(old, now))
	over, vanished := excess(now, allowed), excess(allowed, now)
	for key := range over {
		// Below ratchet nothing failed, so the first baseline is no looser.
		if was := g.before(key.Package); was.site.File == "" || was.service.Levels[key.Rule] < policy.Ratchet {
			delete(over, key)
		}
	}
	for key := range vanished {
		if g.base.at(key.Package).service.Levels[key.Rule] < policy.Ratchet || !g.sources.gone(key) {
			delete(vanished, key)
		}
	}
	for _, key := range unexplained(over, vanished).Keys() {
		keeper, count := g.keeper(key.Package), now[key]
		key.Package = keeper.rel(key.Package)
		g.loosen(keeper, "%s", growthText(key, count))
	}
	return nil
}

// waivedRows returns the rows that new waivers allow, and lists those among the loosenings.
// A waiver covers the row that it names, up to its count, and leaves nothing over for another row.
func (g *guard) waivedRows(old, now baseline.Rows) baseline.Rows {
	rows := baseline.Rows{}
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
