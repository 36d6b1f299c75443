package publicid

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/model/query"
)

// An existing tells whether an assignment to a field changes a record that is already stored.
type existing struct{ *idflow.Package }

// overwrites reports whether setting a field changes a stored record: the struct is named as an update, as in
// UpdatePostParams{Slug: s}, or is an existing record and no request to make one.
func (m existing) overwrites(a flow.Assignment) bool {
	var holder names.Name
	if obj := syntax.NamedType(a.Holder); obj != nil {
		holder = m.Words(obj.Name())
	}
	if holder.Has("update") {
		return !m.isUnset(a)
	}
	return a.Base != nil && !holder.IsRequest() && m.isExisting(a)
}

// isExisting reports whether an assignment overwrites a field of a record that was received or fetched: not
// one that is made here, that the function goes on to insert, or whose field is first seen to be empty.
func (m existing) isExisting(a flow.Assignment) bool {
	root := a.Base
	for selector, ok := root.(*ast.SelectorExpr); ok; selector, ok = root.(*ast.SelectorExpr) {
		root = selector.X
	}
	fn := a.Function.TopLevel()
	if fn == nil || fn.Obj != nil && m.Words(fn.Obj.Name()).Says(names.Creates) || m.isMadeHere(root, fn, a.Expr.Pos()) || m.isUnset(a) {
		return false
	}
	return !slices.ContainsFunc(m.CallsIn(fn, a.Expr.Pos()), func(c *model.Call) bool {
		if c.Callee == nil {
			return false
		}
		if statement, _ := m.Queries.StatementOf(c); statement != nil {
			return slices.ContainsFunc(statement, func(s value.Shape) bool { return query.Verb(s) == "insert" })
		}
		return c.Callee.Words.Says(names.Creates) && slices.ContainsFunc(append(slices.Clip(c.Args), c.Recv), func(e ast.Expr) bool {
			return e != nil && m.Mentions(e, m.VariableOf(root))
		})
	})
}

// isMadeHere reports whether a variable holds a struct that a literal or a constructor made, and that no query has filled:
// p := &Post{}, p := NewPost() or var p Post.
func (m existing) isMadeHere(e ast.Expr, fn *flow.Function, pos token.Pos) bool {
	v := m.VariableOf(e)
	reaching := m.Reaching(v, pos)
	if len(reaching) == 0 {
		return false
	}
	for _, assigned := range reaching {
		switch made := syntax.Pointee(assigned.Expr).(type) {
		case *ast.CompositeLit:
		case *ast.CallExpr:
			if c := m.CallAt(made); c != nil && (c.Callee == nil || !c.Callee.Words.Says(names.Builds)) {
				return false
			}
		default:
			if _, declared := assigned.Cur.Node().(*ast.ValueSpec); !declared || made != nil {
				return false
			}
		}
	}
	return !m.isFetchedInto(v, fn, pos)
}

// isFetchedInto reports whether a function gave a variable to a call that reads from a store, before pos: db.First(&p).
func (m existing) isFetchedInto(v *types.Var, fn *flow.Function, pos token.Pos) bool {
	return slices.ContainsFunc(m.CallsIn(fn, token.NoPos), func(c *model.Call) bool {
		fetches := c.Callee != nil && c.Callee.Words.Says(names.Fetches)
		return fetches && c.Expr.End() < pos && slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.Mentions(e, v) })
	})
}

// isUnset reports whether an assignment to a field is guarded by a test of that field, around it or by an earlier return:
//
//	if p.Slug == "" { p.Slug = slug.Make(p.Title) }
func (m existing) isUnset(a flow.Assignment) bool {
	testsEmptiness := func(condition ast.Expr, op token.Token) bool {
		for node := range ast.Preorder(condition) {
			test, ok := node.(*ast.BinaryExpr)
			if !ok || test.Op != op && (op != token.NEQ || test.Op != token.GTR) {
				continue
			}
			if tv := m.Info.Types[test.Y]; (tv.Value != nil || tv.IsNil()) && m.Mentions(test.X, a.Field) {
				return true
			}
		}
		return false
	}
	for cur := range a.Cur.Enclosing() {
		if guard, ok := cur.Parent().Node().(*ast.IfStmt); ok {
			if testsEmptiness(guard.Cond, token.EQL) && cur.Node() == guard.Body ||
				testsEmptiness(guard.Cond, token.NEQ) && cur.Node() == guard.Else {
				return true
			}
		}
		if leavesEarlier(cur, func(e ast.Expr) bool { return testsEmptiness(e, token.NEQ) }) {
			return true
		}
		if _, top := cur.Node().(*ast.FuncDecl); top {
			break
		}
	}
	return false
}

// leavesEarlier reports whether an earlier if statement of the block returns or continues on a condition.
func leavesEarlier(stmt *syntax.Cursor, when func(ast.Expr) bool) bool {
	earlier, _ := stmt.Siblings()
	for _, before := range earlier {
		if guard, ok := before.(*ast.IfStmt); ok && len(guard.Body.List) > 0 && when(guard.Cond) {
			switch guard.Body.List[len(guard.Body.List)-1].(type) {
			case *ast.ReturnStmt, *ast.BranchStmt:
				return true
			}
		}
	}
	return false
}
