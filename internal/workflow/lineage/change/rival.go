package change

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A rival is new code without a finding that fills a place which an old finding's value filled, or that today's fills. It may be the fix.

// fixedBeside reports whether a rival has a better claim than now to be what became of old.
//
//	orderID := uuid.New()    becomes    orderID := gen.New()
//	                                    cartID := uuid.New()
func (m *matcher) fixedBeside(old, now *spot) bool {
	if now.piece.calls[old.piece.twin] { // a caller may now pass the value in
		return false
	}
	was, is := old.course(), now.course()
	own := claim(old, is, now.piece, now.index)
	contested := slices.Concat(was.places[:was.direct], is.places[:is.direct])
	direct := len(contested)
	if !was.first().meets(is.first()) { // the variable is gone, and a call may stand where it was used
		contested = append(contested, was.having(field, callee)...)
	}
	for _, home := range append(old.piece.heirs(), now.piece) {
		for i, to := range contested {
			for _, rival := range first(home.outline().fillers[to.name], maxHolders) {
				if m.faults().passed[ruleAt{rival.Node(), old.Rule}] || !slices.ContainsFunc(home.placesFilledBy(rival), to.meets) ||
					i >= direct && (to.remote || !syntax.Is[*ast.CallExpr](rival.Node())) {
					continue
				}
				order := slices.Compare(claim(old, courseOf(home, rival), home, home.indexOf(rival.Node())), own)
				if order > 0 || order == 0 && home == now.piece && home == old.piece.twin && m.tookPlace(rival, old) {
					return true
				}
			}
		}
	}
	return false
}

// claim measures how much a value in a statement of today is like an old finding's: first by the places that
// it reaches, then by what it reaches them with, and last by its own line: the strings in it, and a literal's other fields.
//
//	grant(user, uuid.New())    became    grant(user, gen.New())    and not    grant(admin, uuid.New())
func claim(old *spot, c *course, p *piece, index int) []int {
	beside := 0
	if old.course().first().role == field {
		beside = neighbours(old, p, index)
	}
	for _, w := range first(old.statement().words, maxPassed) {
		if w.kind == token.STRING && slices.Contains(p.statementAt(index).words, w) {
			beside++
		}
	}
	return []int{shared(old.course().places, c.places), inCommon(old.course().company(), c.company()), beside}
}

// tookPlace reports whether a rival in the old finding's own function stands where that did, and no finding does.
//
//	if paid { save(uuid.New()) }    becomes    if paid { save(gen.New()) } else { save(uuid.New()) }
func (m *matcher) tookPlace(rival *syntax.Cursor, old *spot) bool {
	rivals := settingsOf(old.piece.twin, rival)
	return slices.ContainsFunc(settingsOf(old.piece, old.leaf()), func(was setting) bool {
		return slices.Contains(rivals, was) && !m.faults().settings[ruleIn{old.piece.twin, was, old.Rule}]
	})
}

// A setting is where in its function an expression stands, by one of two measures.
type setting struct {
	landmark  string // the last statement before it that each version has just once; empty at the start
	condition string // the head of the innermost block or case around it
}

func settingsOf(p *piece, at *syntax.Cursor) []setting {
	if at == nil {
		return nil
	}
	list, index := []setting{{}}, p.indexOf(at.Node())
	for i := max(index-maxPassed, 1); i < index; i++ {
		if s := p.statements[i]; !s.unique && p.version.hasOnce(s) {
			list[0].landmark = s.id()
		}
	}
	if block := at.Innermost((*ast.BlockStmt)(nil), (*ast.CaseClause)(nil)); block != nil && !syntax.Is[*ast.FuncDecl](block.Parent().Node()) {
		list = append(list, setting{condition: p.statementAt(p.indexOf(block.Node())).shape})
	}
	return list
}

// faults says where today's findings lie.
type faults struct {
	passed   map[ruleAt]bool // the expressions through which their values pass
	settings map[ruleIn]bool
}

type ruleAt struct {
	node ast.Node
	rule string
}

type ruleIn struct {
	piece *piece
	setting
	rule string
}

func faultsOf(today []*spot) faults {
	all := faults{map[ruleAt]bool{}, map[ruleIn]bool{}}
	for _, s := range today {
		if s.piece == nil {
			continue
		}
		for _, node := range s.course().passed {
			all.passed[ruleAt{node, s.Rule}] = true
		}
		// One that was extracted stands where its helper is called.
		at, leaf := s.lifted(maxLifts), s.leaf()
		if at != s {
			leaf = at.piece.leafAt(at.statement().line, at.statement().column)
		}
		for _, in := range settingsOf(at.piece, leaf) {
			all.settings[ruleIn{at.piece, in, s.Rule}] = true
		}
	}
	return all
}
