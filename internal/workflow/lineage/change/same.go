package change

import (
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
	case old.piece == nil || now.piece == nil:
		return true
	case old.piece.twin == now.piece && old.piece.isRetired(), setsOtherRecord(old, now):
		return false
	case old.piece.twin == now.piece && old.piece.text == now.piece.text:
		return true
	case old.piece.twin == nil && now.piece.twin == nil && m.lookAlike(old.piece, now.piece):
		return false
	case namesDeclaration().MatchString(old.Rule):
		return true
	case old.path != "":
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

// isRetired reports whether a function was deleted, although its text is found under another name or in another package:
// each of its calls was rewritten where it stood, and the callers now do without it; or it was deleted with its caller,
// and no call of today puts the result to that use. Those of a renamed one follow it.
//
//	order.ID = newID()    becomes    order.ID = ids.New()    while another package gains    func newID() and a call of it
func (p *piece) isRetired() bool {
	mentions := func(q *piece) []*syntax.Cursor { return q.outline().mentions[p.twin.bareName()] }
	isCaller := func(q *piece) bool { return mentions(q) != nil }
	follows := func(caller *piece) bool {
		if caller.twin == nil {
			return slices.ContainsFunc(p.twin.callers, func(heir *piece) bool { return p.courseIn(caller).joins(p.twin.courseIn(heir)) })
		}
		if slices.ContainsFunc(caller.twin.withHelpers(), isCaller) {
			return true
		}
		return slices.ContainsFunc(caller.statements, func(s *statement) bool {
			isRewriting := func(gained *statement) bool { return gained.head() == s.head() }
			return slices.Contains(s.calls, p) && (!s.unique || !slices.ContainsFunc(caller.twin.hunks()[s.after], isRewriting))
		})
	}
	// The old callers may now be handed the function as a value.
	passes := func(caller *piece) bool {
		return !slices.ContainsFunc(mentions(caller), func(use *syntax.Cursor) bool { return use.IsCalled() || use.Parent().IsCalled() })
	}
	isElsewhere, isMethod := p.name != p.twin.name || p.dir() != p.twin.dir(), p.name != p.bareName()
	return isElsewhere && !isMethod && len(p.callers) > 0 && len(p.twin.callers) > 0 &&
		!slices.ContainsFunc(p.callers, follows) && !slices.ContainsFunc(p.twin.callers, passes)
}

// courseIn returns where a caller puts a function's results.
func (p *piece) courseIn(caller *piece) *course {
	c := &course{}
	c.followAll(caller, caller.outline().mentions[p.bareName()], 0)
	return c
}

// lineFixed is fixedBeside for text that is not Go: a line that took the old one's place is more like it than now's is.
func lineFixed(old, now *spot) bool {
	if old.piece.twin == nil || !old.statement().unique || old.statement().text == now.statement().text {
		return false
	}
	words := stems(old.statement().text)
	likeness := func(line *statement) int { return inCommon(words, stems(line.text)) }
	own, gained := likeness(now.statement()), old.piece.twin.hunks()[old.statement().after]
	return slices.ContainsFunc(first(gained, maxPassed), func(line *statement) bool { return likeness(line) > own })
}
