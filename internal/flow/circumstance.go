package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// cutCircumstances says how the result of looking inside a value, at op, is used.
func (t *tracer) cutCircumstances(cut catalog.Op, op *Cursor, operand ast.Node) Flags {
	value, ok := operand.(ast.Expr)
	if !ok {
		return 0
	}
	var flags Flags
	if t.isLogged(op) {
		flags |= Logged
	}
	if t.keepsOnlyHead(op, value) {
		flags |= HeadOnly
	}
	if t.isInValidator(op) && t.isProbe(op) || cut != catalog.Split && t.onlyChooses(op, value) {
		flags |= Chooses
	}
	if t.name(t.nameOf(value)).NamesSomethingElse() {
		flags |= NoID
	}
	return flags
}

// keepsOnlyHead reports whether nothing but the first piece that the call at op gives, or whether there is one, is used:
// Split(s, sep)[0], head, _, _ := Cut(s, sep), _, ok := CutPrefix(s, head), or TrimPrefix(s, head) != s.
func (t *tracer) keepsOnlyHead(op *Cursor, value ast.Expr) bool {
	switch outer := op.Parent().Node().(type) {
	case *ast.IndexExpr:
		return t.isZero(outer.Index)
	case *ast.BinaryExpr:
		return (outer.Op == token.EQL || outer.Op == token.NEQ) && (t.isSame(outer.X, value) || t.isSame(outer.Y, value))
	case *ast.AssignStmt:
		if len(outer.Lhs) > 1 {
			return len(outer.Rhs) == 1 && t.nameOf(outer.Lhs[len(outer.Lhs)-2]) == "_"
		}
		uses := t.usesOfResult(op)
		return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *Cursor) bool {
			index, indexed := use.Parent().Node().(*ast.IndexExpr)
			length, called := use.Parent().Node().(*ast.CallExpr)
			return (!indexed || !t.isZero(index.Index)) && (!called || t.builtin(length) != "len")
		}) && !isText(t.info.TypeOf(outer.Rhs[0]))
	}
	return false
}

// usesOfResult returns the uses, in its block, of the one variable that the expression at cur declares.
func (t *tracer) usesOfResult(cur *Cursor) []*Cursor {
	declaration, ok := cur.Parent().Node().(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE || len(declaration.Lhs) != 1 {
		return nil
	}
	v := t.info.Defs[declaration.Lhs[0].(*ast.Ident)]
	var uses []*Cursor
	walk(cur.Parent().Parent(), func(node ast.Node, here func() *Cursor) bool {
		if id, ok := node.(*ast.Ident); ok && v != nil && t.info.Uses[id] == v {
			uses = append(uses, here())
		}
		return true
	})
	return uses
}

func (t *tracer) isSame(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

// isInValidator reports whether cur lies in a function that is named as a check and returns nothing but its verdict.
func (t *tracer) isInValidator(cur *Cursor) bool {
	for decl := range cur.enclosing((*ast.FuncDecl)(nil)) {
		return t.callee(t.info.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func)).givesVerdict()
	}
	return false
}

// isProbe reports whether an operation gives a truth, a position or a character, and no piece of text.
func (t *tracer) isProbe(op *Cursor) bool {
	basic, ok := t.info.TypeOf(op.Node().(ast.Expr)).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString == 0
}

// onlyChooses reports whether the expression at cur is part of a condition, directly or through
// a variable, that decides no more than whether a value is kept or replaced.
func (t *tracer) onlyChooses(cur *Cursor, value ast.Expr) bool {
	for ; cur.Parent().Node() != nil; cur = cur.Parent() {
		switch outer := cur.Parent().Node().(type) {
		case *ast.IfStmt:
			return cur.Node() == outer.Cond && t.keepsOrReplaces(outer.Body.List, otherwise(cur.Parent()), value)
		case *ast.CaseClause:
			return t.keepsOrReplaces(outer.Body, nil, value)
		case *ast.AssignStmt:
			if !isBool(t.info.TypeOf(cur.Node().(ast.Expr))) {
				return false
			}
			uses := t.usesOfResult(cur)
			return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *Cursor) bool { return !t.onlyChooses(use, value) })
		case ast.Stmt:
			return false
		}
	}
	return false
}

// otherwise returns what runs in place of the body of the if statement at cur.
func otherwise(cur *Cursor) []ast.Stmt {
	stmt := cur.Node().(*ast.IfStmt)
	if _, returns := lastOf(stmt.Body.List).(*ast.ReturnStmt); stmt.Else != nil || !returns {
		return statementsOf(stmt.Else)
	}
	if _, after := cur.siblings(); len(after) > 0 {
		if _, returns := after[0].(*ast.ReturnStmt); returns {
			return after[:1]
		}
	}
	return nil
}

// keepsOrReplaces reports whether one of two branches replaces a value, or exactly one does nothing but pass it on whole.
func (t *tracer) keepsOrReplaces(one, other []ast.Stmt, value ast.Expr) bool {
	isValue := func(e ast.Expr) bool { return t.isSame(e, value) }
	replaces := func(s ast.Stmt) bool {
		switch s := s.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(s.Lhs, isValue)
		case *ast.ExprStmt:
			e, _ := s.X.(*ast.CallExpr)
			if c := t.calls[e]; c != nil && c.callee != nil && len(c.args) == 2 && hasRole[catalog.SetHeader](c.callee) {
				_, ok := t.headerIn(t.eval(c.args[0]))
				return ok && !isValue(c.args[1])
			}
		}
		return false
	}
	keeps := func(branch []ast.Stmt) bool {
		switch s := lastOf(branch).(type) {
		case *ast.AssignStmt:
			return len(branch) == 1 && len(s.Rhs) == 1 && isValue(s.Rhs[0])
		case *ast.ReturnStmt:
			return slices.ContainsFunc(s.Results, isValue)
		}
		return false
	}
	return slices.ContainsFunc(slices.Concat(one, other), replaces) || keeps(one) != keeps(other)
}
