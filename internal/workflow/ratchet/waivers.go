package ratchet

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
)

// findFreshWaivers keeps of each policy the waivers that the merge base lacks: only they count.
func (g *guard) findFreshWaivers() {
	spent := map[policy.Waiver]int{}
	for _, s := range g.old.sites {
		for waiver, count := range lists.Count(s.Waivers) {
			spent[waiver] = max(spent[waiver], count)
		}
	}
	g.fresh, g.used, g.recorded = map[string][]policy.Waiver{}, map[policy.Waiver]bool{}, map[Loosening]bool{}
	for _, s := range g.now.sites {
		counts := lists.Count(s.Waivers)
		g.fresh[s.file()] = slices.DeleteFunc(slices.Clone(s.Waivers), func(w policy.Waiver) bool { return counts[w] <= spent[w] })
	}
}

func (g *guard) applyWaivers() {
	for _, s := range g.now.sites {
		byChange := map[string]policy.Waiver{}
		for _, waiver := range g.fresh[s.file()] {
			byChange[normalize(waiver.Change)] = waiver
		}
		for i, l := range g.verdict.Loosenings {
			if waiver, ok := byChange[normalize(l.Change)]; ok && l.Policy == s.file() {
				g.verdict.Loosenings[i].Reason, g.used[waiver] = waiver.Reason, true
			}
		}
	}
	for _, s := range g.now.sites {
		for _, waiver := range g.fresh[s.file()] {
			if !g.used[waiver] {
				g.verdict.Idle = append(g.verdict.Idle, waiver.Change)
			}
		}
	}
}

// normalize lets a waiver be folded over several lines.
func normalize(change string) string { return strings.Join(strings.Fields(change), " ") }
