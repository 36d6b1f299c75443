package ident

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// PanicSink emits the sink for the text that a call parses, if malformed text ends in a panic:
//
//	uuid.MustParse(s)
//	uuid.Must(uuid.FromString(s))
//	id, err := uuid.Parse(s); if err != nil { panic(err) }
func (m *Model) PanicSink(c *model.Call) {
	parse, ok := model.RoleOf[catalog.Parse](c.Callee)
	if !ok || c.Arg(parse.Arg) == nil {
		return
	}
	parser := c.Callee
	if outer := m.CalleeAt(c.Cur.Parent().Node()); outer != nil && outer.Words.Has("must") && c.Callee.Sig.Results().Len() > 1 {
		parser = outer
	} else if !parse.Panics && !parser.Words.Has("must") && !m.panicsOnError(c) {
		return
	}
	d := model.Detail{Kind: model.PanicSink, Name: parser.Name()}
	m.Emit(model.Sink{Detail: d, Value: c.Value(parse.Arg), Node: c.Arg(parse.Arg), Op: c.Expr})
}

// panicsOnError reports whether the statement after a call tests its error, and then panics with no other way out.
func (m *Model) panicsOnError(c *model.Call) bool {
	assign, ok := c.Cur.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 {
		return false
	}
	check, ok := c.Cur.Parent().Parent().Node().(*ast.IfStmt)
	if _, after := c.Cur.Parent().Siblings(); !ok && len(after) > 0 {
		check, ok = after[0].(*ast.IfStmt)
	}
	if !ok {
		return false
	}
	test, ok := check.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ || m.NameOf(test.X) != m.NameOf(assign.Lhs[1]) || !m.Info.Types[test.Y].IsNil() {
		return false
	}
	last, ok := syntax.LastOf(check.Body.List).(*ast.ExprStmt)
	if !ok || slices.ContainsFunc(check.Body.List, func(s ast.Stmt) bool { _, branches := s.(*ast.IfStmt); return branches }) {
		return false
	}
	call, ok := last.X.(*ast.CallExpr)
	return ok && m.Builtin(call) == "panic"
}
