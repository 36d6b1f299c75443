package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"github.com/idlint/idlint/internal/base/syntax"
)

// maxReaching bounds the assignments that one use looks at, so that a variable assigned in thousands of branches stays cheap.
const maxReaching = 256

// reaching returns the assignments whose value a use at pos may see. It goes by the nesting of blocks and ignores goto.
func (t *Tracer) reaching(l *local, pos token.Pos) []*def {
	next := sort.Search(len(l.defs), func(i int) bool { return l.defs[i].at > pos })
	var found []*def
	certain := token.NoPos // the variable is assigned from here on, whichever way control goes
	for i := next - 1; i >= 0 && l.defs[i].at > certain; i-- {
		d := l.defs[i]
		if next-i > maxReaching {
			if !d.extends {
				t.CutOff++
			}
			break
		}
		if syntax.Contains(d.block, pos) {
			found, certain = append(found, d), d.at
			break
		}
		if statement, flows := flowsOut(d.cur, pos, l.defs[0].at); flows {
			found = append(found, d)
			last := i == 0 || l.defs[i-1].at <= statement.Pos()
			if last && statement.End() <= pos && alwaysAssigns(statement, l.defs[i:next]) {
				certain = statement.Pos()
			}
		}
	}
	slices.Reverse(found)
	for _, d := range l.defs[next:min(len(l.defs), next+maxReaching)] {
		if loopsBack(d.cur, pos, certain) {
			found = append(found, d)
		}
	}
	return found
}

func flowsOut(cur *syntax.Cursor, pos, declared token.Pos) (ast.Node, bool) {
	leaves := false
	for ; cur.Parent().Node() != nil && !syntax.Contains(cur.Parent().Node(), pos); cur = cur.Parent() {
		if _, ok := cur.Parent().Node().(*ast.FuncLit); ok {
			leaves = false
		}
		switch last := syntax.LastOf(syntax.StatementsOf(cur.Parent().Node())).(type) {
		case *ast.ReturnStmt:
			leaves = true
		case *ast.BranchStmt:
			// The next round of a loop declares its variables anew.
			leaves = leaves || last.Tok == token.CONTINUE && syntax.Contains(syntax.InnermostLoop(cur), declared)
		}
	}
	clause, inOtherClause := cur.Node().(*ast.CaseClause)
	if inOtherClause {
		jump, ok := syntax.LastOf(clause.Body).(*ast.BranchStmt)
		inOtherClause = !ok || jump.Tok != token.FALLTHROUGH
	}
	branch, _ := cur.Parent().Node().(*ast.IfStmt)
	return cur.Node(), !leaves && !inOtherClause && (branch == nil || branch.Body != cur.Node())
}

// alwaysAssigns reports whether every way through a statement returns or passes one of the assignments.
func alwaysAssigns(node ast.Node, defs []*def) bool {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Else != nil && alwaysAssigns(node.Body, defs) && alwaysAssigns(node.Else, defs)
	case *ast.SwitchStmt:
		isDefault := func(clause ast.Stmt) bool { return clause.(*ast.CaseClause).List == nil }
		escapes := func(clause ast.Stmt) bool { return !alwaysAssigns(clause, defs) }
		return slices.ContainsFunc(node.Body.List, isDefault) && !slices.ContainsFunc(node.Body.List, escapes)
	case *ast.ReturnStmt:
		return true
	case *ast.AssignStmt:
		return slices.ContainsFunc(defs, func(d *def) bool { return d.cur.Node() == node })
	}
	return slices.ContainsFunc(syntax.StatementsOf(node), func(inner ast.Stmt) bool { return alwaysAssigns(inner, defs) })
}

// loopsBack reports whether the statement at cur shares a loop with an earlier pos, and that loop starts after since.
func loopsBack(cur *syntax.Cursor, pos, since token.Pos) bool {
	for loop := range cur.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if syntax.Contains(loop.Node(), pos) {
			return loop.Node().Pos() >= since
		}
	}
	return false
}
