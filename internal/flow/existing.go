package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/names"
)

// overwrites reports whether setting a field changes a stored record: the struct
// is named as an update, or is an existing record and no request to make one.
func (t *tracer) overwrites(a assignment) bool {
	var holder names.Name
	if obj := NamedType(a.holder); obj != nil {
		holder = t.name(obj.Name())
	}
	if holder.Has("update") {
		return !t.isUnset(a)
	}
	return a.base != nil && !holder.IsRequest() && t.isExisting(a)
}

// isExisting reports whether an assignment overwrites a field of a record that was received or fetched: not
// one that is made here, that the function goes on to insert, or whose field is first seen to be empty.
func (t *tracer) isExisting(a assignment) bool {
	root := a.base
	for selector, ok := root.(*ast.SelectorExpr); ok; selector, ok = root.(*ast.SelectorExpr) {
		root = selector.X
	}
	fn := a.fn.declared()
	if fn == nil || fn.obj != nil && t.name(fn.obj.Name()).Says(names.Creates) || t.isMadeHere(root, fn, a.expr.Pos()) || t.isUnset(a) {
		return false
	}
	return !slices.ContainsFunc(callsAfter(a.expr.Pos(), fn), func(c *call) bool {
		if c.callee == nil {
			return false
		}
		if statement, _ := t.statementOf(c); statement != nil {
			return slices.ContainsFunc(statement, func(s Shape) bool { return StatementVerb(s) == "insert" })
		}
		return c.callee.words.Says(names.Creates) && slices.ContainsFunc(append(slices.Clip(c.args), c.recv), func(e ast.Expr) bool {
			return e != nil && t.mentions(e, t.variableOf(root))
		})
	})
}

func callsAfter(pos token.Pos, fn *function) []*call {
	return slices.DeleteFunc(slices.Clone(fn.made), func(c *call) bool { return c.expr.Pos() < pos })
}

func (t *tracer) mentions(node ast.Node, v *types.Var) bool {
	for part := range ast.Preorder(node) {
		if id, ok := part.(*ast.Ident); ok && v != nil && t.info.ObjectOf(id) == v {
			return true
		}
	}
	return false
}

// isMadeHere reports whether a variable holds a struct that a literal or a constructor made, or that no query has filled.
func (t *tracer) isMadeHere(e ast.Expr, fn *function, pos token.Pos) bool {
	v := t.variableOf(e)
	if t.locals[v] == nil {
		return false
	}
	for _, d := range t.reaching(t.locals[v], pos) {
		switch made := pointee(d.expr).(type) {
		case *ast.CompositeLit:
		case *ast.CallExpr:
			if c := t.calls[made]; c != nil && (c.callee == nil || !c.callee.words.Says(names.Builds)) {
				return false
			}
		default:
			if _, declared := d.cur.Node().(*ast.ValueSpec); !declared || made != nil {
				return false
			}
		}
	}
	return !t.isFetchedInto(v, fn, pos)
}

// isFetchedInto reports whether a function gave a variable to a call that reads from a store, before pos.
func (t *tracer) isFetchedInto(v *types.Var, fn *function, pos token.Pos) bool {
	return slices.ContainsFunc(fn.made, func(c *call) bool {
		fetches := c.callee != nil && c.callee.words.Says(names.Fetches)
		return fetches && c.expr.End() < pos && slices.ContainsFunc(c.args, func(e ast.Expr) bool { return t.mentions(e, v) })
	})
}

// isUnset reports whether an assignment to a field is guarded by a test of that field: around it, or by an earlier return.
func (t *tracer) isUnset(a assignment) bool {
	testsEmptiness := func(condition ast.Expr, op token.Token) bool {
		for node := range ast.Preorder(condition) {
			test, ok := node.(*ast.BinaryExpr)
			if !ok || test.Op != op && (op != token.NEQ || test.Op != token.GTR) {
				continue
			}
			if tv := t.info.Types[test.Y]; (tv.Value != nil || tv.IsNil()) && t.mentions(test.X, a.field) {
				return true
			}
		}
		return false
	}
	for cur := range a.cur.enclosing() {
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
func leavesEarlier(stmt *Cursor, when func(ast.Expr) bool) bool {
	earlier, _ := stmt.siblings()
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

// slugUpdateSink is for query builders: Update("slug", v), or SetSlug(v) on a builder of updates.
func (t *tracer) slugUpdateSink(c *call) {
	if len(c.args) == 0 || c.callee.Func == nil || !c.callee.words.Has("update", "set") {
		return
	}
	column := c.callee.Func.Name()
	if len(c.args) == 2 {
		column, _ = t.constantString(c.args[0])
	}
	updates := t.name(c.callee.owner()).Has("update") || len(c.args) == 2 && c.callee.words.Has("update")
	if value := c.args[len(c.args)-1]; updates && t.name(column).IsSlug() {
		t.emit(Sink{Detail: Detail{Kind: SlugSink, Name: c.callee.Name(), Flags: Existing}, Value: t.eval(value), Node: value}, nil)
	}
}
