package cut

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// useContext says how the result of looking inside a value, at op, is used.
func (m *Model) useContext(cut catalog.Op, op *syntax.Cursor, operand ast.Node) model.Flags {
	val, ok := operand.(ast.Expr)
	if !ok {
		return 0
	}
	var flags model.Flags
	if m.IsLogged(op) {
		flags |= model.Logged
	}
	if cut == catalog.Slice || cut == catalog.Split {
		flags |= m.pieceContext(op, val)
	}
	if m.keepsOnlyHead(op, val) {
		flags |= model.HeadOnly
	}
	if m.isInValidator(op) && m.isProbe(op) || cut != catalog.Split && m.onlyChooses(op, val) {
		flags |= model.Chooses
	}
	fn := m.Declaring(op)
	if fn != nil && fn.GivesVerdict() && fn.Words.Says(names.Validates) {
		flags |= model.Validates
	}
	name := m.Words(m.NameOf(val))
	if name.NamesSomethingElse() || name.IsSecret() {
		flags |= model.NoID
	}
	return flags
}

// keepsOnlyHead reports whether nothing but the first piece that the call at op gives, or whether there is one, is used:
// Split(s, sep)[0], head, _, _ := Cut(s, sep), _, ok := CutPrefix(s, head), or TrimPrefix(s, head) != s.
func (m *Model) keepsOnlyHead(op *syntax.Cursor, val ast.Expr) bool {
	switch outer := op.Parent().Node().(type) {
	case *ast.IndexExpr:
		return m.IsZero(outer.Index)
	case *ast.BinaryExpr:
		return (outer.Op == token.EQL || outer.Op == token.NEQ) && (m.isSame(outer.X, val) || m.isSame(outer.Y, val))
	case *ast.AssignStmt:
		if len(outer.Lhs) > 1 {
			return len(outer.Rhs) == 1 && m.NameOf(outer.Lhs[len(outer.Lhs)-2]) == "_"
		}
		uses := m.texts.UsesOfResult(op)
		return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *syntax.Cursor) bool {
			index, indexed := use.Parent().Node().(*ast.IndexExpr)
			length, called := use.Parent().Node().(*ast.CallExpr)
			return (!indexed || !m.IsZero(index.Index)) && (!called || m.Builtin(length) != "len")
		}) && !syntax.IsText(m.Info.TypeOf(outer.Rhs[0]))
	}
	return false
}

func (m *Model) isSame(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

// isInValidator reports whether cur lies in a function that is named as a check and returns nothing but its verdict.
func (m *Model) isInValidator(cur *syntax.Cursor) bool {
	fn := m.Declaring(cur)
	return fn != nil && fn.GivesVerdict()
}

// isProbe reports whether an operation gives a boolean, a position or a character, and no piece of text.
func (m *Model) isProbe(op *syntax.Cursor) bool {
	basic, ok := m.Info.TypeOf(op.Node().(ast.Expr)).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString == 0
}

// onlyChooses reports whether the expression at cur is part of a condition, directly or through
// a variable, that decides no more than whether a value is kept or replaced:
//
//	if !strings.HasPrefix(id, "req_") { id = newID() }
func (m *Model) onlyChooses(cur *syntax.Cursor, val ast.Expr) bool {
	for ; cur.Parent().Node() != nil; cur = cur.Parent() {
		switch outer := cur.Parent().Node().(type) {
		case *ast.IfStmt:
			return cur.Node() == outer.Cond && m.keepsOrReplaces(outer.Body.List, otherwise(cur.Parent()), val)
		case *ast.CaseClause:
			return m.keepsOrReplaces(outer.Body, nil, val)
		case *ast.AssignStmt:
			if !syntax.IsBool(m.Info.TypeOf(cur.Node().(ast.Expr))) {
				return false
			}
			// In ok = ok && test, the variable is read before it is set.
			uses := slices.DeleteFunc(m.texts.UsesOfResult(cur), func(use *syntax.Cursor) bool { return use.Node().Pos() < outer.End() })
			return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *syntax.Cursor) bool { return !m.onlyChooses(use, val) })
		case ast.Stmt:
			return false
		}
	}
	return false
}

// otherwise returns what runs in place of the body of the if statement at cur.
func otherwise(cur *syntax.Cursor) []ast.Stmt {
	stmt := cur.Node().(*ast.IfStmt)
	if _, returns := syntax.LastOf(stmt.Body.List).(*ast.ReturnStmt); stmt.Else != nil || !returns {
		return syntax.StatementsOf(stmt.Else)
	}
	if _, after := cur.Siblings(); len(after) > 0 {
		if _, returns := after[0].(*ast.ReturnStmt); returns {
			return after[:1]
		}
	}
	return nil
}

// keepsOrReplaces reports whether one of two branches replaces a value, or exactly one does nothing but pass it on whole.
func (m *Model) keepsOrReplaces(one, other []ast.Stmt, val ast.Expr) bool {
	isValue := func(e ast.Expr) bool { return m.isSame(e, val) }
	replaces := func(s ast.Stmt) bool {
		switch s := s.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(s.Lhs, isValue)
		case *ast.ExprStmt:
			if c := m.CallAt(s.X); c != nil && len(c.Args) == 2 && model.HasRole[catalog.SetHeader](c.Callee) {
				_, ok := m.requests.HeaderIn(m.Eval(c.Args[0]))
				return ok && !isValue(c.Args[1])
			}
		}
		return false
	}
	keeps := func(branch []ast.Stmt) bool {
		switch s := syntax.LastOf(branch).(type) {
		case *ast.AssignStmt:
			return len(branch) == 1 && len(s.Rhs) == 1 && isValue(s.Rhs[0])
		case *ast.ReturnStmt:
			return slices.ContainsFunc(s.Results, isValue)
		}
		return false
	}
	return slices.ContainsFunc(slices.Concat(one, other), replaces) || keeps(one) != keeps(other)
}
