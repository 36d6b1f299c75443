package lineage

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
)

// namesDeclaration matches the rules whose subject is a field, a type or a column. One subject is then one violation,
// wherever it is reported. The subject of any other rule, such as a minter, can stand for many.
var namesDeclaration = lazy.Regexp(`^(idcolumn/|idlint/|publicid/payload|idscheme/(precision|unbranded|unclassified))`)

// same reports whether two findings that read alike are one violation, and not a new one in the place of an old.
func (m *matcher) same(old, now *spot) bool {
	switch {
	case old.piece == nil || now.piece == nil || old.piece.twin == now.piece && old.piece.text == now.piece.text:
		return true
	case old.piece.twin == nil && now.piece.twin == nil && m.lookAlike(old.piece, now.piece):
		return false
	case namesDeclaration().MatchString(old.Rule):
		return true
	case old.Rule == routeRule:
		return sameRoute(old, now)
	case old.statement().words == nil:
		return !lineFixed(old, now)
	}
	return (old.course().joins(now.course()) || keepsVariable(old, now)) && !m.fixedBeside(old, now)
}

func (s *spot) leaf() *syntax.Cursor { return s.piece.leafAt(s.Line, s.Column) }

func (s *spot) course() *course {
	if s.followed == nil {
		s.followed = courseOf(s.piece, s.leaf())
	}
	return s.followed
}

// keepsVariable reports whether a statement is still the one that it was, although its variable is put to other uses.
func keepsVariable(old, now *spot) bool {
	to := old.course().first()
	return to.role == variable && to.meets(now.course().first()) &&
		(handedOver(old, now) || neighbours(old, now.piece, now.index) > 0 && !strangers(old.piece, now.piece))
}

// handedOver reports whether a finding lies in a function that calls the old one's, or that the old one's calls.
func handedOver(old, now *spot) bool {
	return old.piece.twin != nil && (now.piece.calls[old.piece.twin] || old.piece.twin.calls[now.piece])
}

// neighbours counts how many of the two statements around an old finding also stand around a statement of today.
func neighbours(old *spot, p *piece, index int) (count int) {
	for _, offset := range []int{-1, 1} {
		bothOpen := old.index+offset == 0 && index+offset == 0 // a signature may change
		if bothOpen || old.piece.statementAt(old.index+offset).shape == p.statementAt(index+offset).shape {
			count++
		}
	}
	return count
}

// fixedBeside reports whether new code without a finding has a better claim than now to be what became of old.
//
//	orderID := uuid.New()    becomes    orderID := gen.New()
//	                                    cartID := uuid.New()
func (m *matcher) fixedBeside(old, now *spot) bool {
	if now.piece.calls[old.piece.twin] { // a caller may now pass the value in
		return false
	}
	was, own := old.course(), claim(old, now.course(), now.piece, now.index)
	for _, home := range append(m.heirs(old.piece), now.piece) {
		for _, to := range was.places[:was.direct] {
			fillers := home.outline().fillers[to.name]
			for _, rival := range fillers[:min(len(fillers), maxHolders)] {
				if !m.holdsFinding(rival.Node(), old.Rule) && slices.ContainsFunc(home.placesFilledBy(rival), to.meets) &&
					slices.Compare(claim(old, courseOf(home, rival), home, home.indexOf(rival.Node())), own) > 0 {
					return true
				}
			}
		}
	}
	return false
}

// heirs returns what an old piece has become: its twin, and the first few helpers that may have been extracted from that.
func (m *matcher) heirs(old *piece) []*piece {
	if m.extracted[old] == nil && old.twin != nil {
		list := append([]*piece{old.twin}, old.twin.ownHelpers()...)
		m.extracted[old] = slices.Clip(list[:min(len(list), maxHolders)])
	}
	return m.extracted[old]
}

// claim measures how much a value in a statement of today is like an old finding's: first by the places that
// it reaches, and then by what stands beside it, which is the statement's strings and a literal's other fields.
func claim(old *spot, c *course, p *piece, index int) []int {
	beside := 0
	if old.course().first().role == field {
		beside = neighbours(old, p, index)
	}
	for _, w := range old.statement().words[:min(len(old.statement().words), maxPassed)] {
		if w.kind == token.STRING && slices.Contains(p.statementAt(index).words, w) {
			beside++
		}
	}
	return []int{shared(old.course().places, c.places), beside}
}

// lineFixed is fixedBeside for text that is not Go: a line that took the old one's place is more like it than now's is.
func lineFixed(old, now *spot) bool {
	if old.piece.twin == nil || !old.statement().unique || old.statement().text == now.statement().text {
		return false
	}
	words := stems(old.statement().text)
	likeness := func(line *statement) int { return inCommon(words, stems(line.text)) }
	own, gained := likeness(now.statement()), old.piece.twin.hunks()[old.statement().after]
	return slices.ContainsFunc(gained[:min(len(gained), maxPassed)], func(line *statement) bool { return likeness(line) > own })
}

type ruleAt struct {
	node ast.Node
	rule string
}

// holdsFinding reports whether the value of one of today's findings of a rule passes through an expression.
func (m *matcher) holdsFinding(node ast.Node, rule string) bool {
	if m.holders == nil {
		m.holders = map[ruleAt]bool{}
		for _, s := range m.today {
			if s.piece == nil {
				continue
			}
			for _, passed := range s.course().passed {
				m.holders[ruleAt{passed, s.Rule}] = true
			}
		}
	}
	return m.holders[ruleAt{node, rule}]
}
