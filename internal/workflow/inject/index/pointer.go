package index

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// MayBeNilAt reports whether reading a field of a variable at a place could panic in a run that does not panic today.
// A method that never looks at its receiver works on a nil pointer.
func (x *Index) MayBeNilAt(at Place, v *types.Var) bool {
	if !syntax.Is[*types.Pointer](v.Type().Underlying()) {
		return false
	}
	decl := at.Declaration()
	if ComparesWithNil(at.File, decl.Node(), func(e ast.Expr) bool { return at.VariableOf(e) == v }) || isReassigned(decl, v) {
		return true
	}
	// A local variable may be the nil that comes with an error.
	if !x.StructureOf(v.Type()).mayBeNil && v.Kind() != types.LocalVar {
		return false
	}
	for cur := range at.Enclosing() {
		before, after := cur.Siblings()
		if stmt, ok := cur.Node().(ast.Stmt); ok && syntax.StatementsOf(cur.Parent().Node()) != nil {
			if x.dereferences(at.File, v, slices.Concat(before, []ast.Stmt{stmt}), nil) {
				return false
			}
			if !leavesBefore(at, stmt) && x.dereferences(at.File, v, after, nil) {
				return false
			}
		}
	}
	return true
}

// ComparesWithNil reports whether some code compares an expression that matches with nil.
func ComparesWithNil(f *File, root ast.Node, matches func(ast.Expr) bool) bool {
	for node := range ast.Preorder(root) {
		if test, ok := node.(*ast.BinaryExpr); ok && (test.Op == token.EQL || test.Op == token.NEQ) &&
			(f.Types[test.Y].IsNil() && matches(test.X) || f.Types[test.X].IsNil() && matches(test.Y)) {
			return true
		}
	}
	return false
}

// isReassigned reports whether a variable may have other values than its first, so that one use of it says nothing of another.
func isReassigned(decl Place, v *types.Var) bool {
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
func leavesBefore(at Place, stmt ast.Stmt) bool {
	for cur := range at.Enclosing() {
		last := syntax.LastOf(syntax.StatementsOf(cur.Node()))
		if syntax.Is[*ast.ReturnStmt](last) || syntax.Is[*ast.BranchStmt](last) || syntax.Is[*ast.ReturnStmt](cur.Node()) {
			return true
		}
		if cur.Node() == stmt {
			break
		}
	}
	return false
}

// dereferences reports whether some statements, outside their branches, read a field of a variable or call a method that does.
func (x *Index) dereferences(f *File, v *types.Var, list []ast.Stmt, calling []*Function) (found bool) {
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
			if selection := f.Selections[node]; selection != nil && f.VariableOf(node.X) == v {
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

func (x *Index) selectionDereferences(selection *types.Selection, calling []*Function) bool {
	method := x.functions[x.keyOf(selection.Obj())]
	if selection.Kind() == types.FieldVal || len(selection.Index()) > 1 {
		return true
	}
	if method == nil || len(calling) == maxCalls || method.Decls[0].Node().(*ast.FuncDecl).Body == nil {
		return false
	}
	decl := method.Decls[0]
	recv := decl.Signature().Recv()
	if ComparesWithNil(decl.File, decl.Node(), func(e ast.Expr) bool { return decl.VariableOf(e) == recv }) {
		return false
	}
	return !syntax.Is[*types.Pointer](recv.Type()) || x.dereferences(decl.File, recv, decl.Node().(*ast.FuncDecl).Body.List, append(calling, method))
}
