package change

import "slices"

// moves says which statements left their piece, as against being rewritten in it.
type moves struct {
	*Change
	faulty   map[*piece]bool // the new version's pieces that have a finding
	cuts     map[*piece]map[string]bool
	recycled map[*piece]bool
}

func newMoves(c *Change, now []*spot) *moves {
	m := &moves{c, map[*piece]bool{}, map[*piece]map[string]bool{}, map[*piece]bool{}}
	for _, s := range now {
		m.faulty[s.piece] = true
	}
	return m
}

// cut returns the texts of the statements that an old piece lost with no fresh code in their place.
// A fix leaves such code, and a move leaves none, or a call of a helper: one that has a finding, or whose result is not used.
// A telling statement is cut unless fresh code begins as it did, and so is what went elsewhere along with one.
func (m *moves) cut(p *piece) map[string]bool {
	if m.cuts[p] != nil {
		return m.cuts[p]
	}
	fresh, heads := map[string]int{}, map[string]bool{}
	if p.twin != nil {
		for after, gained := range p.twin.hunks() {
			for _, s := range gained {
				handsOver := func(callee *piece) bool { return m.faulty[callee] || s.onlyCalls(callee) }
				if m.old.unique[s.id()] == nil && !slices.ContainsFunc(s.calls, handsOver) {
					fresh[after], heads[s.head()] = fresh[after]+1, true
				}
			}
		}
	}
	m.cuts[p] = map[string]bool{}
	for after, lost := range p.hunks() {
		for _, s := range lost {
			m.cuts[p][s.text] = m.cuts[p][s.text] || 2*fresh[after] < len(lost) || s.telling && !heads[s.head()] || m.leftInCompany(p, s)
		}
	}
	return m.cuts[p]
}

// leftInCompany reports whether some piece gained a statement that an old one lost, and also another that is telling.
func (m *moves) leftInCompany(p *piece, s *statement) bool {
	return slices.ContainsFunc(m.now.unique[s.id()], func(gainer *piece) bool {
		return slices.ContainsFunc(first(gainer.body(), maxPassed), func(other *statement) bool {
			return other.unique && other.telling && other.id() != s.id() && slices.Contains(m.old.unique[other.id()], p)
		})
	})
}

// hunks returns the statements that a piece's twin lacks, by the shape of the last one before them that both have.
func (p *piece) hunks() map[string][]*statement {
	if p.differences == nil {
		p.differences = map[string][]*statement{}
		for _, s := range p.uniqueStatements() {
			p.differences[s.after] = append(p.differences[s.after], s)
		}
	}
	return p.differences
}

// madeOfOldCode reports whether at least half of what a new piece gained was lost by others. Calls of changed code
// do not count, since every refactoring leaves new ones.
func (m *moves) madeOfOldCode(p *piece) bool {
	if _, known := m.recycled[p]; !known {
		balance := 0
		for _, s := range p.body() {
			switch {
			case s.unique && m.old.unique[s.id()] != nil:
				balance += len(s.text)
			case s.unique && len(s.calls) == 0:
				balance -= len(s.text)
			}
		}
		m.recycled[p] = balance >= 0
	}
	return m.recycled[p]
}

// isPartOf reports whether at least half of a piece is, but for the names of variables, what an old one lost.
func (p *piece) isPartOf(old *piece) bool {
	own := first(p.body(), maxPassed)
	_, rest := pairBy(first(old.uniqueStatements(), maxPassed), own, (*statement).shaped, func(_, _ *statement) {})
	return 2*weight(rest) <= weight(own)
}

// keeps reports whether a piece's twin has every statement that reads like one of its own.
func (p *piece) keeps(s *statement) bool {
	if p.lost == nil {
		p.lost = map[string]bool{}
		for i, own := range p.statements {
			isSignature := i < len(p.statements)-len(p.body())
			p.lost[own.text] = p.lost[own.text] || own.unique || isSignature
		}
	}
	return !p.lost[s.text]
}

// maxIndirectHelpers bounds the search beyond the functions that a piece calls itself, and so keeps it linear.
const maxIndirectHelpers = 100

// ownHelpers returns the pieces that p reaches by calls which only its version has. For a new piece they
// are what may have been extracted from it, and for an old one what may have been inlined into it.
func (p *piece) ownHelpers() []*piece {
	reached, seen := []*piece{p}, map[*piece]bool{p: true}
	for i := 0; i < len(reached) && len(reached) <= len(p.calls)+maxIndirectHelpers; i++ {
		caller := reached[i]
		for _, s := range caller.statements {
			for _, callee := range s.calls {
				if !seen[callee] && (caller.twin == nil || !caller.twin.calls[callee.twin]) {
					seen[callee], reached = true, append(reached, callee)
				}
			}
		}
	}
	return reached[1:]
}

// withHelpers returns a piece and its ownHelpers.
func (p *piece) withHelpers() []*piece { return append([]*piece{p}, p.ownHelpers()...) }

// heirs returns the first few pieces that an old one has become: its twin, the helpers that may have been
// extracted from that, and the pieces that gained a rare statement which it lost.
func (p *piece) heirs() []*piece {
	if p.became != nil {
		return p.became
	}
	var list []*piece
	if p.twin != nil {
		list = p.twin.withHelpers()
	}
	for _, s := range p.uniqueStatements() {
		if s.telling || p.version.hasOnce(s) {
			list = append(list, p.version.other.unique[s.id()]...)
		}
	}
	p.became = []*piece{}
	for _, heir := range list {
		if len(p.became) < maxHolders && !slices.Contains(p.became, heir) {
			p.became = slices.Clip(append(p.became, heir))
		}
	}
	return p.became
}
