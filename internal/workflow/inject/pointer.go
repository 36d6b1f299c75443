package inject

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// mayBeNilAt reports whether reading a field of a variable at a place could panic in a run that does not panic today.
// A method that never looks at its receiver works on a nil pointer.
func (x *index) mayBeNilAt(at place, v *types.Var) bool {
	if !is[*types.Pointer](v.Type().Underlying()) {
		return false
	}
	decl := at.declaration()
	if comparesWithNil(at.file, decl.Node(), func(e ast.Expr) bool { return at.variableOf(e) == v }) || isReassigned(decl, v) {
		return true
	}
	// A local variable may be the nil that comes with an error.
	if !x.structureOf(v.Type()).mayBeNil && v.Kind() != types.LocalVar {
		return false
	}
	for cur := range at.Enclosing() {
		before, after := cur.Siblings()
		if stmt, ok := cur.Node().(ast.Stmt); ok && syntax.StatementsOf(cur.Parent().Node()) != nil {
			if x.dereferences(at.file, v, slices.Concat(before, []ast.Stmt{stmt}), nil) {
				return false
			}
			if !leavesBefore(at, stmt) && x.dereferences(at.file, v, after, nil) {
				return false
			}
		}
	}
	return true
}

// unlessOptional refuses a generator that the code around a site allows to be nil, or has yet to set:
//
//	if s.ids == nil { return uuid.NewString() }
//	if s.ids != nil { return s.ids.New() }; return uuid.NewString()
//	gen, ok := ctx.Value(key).(ids.Generator); if !ok { return uuid.NewString() }
func (g *graph) unlessOptional(at place, v *types.Var, c choice) choice {
	isIt := func(e ast.Expr) bool { return at.variableOf(e) != nil && at.variableOf(e).Pos() == v.Pos() }
	var doubt ast.Node
	syntax.Walk(at.declaration().Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			// A test for nil that is over before the site is a guard.
			if stmt := statementAround(here()); comparesWithNil(at.file, node, isIt) && (node.Op == token.NEQ || stmt.End() > at.Node().Pos()) {
				doubt = node
			}
		case *ast.AssignStmt:
			_, after := here().Siblings()
			checked := len(after) > 0 && is[*ast.IfStmt](after[0]) && after[0].End() <= at.Node().Pos()
			if slices.ContainsFunc(node.Lhs, isIt) && (syntax.Contains(node, at.Node().Pos()) || len(node.Lhs) > len(node.Rhs) && !checked) {
				doubt = node
			}
		}
		return doubt == nil
	})
	if doubt != nil {
		return choice{need: refusal(g.because(doubt, "%s may be nil here", v.Name()))}
	}
	return c
}

// statementAround returns the innermost statement that holds a node, or else its file.
func statementAround(cur *syntax.Cursor) ast.Node {
	for !is[ast.Stmt](cur.Node()) && cur.Parent() != nil {
		cur = cur.Parent()
	}
	return cur.Node()
}

func comparesWithNil(f *file, root ast.Node, matches func(ast.Expr) bool) bool {
	for node := range ast.Preorder(root) {
		if test, ok := node.(*ast.BinaryExpr); ok && (test.Op == token.EQL || test.Op == token.NEQ) &&
			(f.Types[test.Y].IsNil() && matches(test.X) || f.Types[test.X].IsNil() && matches(test.Y)) {
			return true
		}
	}
	return false
}

// isReassigned reports whether a variable may have other values than its first, so that one use of it says nothing of another.
func isReassigned(decl place, v *types.Var) bool {
	isUse := func(e ast.Expr) bool { id, ok := ast.Unparen(e).(*ast.Ident); return ok && decl.Uses[id] == v }
	for node := range ast.Preorder(decl.Node()) {
		stmt, assigns := node.(*ast.AssignStmt)
		address, isUnary := node.(*ast.UnaryExpr)
		loop, ranges := node.(*ast.RangeStmt)
		if assigns && slices.ContainsFunc(stmt.Lhs, isUse) || isUnary && isUse(address.X) || ranges && (isUse(loop.Key) || isUse(loop.Value)) {
			return true
		}
	}
	return false
}

// leavesBefore reports whether a place lies in a branch of a statement that does not go on to the statements after it.
func leavesBefore(at place, stmt ast.Stmt) bool {
	for cur := range at.Enclosing() {
		last := syntax.LastOf(syntax.StatementsOf(cur.Node()))
		if is[*ast.ReturnStmt](last) || is[*ast.BranchStmt](last) || is[*ast.ReturnStmt](cur.Node()) {
			return true
		}
		if cur.Node() == stmt {
			break
		}
	}
	return false
}

// dereferences reports whether some statements, outside their branches, read a field of a variable or call a method that does.
func (x *index) dereferences(f *file, v *types.Var, list []ast.Stmt, calling []*function) (found bool) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt, *ast.FuncLit:
			return false
		case *ast.IfStmt:
			if node.Init != nil {
				ast.Inspect(node.Init, visit)
			}
			ast.Inspect(node.Cond, visit)
			return false
		case *ast.BinaryExpr:
			if node.Op == token.LAND || node.Op == token.LOR {
				ast.Inspect(node.X, visit)
				return false
			}
		case *ast.SelectorExpr:
			if selection := f.Selections[node]; selection != nil && f.variableOf(node.X) == v {
				found = found || x.selectionDereferences(selection, calling)
			}
		}
		return !found
	}
	for _, stmt := range list {
		ast.Inspect(stmt, visit)
	}
	return found
}

// maxCalls bounds how many methods deep a dereference is looked for.
const maxCalls = 3

func (x *index) selectionDereferences(selection *types.Selection, calling []*function) bool {
	method := x.functions[x.keyOf(selection.Obj())]
	if selection.Kind() == types.FieldVal || len(selection.Index()) > 1 {
		return true
	}
	if method == nil || len(calling) == maxCalls || method.decls[0].Node().(*ast.FuncDecl).Body == nil {
		return false
	}
	decl := method.decls[0]
	recv := decl.signature().Recv()
	if comparesWithNil(decl.file, decl.Node(), func(e ast.Expr) bool { return decl.variableOf(e) == recv }) {
		return false
	}
	return !is[*types.Pointer](recv.Type()) || x.dereferences(decl.file, recv, decl.Node().(*ast.FuncDecl).Body.List, append(calling, method))
}
