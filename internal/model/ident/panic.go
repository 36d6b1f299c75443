package ident

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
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
	text := c.Value(parse.Arg)
	if text.Has(value.Unknown) && !m.mayBeChecked(c, c.Arg(parse.Arg)) {
		text = m.withWholes(c.Arg(parse.Arg), 3)
	}
	m.Emit(model.Sink{Detail: d, Value: text, Node: c.Arg(parse.Arg), Op: c.Expr})
}

// mayBeChecked reports whether a validator, before a call, is given a local variable that its operand is made of.
// The value of a piece or a bound field is unknown, and so does not show that.
func (m *Model) mayBeChecked(c *model.Call, operand ast.Expr) bool {
	if c.Caller == nil {
		return false
	}
	for _, origin := range m.Origins(operand, 2) {
		for node := range ast.Preorder(origin) {
			id, _ := node.(*ast.Ident)
			v, _ := m.Info.Uses[id].(*types.Var)
			checks := func(other *model.Call) bool {
				return other.Expr.End() < c.Expr.Pos() && other.Callee != nil && m.Mentions(other.Expr, v) &&
					(other.Validates() || m.Words(types.ExprString(other.Expr.Fun)).Says(names.Validates)) // validate.Struct(params)
			}
			if v != nil && v.Kind() == types.LocalVar && slices.ContainsFunc(m.CallsIn(c.Caller, c.Caller.TopLevel().Syntax.Pos()), checks) {
				return true
			}
		}
	}
	return false
}

// withWholes returns the value of an expression, and those of the texts that it is cut from, since a piece is no better formed.
// The request's path, and a field that a framework fills from the request, count as values of the URL.
//
//	strings.TrimPrefix(id, "org_")
//	strings.Split(list, ",")[0]
func (m *Model) withWholes(e ast.Expr, depth int) value.Value {
	v := m.Eval(e)
	if depth == 0 || !v.Has(value.Unknown) {
		return v
	}
	for _, origin := range m.Origins(e, 2) {
		var whole ast.Expr
		switch origin := origin.(type) {
		case *ast.Ident:
			for _, assigned := range m.Reaching(m.VariableOf(origin), origin.Pos()) {
				if loop, ok := assigned.Cur.Node().(*ast.RangeStmt); ok {
					whole = loop.X
				}
			}
		case *ast.IndexExpr:
			whole = origin.X
		case *ast.SliceExpr:
			whole = origin.X
		case *ast.SelectorExpr:
			if field := m.VariableOf(origin); field != nil && field.IsField() && m.IsString(field.Type()) {
				if _, tag := syntax.FieldDeclaration(field, m.Info.TypeOf(origin.X)); request.IsBoundUnchecked(tag) || m.isRequestPath(origin) {
					v = value.Union(v, value.Of(value.Part{Kind: model.URLValue}))
				}
			}
		case *ast.CallExpr:
			if cut, ok := model.RoleOf[catalog.Cut](m.CalleeAt(origin)); ok && cut.Op != catalog.Probe && m.CallAt(origin).Recv == nil {
				whole = m.CallAt(origin).Arg(cut.Arg)
			} else if c := m.CallAt(origin); c != nil && len(c.Args) == 1 && keepsText(c.Callee) {
				whole = c.Args[0]
			}
		}
		if whole != nil {
			v = value.Union(v, m.withWholes(whole, depth-1))
		}
	}
	return v
}

// keepsText reports whether a function gives its argument back, or its end, no better formed: strings.ToLower, path.Base.
func keepsText(c *model.Callee) bool {
	return model.HasRole[catalog.Pass](c) || model.HasRole[catalog.Recase](c) || c != nil && c.Symbol == "path.Base"
}

// isRequestPath matches r.URL.Path.
func (m *Model) isRequestPath(e *ast.SelectorExpr) bool {
	url, ok := e.X.(*ast.SelectorExpr)
	return ok && e.Sel.Name == "Path" && m.Info.TypeOf(url.X) != nil && syntax.IsType(m.Info.TypeOf(url.X), "net/http", "Request")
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
