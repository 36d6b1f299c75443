package change

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
)

// A spot is a finding in the code of its version.
type spot struct {
	*finding.Finding
	endpoint
	piece *piece // nil in a file that did not change
	index int    // of its statement
	old   bool
	mate  *spot

	followed *course // nil until it is needed
}

func (s *spot) statement() *statement { return s.piece.statementAt(s.index) }

// home is the piece of the old version that a spot's own is, or is the twin of. It is nil for a new piece.
func (s *spot) home() *piece {
	if s.old {
		return s.piece
	}
	return s.piece.twin
}

// A spotKey holds what two findings must share to be matched at one step.
type spotKey struct {
	rule, subject       string
	site                source.Site
	home                *piece
	before, code, after string
}

// A matcher holds the findings that have no mate yet.
type matcher struct {
	*Change
	moves              *moves
	oldSpots, nowSpots []*spot
	subject            func(*spot) string

	faults func() faults // of today's findings, with or without one
}

// Match returns, for each finding of the new version, the one of the old version that lay in the same code, or nil.
// No old finding is given twice.
func (c *Change) Match(old, now []finding.Finding) []*finding.Finding {
	spots := c.spots(c.now, now)
	m := &matcher{Change: c, oldSpots: c.spots(c.old, old), nowSpots: spots, moves: newMoves(c, spots)}
	m.faults = sync.OnceValue(func() faults { return faultsOf(spots) })
	for _, m.subject = range []func(*spot) string{exactSubject, c.subjectWithoutNames()} {
		m.matchUnchanged()
		m.matchEndpoints()
		m.matchInPlace()
		m.matchEdited()
		m.matchMoved()
	}
	m.subject = c.memberOfRenamedType
	m.matchUnchanged()
	m.matchInPlace()
	m.subject = exactSubject
	m.matchEditedAndMoved()
	m.matchHandedOver()
	m.matchRewritten()
	m.matchColumns()
	m.matchShifted()
	m.matchByUse()
	m.subject = libraryOf
	m.matchEdited()
	m.matchRewritten()
	m.matchRemounted()

	ancestors := make([]*finding.Finding, len(now))
	for i, s := range spots {
		if s.mate != nil {
			ancestors[i] = s.mate.Finding
		}
	}
	return ancestors
}

func (c *Change) spots(v *version, findings []finding.Finding) []*spot {
	var spots []*spot
	for i, f := range findings {
		s := &spot{Finding: &findings[i], old: v == c.old}
		if file := v.files[f.File]; file != nil {
			s.piece = cmp.Or(file.byName[f.Declaration], file.pieces[0])
			s.index = s.piece.indexAt(f.Line, f.Column)
		}
		s.endpoint, spots = endpointOf(s), append(spots, s)
	}
	return spots
}

// step matches the findings of one rule and subject that have the same key, unless that is zero, and are one violation.
func (m *matcher) step(key func(*spot) spotKey) { m.stepIf(m.same, key) }

func (m *matcher) stepIf(fits func(old, now *spot) bool, key func(*spot) spotKey) {
	m.join(fits, func(s *spot) spotKey {
		k := key(s)
		if k != (spotKey{}) {
			k.rule, k.subject = s.Rule, m.subject(s)
		}
		return k
	})
}

// join matches the findings that have the same key, unless that is zero, and that fit.
func (m *matcher) join(fits func(old, now *spot) bool, key func(*spot) spotKey) {
	m.oldSpots, m.nowSpots = pairIf(m.oldSpots, m.nowSpots, key, fits, mate)
}

func mate(old, now *spot) { old.mate, now.mate = now, old }

func always(_, _ *spot) bool { return true }

// matchColumns matches the findings of one column of a service's table, whichever migration or model defines it now.
// SQLite can change a column only by making its table anew.
func (m *matcher) matchColumns() {
	m.join(always, func(s *spot) spotKey {
		if s.TableColumn == "" {
			return spotKey{}
		}
		return spotKey{rule: s.Rule, before: s.Service, code: strings.ToLower(s.TableColumn)}
	})
}

// matchUnchanged matches the findings in the files that did not change.
func (m *matcher) matchUnchanged() {
	m.step(func(s *spot) spotKey {
		if m.changed[s.File] {
			return spotKey{}
		}
		return spotKey{site: s.Site}
	})
}

// matchInPlace matches the findings whose statement stayed in its piece. Equal statements are told apart by their neighbours.
func (m *matcher) matchInPlace() {
	for i, spelling := range []func(*statement) string{(*statement).exact, (*statement).shaped} {
		for _, reach := range []int{1, 0} {
			m.step(func(s *spot) spotKey {
				if s.piece == nil || s.home() == nil || i > 0 && s.statement().unique {
					return spotKey{}
				}
				at := func(offset int) string { return spelling(s.piece.statementAt(s.index + offset)) }
				return spotKey{home: s.home(), before: at(-reach), code: at(0), after: at(reach)}
			})
		}
	}
}

// matchMoved matches the findings whose statement was cut out of one piece and put into another. Two teams may
// each write id := uuid.New(), so a statement that says so little needs more: its neighbours, or a piece of moved code.
func (m *matcher) matchMoved() {
	moved := func(s *spot) bool { return s.piece != nil && (!s.old || m.moves.cut(s.piece)[s.statement().text]) }
	m.step(func(s *spot) spotKey {
		if !moved(s) {
			return spotKey{}
		}
		at := func(offset int) string { return s.piece.statementAt(s.index + offset).id() }
		return spotKey{before: at(-1), code: at(0), after: at(1)}
	})
	m.step(func(s *spot) spotKey {
		if !moved(s) || !s.old && !s.statement().telling && !m.moves.madeOfOldCode(s.piece) {
			return spotKey{}
		}
		return spotKey{code: s.statement().id()}
	})
	// Or the field that it fills, in a new function that is old code under other names of variables.
	isRenamed := func(old, now *spot) bool {
		return shared(old.course().having(field), now.course().having(field)) > 0 && now.piece.isPartOf(old.piece) && m.same(old, now)
	}
	m.stepIf(isRenamed, func(s *spot) spotKey {
		if !moved(s) || !s.old && s.piece.twin != nil {
			return spotKey{}
		}
		return spotKey{code: s.statement().shape}
	})
	// Or its use, in a function that was there before.
	m.stepIf(func(old, now *spot) bool { return old.course().joins(now.course()) && m.same(old, now) }, func(s *spot) spotKey {
		if !moved(s) || s.home() == nil || !s.piece.statementAt(s.index+1).unique {
			return spotKey{}
		}
		return spotKey{code: s.statement().id(), after: s.piece.statementAt(s.index + 1).id()}
	})
}

// matchByUse matches the findings whose statement left its piece together with its use, whatever took their place there.
// A fix would have kept the use, and a deletion would have dropped the strings that went with it, such as a query.
//
//	func Open() { id := uuid.New(); save(id) }    becomes    func Open() { queue <- job }    with    func Drain() { id := uuid.New(); save(id) }
func (m *matcher) matchByUse() {
	fits := func(old, now *spot) bool {
		uses := old.course().having(field, callee)
		isDropped := func(s *statement) bool { return s.telling && m.now.counts[s.id()] == 0 }
		return len(uses) > 0 && !slices.ContainsFunc(uses, old.piece.twin.fills) && slices.Equal(old.course().statements(), now.course().statements()) &&
			!slices.ContainsFunc(first(old.piece.hunks()[old.statement().after], maxPassed), isDropped) && m.same(old, now)
	}
	m.stepIf(fits, func(s *spot) spotKey {
		if s.piece == nil || !s.statement().unique || s.old && s.piece.twin == nil {
			return spotKey{}
		}
		return spotKey{code: s.statement().id()}
	})
}

// matchShifted matches a finding in code that did not change with one that its package lost. Some rules report only the
// first of several places, and so another once that is gone.
func (m *matcher) matchShifted() {
	fits := func(old, now *spot) bool { return now.piece == nil || now.home() != old.piece || m.same(old, now) }
	m.stepIf(fits, func(s *spot) spotKey {
		switch {
		case s.old || s.piece == nil:
			return spotKey{code: path.Dir(s.File)}
		case s.home() != nil && !s.statement().unique && s.statement().text != "":
			return spotKey{code: s.home().dir()}
		}
		return spotKey{}
	})
}
