package change

import (
	"go/ast"
	"go/token"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A call may become a function value that one function stores and another calls:
//
//	order.ID = uuid.NewString()    becomes    order.ID = s.newID()    with    Service{newID: uuid.NewString}

// isCallable reports whether a finding's expression names a function without calling it, or lies in a literal function.
func isCallable(leaf *syntax.Cursor) bool {
	return enclosingLiteral(leaf) != nil || syntax.Is[*ast.SelectorExpr](leaf.Parent().Node()) && !leaf.Parent().IsCalled()
}

// followCalls follows a function out of a field, at those of its calls that only one version has.
func (c *course) followCalls(v *version, name string, hops int) {
	for _, p := range v.callersOfField(name) {
		for _, use := range first(p.outline().mentions[name], maxHolders) {
			if use.Parent().IsCalled() && p.statementAt(p.indexOf(use.Node())).unique {
				c.entered = append(c.entered, p)
				c.follow(p, use.Parent(), hops+1)
			}
		}
	}
}

// callersOfField returns the first few pieces that have x.name(…) in a statement which their twin lacks.
func (v *version) callersOfField(name string) []*piece {
	if v.memberCalls == nil {
		v.memberCalls = map[string][]*piece{}
		for _, p := range v.pieces {
			for _, s := range p.uniqueStatements() {
				for i := 1; i+1 < len(s.words); i++ {
					list := v.memberCalls[s.words[i].text]
					isCall := s.words[i-1].kind == token.PERIOD && s.words[i+1].kind == token.LPAREN
					if isCall && len(list) < maxHolders && (list == nil || list[len(list)-1] != p) {
						v.memberCalls[s.words[i].text] = append(list, p)
					}
				}
			}
		}
	}
	return v.memberCalls[name]
}
