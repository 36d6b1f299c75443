package text

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// maxHolders is how many variables and results OnlyReaches follows a value through.
const maxHolders = 4

// OnlyReaches reports whether the value at cur is used, and gets nowhere but to expressions that ends accepts.
// It follows the value into the text that is built of it, through local variables, and out of unexported functions.
func (m *Model) OnlyReaches(cur *syntax.Cursor, ends func(*syntax.Cursor) bool) bool {
	seen := map[ast.Node]bool{}
	var reaches func(*syntax.Cursor, int) bool
	reaches = func(cur *syntax.Cursor, holders int) bool {
		if seen[cur.Node()] {
			return true // name = name + ".tmp"
		}
		seen[cur.Node()] = true
		for ; !ends(cur); cur = cur.Parent() {
			if !m.buildsOn(cur) {
				uses := m.Onward(cur)
				return holders > 0 && len(uses) > 0 && !slices.ContainsFunc(uses, func(use *syntax.Cursor) bool { return !reaches(use, holders-1) })
			}
		}
		return true
	}
	return reaches(cur, maxHolders)
}

// Whole returns the outermost expression that builds text of the one at cur.
func (m *Model) Whole(cur *syntax.Cursor) *syntax.Cursor {
	for m.buildsOn(cur) {
		cur = cur.Parent()
	}
	return cur
}

// buildsOn reports whether the expression around the one at cur only makes text of it: by +, a format, a conversion or String.
func (m *Model) buildsOn(cur *syntax.Cursor) bool {
	switch outer := cur.Parent().Node().(type) {
	case *ast.ParenExpr:
		return true
	case *ast.IndexExpr:
		return outer.X == cur.Node()
	case *ast.SliceExpr:
		return outer.X == cur.Node()
	case *ast.BinaryExpr:
		return outer.Op == token.ADD
	case *ast.SelectorExpr:
		return outer.Sel.Name == "String"
	case *ast.CallExpr:
		if outer.Fun == cur.Node() {
			return syntax.Is[*ast.SelectorExpr](outer.Fun)
		}
		c := m.CalleeAt(outer)
		return m.Info.Types[outer.Fun].IsType() || model.HasRole[catalog.Format](c) && !model.HasRole[catalog.Append](c) ||
			model.HasRole[catalog.Concat](c) || model.HasRole[catalog.Pass](c) || model.HasRole[catalog.Recase](c) || model.HasRole[catalog.Replace](c)
	}
	return false
}

// Onward returns the reads of the local variable that gets the value at cur, or the calls of the function that returns it.
// It returns none if there may be others.
func (m *Model) Onward(cur *syntax.Cursor) (uses []*syntax.Cursor) {
	if !syntax.Is[*ast.ReturnStmt](cur.Parent().Node()) {
		return m.UsesOfResult(cur)
	}
	for outer := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if syntax.Is[*ast.FuncLit](outer.Node()) {
			return nil
		}
	}
	fn := m.Declaring(cur)
	if fn == nil || fn.Body == nil || fn.Func.Exported() || cur.Parent().Node().(*ast.ReturnStmt).Results[0] != cur.Node() {
		return nil
	}
	for _, c := range fn.Body.CalledAt {
		uses = append(uses, c.Cur)
	}
	if len(uses) != m.mentions(fn.Func) { // it is also passed around as a value
		return nil
	}
	return uses
}

// mentions counts the places outside test code that name a function.
func (m *Model) mentions(fn *types.Func) int {
	if m.mentioned == nil {
		m.mentioned = map[*types.Func]int{}
		for id, obj := range m.Info.Uses {
			if used, ok := obj.(*types.Func); ok && used.Pkg() == m.Pass.Pkg {
				if file := m.Scope.FileAt(id.Pos()); file != nil && file.Followed() { // cgo adds files of its own
					m.mentioned[used.Origin()]++
				}
			}
		}
	}
	return m.mentioned[fn]
}

// UsesOfResult returns the reads of the local variable that gets the value at cur, or its first result.
func (m *Model) UsesOfResult(cur *syntax.Cursor) (uses []*syntax.Cursor) {
	var target ast.Expr
	switch e, _ := cur.Node().(ast.Expr); outer := cur.Parent().Node().(type) {
	case *ast.AssignStmt:
		if at := slices.Index(outer.Rhs, e); at >= 0 && at < len(outer.Lhs) {
			target = outer.Lhs[at]
		}
	case *ast.ValueSpec:
		if at := slices.Index(outer.Values, e); at >= 0 && at < len(outer.Names) {
			target = outer.Names[at]
		}
	}
	name, _ := target.(*ast.Ident)
	v, _ := m.Info.ObjectOf(name).(*types.Var)
	if v == nil || v.Kind() != types.LocalVar && v.Kind() != types.ParamVar {
		return nil
	}
	for !syntax.Is[*ast.File](cur.Parent().Node()) {
		cur = cur.Parent()
	}
	syntax.Walk(cur, func(node ast.Node, here func() *syntax.Cursor) bool {
		if id, ok := node.(*ast.Ident); ok && m.Info.Uses[id] == v {
			if assign, ok := here().Parent().Node().(*ast.AssignStmt); !ok || !slices.Contains(assign.Lhs, ast.Expr(id)) {
				uses = append(uses, here())
			}
		}
		return true
	})
	return uses
}
