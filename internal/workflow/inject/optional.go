package inject

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// unlessOptional refuses a generator that the code around a site allows to be nil, or has yet to set:
//
//	if s.ids == nil { return uuid.NewString() }
//	if s.ids != nil { return s.ids.New() }; return uuid.NewString()
//	s.ids = seeded(uuid.NewString())
func (g *graph) unlessOptional(at index.Place, v *types.Var, c choice) choice {
	isIt := func(e ast.Expr) bool { return at.VariableOf(e) != nil && at.VariableOf(e).Pos() == v.Pos() }
	var doubt ast.Node
	syntax.Walk(at.Declaration().Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			// A test for nil that is over before the site is a guard.
			if index.ComparesWithNil(at.File, node, isIt) && (node.Op == token.NEQ || statementAround(here()).End() > at.Node().Pos()) {
				doubt = node
			}
		case *ast.AssignStmt:
			if slices.ContainsFunc(node.Lhs, isIt) && syntax.Contains(node, at.Node().Pos()) {
				doubt = node
			}
		}
		return doubt == nil
	})
	if doubt != nil {
		return g.refusal(g.Because(doubt, "%s may be nil here", v.Name()))
	}
	return c
}

// statementAround returns the innermost statement that holds a node, or else its file.
func statementAround(cur *syntax.Cursor) ast.Node {
	for !syntax.Is[ast.Stmt](cur.Node()) && cur.Parent() != nil {
		cur = cur.Parent()
	}
	return cur.Node()
}
