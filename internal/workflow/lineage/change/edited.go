package change

import (
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
)

// matchEdited matches the findings whose statement was edited and still begins as it did.
// A finding in a helper that only one version has stands for the statement that calls it.
func (m *matcher) matchEdited() {
	for _, lifts := range []int{0, maxLifts} {
		m.step(func(s *spot) spotKey {
			s = s.lifted(lifts)
			if s.piece == nil || s.home() == nil || s.piece.keeps(s.statement()) {
				return spotKey{}
			}
			return spotKey{home: s.home(), code: s.statement().head()}
		})
	}
}

// matchEditedAndMoved is matchEdited for a statement among other code that moved.
func (m *matcher) matchEditedAndMoved() {
	m.step(func(s *spot) spotKey {
		s = s.lifted(maxLifts)
		if s.piece == nil || s.old && !m.moves.cut(s.piece)[s.statement().text] || !s.old && !m.moves.madeOfOldCode(s.piece) {
			return spotKey{}
		}
		return spotKey{code: s.statement().head()}
	})
}

const maxLifts = 4

// lifted returns the call by which a spot's value is had, if its own statement is the return of a helper without a twin.
func (s *spot) lifted(times int) *spot {
	if times == 0 || s.piece == nil || s.piece.twin != nil || s.piece.callers == nil || s.statement().head() != "return" {
		return s
	}
	return (&spot{Finding: s.Finding, piece: s.piece.callers[0], index: s.piece.call, old: s.old}).lifted(times - 1)
}

// matchRewritten matches the findings whose statement changed: in place, or on its way into or out of a helper.
//
//	id := uuid.New()    becomes    id := newID()    with    func newID() uuid.UUID { return uuid.New() }
//
// A finding may have several such origins, so this is a maximum matching, by augmenting paths.
func (m *matcher) matchRewritten() {
	waiting := map[spotKey][]*spot{}
	for _, s := range m.oldSpots {
		// A statement that is still there has not moved, even if this run has no finding in it.
		if s.piece != nil && (s.statement().text == "" || !s.piece.keeps(s.statement())) {
			key := spotKey{rule: s.Rule, subject: m.subject(s), home: s.piece}
			waiting[key] = append(waiting[key], s)
		}
	}
	origins, visited := m.origins(waiting), map[spotKey]bool{}
	var place func(now *spot) bool
	place = func(now *spot) bool {
		for _, from := range origins(now) {
			key := spotKey{rule: now.Rule, subject: m.subject(now), home: from}
			if visited[key] {
				continue
			}
			visited[key] = true
			i := slices.IndexFunc(waiting[key], func(old *spot) bool { return old.mate == nil && m.same(old, now) })
			if i < 0 {
				i = slices.IndexFunc(waiting[key], func(old *spot) bool { return old.mate != nil && m.same(old, now) && place(old.mate) })
			}
			if i >= 0 {
				mate(waiting[key][i], now)
				return true
			}
		}
		return false
	}
	// Where there is a choice, a new helper is likelier to have the old code than a new statement beside its call.
	for _, inHelper := range []bool{true, false} {
		for _, s := range m.nowSpots {
			if s.piece != nil && (s.piece.twin == nil) == inHelper && place(s) {
				visited = map[spotKey]bool{} // what a search that failed has visited can help no later one
			}
		}
	}
	mated := func(s *spot) bool { return s.mate != nil }
	m.oldSpots, m.nowSpots = slices.DeleteFunc(m.oldSpots, mated), slices.DeleteFunc(m.nowSpots, mated)
}

// origins returns a function that lists the old pieces from which a finding's code may come: its own, those that
// its own used to call, those that call it now, those with which it has traded a parameter,
// and for the same statement those that it calls or is called by.
func (m *matcher) origins(waiting map[spotKey][]*spot) func(*spot) []*piece {
	extractedFrom, seen := map[*piece][]*piece{}, map[*piece]bool{}
	byStatement := map[string][]*piece{}
	for _, s := range m.oldSpots {
		if waiting[spotKey{rule: s.Rule, subject: m.subject(s), home: s.piece}] == nil {
			continue
		}
		if id := s.statement().id(); len(byStatement[id]) < maxHolders {
			byStatement[id] = append(byStatement[id], s.piece)
		}
		for _, f := range s.course().entered {
			if len(extractedFrom[f.twin]) < maxHolders {
				extractedFrom[f.twin] = append(extractedFrom[f.twin], s.piece)
			}
		}
		if !seen[s.piece] {
			seen[s.piece] = true
			for _, helper := range lists.Gather(s.piece.heirs(), (*piece).ownHelpers) {
				extractedFrom[helper] = append(extractedFrom[helper], s.piece)
			}
		}
	}

	inlined := map[*piece][]*piece{}
	return func(s *spot) []*piece {
		var list []*piece
		if old := s.lifted(maxLifts).piece.twin; old != nil {
			if _, ok := inlined[old]; !ok {
				inlined[old] = old.ownHelpers()
			}
			list = slices.Concat([]*piece{old}, inlined[old])
		}
		for _, old := range byStatement[s.statement().id()] {
			if old.twin != nil && (s.piece.calls[old.twin] || old.twin.calls[s.piece]) {
				list = append(list, old)
			}
		}
		// A package variable may be set in its declaration, or by a function that names it.
		if s.piece.isVariable() && s.piece.twin != nil {
			list = append(list, s.piece.twin.callers...)
		}
		for _, named := range lists.Filter(s.statement().calls, (*piece).isVariable) {
			list = append(list, named.twin)
		}
		for _, f := range s.course().entered {
			list = append(list, f.twin)
		}
		return append(list, extractedFrom[s.piece]...)
	}
}
