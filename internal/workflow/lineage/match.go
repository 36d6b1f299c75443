package lineage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
)

// A spot is a finding in the code of its version.
type spot struct {
	*finding.Finding
	piece *piece // nil in a file that did not change
	index int    // of its statement
	old   bool
	mate  *spot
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
	oldSpots, nowSpots []*spot
	subject            func(*spot) string
}

// Match returns, for each finding of the new version, the one of the old version that lay in the same code, or nil.
// No old finding is given twice.
func (c *Change) Match(old, now []finding.Finding) []*finding.Finding {
	spots := c.spots(c.now, now)
	m := &matcher{Change: c, oldSpots: c.spots(c.old, old), nowSpots: spots}
	moves := newMoves(c, spots)
	for _, m.subject = range []func(*spot) string{exactSubject, c.subjectWithoutNames()} {
		m.matchInPlace()
		m.matchMoved(moves)
	}
	m.subject = exactSubject
	m.matchEdited(moves)
	m.matchRewritten()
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
		spots = append(spots, s)
	}
	return spots
}

// step matches the findings of one rule and subject that have the same key, unless that is zero.
func (m *matcher) step(key func(*spot) spotKey) {
	m.oldSpots, m.nowSpots = pairBy(m.oldSpots, m.nowSpots, func(s *spot) spotKey {
		k := key(s)
		if k != (spotKey{}) {
			k.rule, k.subject = s.Rule, m.subject(s)
		}
		return k
	}, func(old, now *spot) { old.mate, now.mate = now, old })
}

// matchInPlace matches the findings whose statement stayed in its piece. Equal statements are told apart by their neighbours.
func (m *matcher) matchInPlace() {
	m.step(func(s *spot) spotKey {
		if m.changed[s.File] {
			return spotKey{}
		}
		return spotKey{site: s.Site}
	})
	for i, spelling := range []func(*statement) string{(*statement).exact, (*statement).shaped} {
		for _, reach := range [][2]int{{-1, 1}, {-1, 0}, {0, 1}, {0, 0}} {
			m.step(func(s *spot) spotKey {
				if s.piece == nil || s.home() == nil || i > 0 && s.statement().unique {
					return spotKey{}
				}
				at := func(offset int) string { return spelling(s.piece.statementAt(s.index + offset)) }
				return spotKey{home: s.home(), before: at(reach[0]), code: at(0), after: at(reach[1])}
			})
		}
	}
}

// matchMoved matches the findings whose statement was cut out of one piece and put into another. Two teams may
// each write id := uuid.New(), so a statement that says so little needs more: its neighbours, or a piece of moved code.
func (m *matcher) matchMoved(moves *moves) {
	moved := func(s *spot) bool { return s.piece != nil && (!s.old || moves.cut(s.piece)[s.statement().text]) }
	m.step(func(s *spot) spotKey {
		if !moved(s) {
			return spotKey{}
		}
		at := func(offset int) string { return s.piece.statementAt(s.index + offset).id() }
		return spotKey{before: at(-1), code: at(0), after: at(1)}
	})
	for _, place := range []func(*piece) string{(*piece).dir, func(*piece) string { return "" }} {
		m.step(func(s *spot) spotKey {
			if !moved(s) || !s.old && !s.statement().telling && !moves.madeOfOldCode(s.piece) {
				return spotKey{}
			}
			return spotKey{before: place(s.piece), code: s.statement().id()}
		})
	}
}

// matchEdited matches the findings whose statement was edited and still begins as it did, in its piece or
// among other code that moved. A finding in a helper that only one version has stands for the statement that calls it.
func (m *matcher) matchEdited(moves *moves) {
	for _, lifts := range []int{0, maxLifts} {
		m.step(func(s *spot) spotKey {
			if s = s.lifted(lifts); s.piece == nil || s.home() == nil || !s.statement().unique {
				return spotKey{}
			}
			return spotKey{home: s.home(), code: s.statement().head()}
		})
	}
	m.step(func(s *spot) spotKey {
		s = s.lifted(maxLifts)
		if s.piece == nil || s.old && !moves.cut(s.piece)[s.statement().text] || !s.old && !moves.madeOfOldCode(s.piece) {
			return spotKey{}
		}
		return spotKey{code: s.statement().head()}
	})
}

const maxLifts = 4

// lifted returns the call by which a spot's value is had, if its own statement is the return of a helper without a twin.
func (s *spot) lifted(times int) *spot {
	if times == 0 || s.piece == nil || s.piece.twin != nil || s.piece.caller == nil || s.statement().head() != "return" {
		return s
	}
	return (&spot{Finding: s.Finding, piece: s.piece.caller, index: s.piece.call, old: s.old}).lifted(times - 1)
}

func exactSubject(s *spot) string { return s.Subject }

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// subjectWithoutNames returns a function that gives a subject without the names that a rename or a move changes:
// the import path or name of a changed package, and a name that came or went.
func (c *Change) subjectWithoutNames() func(*spot) string {
	isPackage, known := map[string]bool{}, map[string]string{}
	for _, name := range c.packages {
		isPackage[name] = true
	}
	blank := func(name string) string {
		if c.renamed[name] || isPackage[name] {
			return "_"
		}
		return name
	}
	return func(s *spot) string {
		if _, ok := known[s.Subject]; !ok {
			rest, last := s.Subject, strings.LastIndexByte(s.Subject, '/')+1
			if dot := strings.IndexByte(rest[last:], '.'); dot >= 0 && c.packages[rest[:last+dot]] != "" {
				rest = rest[last+dot:]
			}
			known[s.Subject] = identifier.ReplaceAllStringFunc(rest, blank)
		}
		return known[s.Subject]
	}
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
			key := spotKey{rule: s.Rule, subject: s.Subject, home: s.piece}
			waiting[key] = append(waiting[key], s)
		}
	}
	origins, visited := m.origins(waiting), map[spotKey]bool{}
	var place func(now *spot) bool
	place = func(now *spot) bool {
		for _, from := range origins(now) {
			key := spotKey{rule: now.Rule, subject: now.Subject, home: from}
			if visited[key] {
				continue
			}
			visited[key] = true
			i := slices.IndexFunc(waiting[key], func(old *spot) bool { return old.mate == nil })
			if i < 0 {
				i = slices.IndexFunc(waiting[key], func(old *spot) bool { return place(old.mate) })
			}
			if i >= 0 {
				now.mate, waiting[key][i].mate = waiting[key][i], now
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
}

// origins returns a function that lists the old pieces from which a finding's code may come: its own, those that
// its own used to call, those that call it now, and for the same statement those that it calls or is called by.
func (m *matcher) origins(waiting map[spotKey][]*spot) func(*spot) []*piece {
	extractedFrom, seen := map[*piece][]*piece{}, map[*piece]bool{}
	byStatement := map[string][]*piece{}
	for _, s := range m.oldSpots {
		if waiting[spotKey{rule: s.Rule, subject: s.Subject, home: s.piece}] == nil {
			continue
		}
		if id := s.statement().id(); len(byStatement[id]) < maxHolders {
			byStatement[id] = append(byStatement[id], s.piece)
		}
		if !seen[s.piece] && s.piece.twin != nil {
			seen[s.piece] = true
			for _, helper := range s.piece.twin.ownHelpers() {
				extractedFrom[helper] = append(extractedFrom[helper], s.piece)
			}
		}
	}
	inlined := map[*piece][]*piece{}
	return func(s *spot) []*piece {
		var list []*piece
		if old := s.piece.twin; old != nil {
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
		return append(list, extractedFrom[s.piece]...)
	}
}
