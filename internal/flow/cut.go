package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/idlint/idlint/internal/catalog"
	"github.com/idlint/idlint/internal/policy"
)

// OpensRequestID returns the request ID that a CutSink looks inside, if that is a fault when names are trusted so far.
func (s *Sink) OpensRequestID(trust policy.Trust) (Part, bool) {
	if s.caps() || s.Is(Chooses) || s.Cut == catalog.TakeSuffix {
		return Part{}, false
	}
	if trust == policy.TrustSplits && (s.Cut == catalog.Split || s.Cut == catalog.Slice) {
		trust = policy.TrustAll
	}
	return s.Value.RequestID(trust)
}

// TakesHead reports whether a CutSink takes the text in its Context off the start of its value.
func (s *Sink) TakesHead() bool {
	return s.Cut == catalog.TrimPrefix || s.Cut == catalog.Slice && s.Context != nil
}

// RequestID returns a request ID that the value may be: a proven one, or with TrustAll a named one.
func (v Value) RequestID(trust policy.Trust) (Part, bool) {
	ids := v.Wholes(RequestID)
	if i := slices.IndexFunc(ids, func(p Part) bool { return !p.Has(Named) }); i >= 0 {
		return ids[i], true
	}
	if len(ids) > 0 && trust == policy.TrustAll {
		return ids[0], true
	}
	return Part{}, false
}

func (t *tracer) operatorSinks(cur inspector.Cursor) {
	switch e := cur.Node().(type) {
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			t.joinSinks(e, t.addends(e))
		} else {
			t.orderSink(cur, e.X, e.Y)
		}
	case *ast.SliceExpr:
		t.sliceSink(cur, e)
	case *ast.AssignStmt:
		t.appendSink(e.Rhs[0], e.Lhs[0], t.eval(e.Rhs[0]))
	case *ast.IndexExpr:
		// Going through all characters in a loop checks the whole value.
		if t.classOf(e.X).id.Scheme == "" && (t.info.Types[e.Index].Value != nil || !inLoop(cur)) {
			t.cutSink(Detail{Kind: CutSink, Cut: catalog.Probe, Name: "indexing"}, cur, e.X, nil)
		}
	}
}

func inLoop(cur inspector.Cursor) bool {
	for range cur.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		return true
	}
	return false
}

func (t *tracer) cutCallSink(c *call, cut catalog.Cut) {
	operand := c.operand(cut.Arg)
	if operand == nil || t.onlyTidies(c, cut) || cut.Op == catalog.Unpack && !t.usesResult(c) || t.isYesOrNo(c, cut) {
		return
	}
	t.cutSink(Detail{Kind: CutSink, Cut: cut.Op, Name: c.callee.Name()}, c.cur, operand, c.operand(cut.Needle))
}

// usesResult reports whether a decoding call's product is kept, rather than only its error.
func (t *tracer) usesResult(c *call) bool {
	if cut, _ := roleOf[catalog.Cut](c.callee); cut.Arg > 0 {
		return true // it decodes into its first argument
	}
	switch outer := c.cur.Parent().Node().(type) {
	case *ast.ExprStmt:
		return false
	case *ast.AssignStmt:
		id, ok := outer.Lhs[0].(*ast.Ident)
		return len(outer.Rhs) > 1 || !ok || id.Name != "_"
	}
	return true
}

// isYesOrNo reports whether a call only says whether the whole value is well formed: a regular
// expression's result that is compared with nil, or a search for characters that it must not hold.
func (t *tracer) isYesOrNo(c *call, cut catalog.Cut) bool {
	if c.callee.words.Has("any") && cut.Op == catalog.Probe && isBool(t.info.TypeOf(c.expr)) {
		return true
	}
	test, ok := c.cur.Parent().Node().(*ast.BinaryExpr)
	return ok && c.recv != nil && cut.Arg != catalog.Receiver && t.info.Types[test.Y].IsNil()
}

func (t *tracer) cutSink(d Detail, cur inspector.Cursor, operand, needle ast.Expr) {
	s := Sink{Detail: d, Value: t.eval(operand), Node: operand, Op: cur.Node()}
	if needle != nil {
		s.Context = t.eval(needle)
	}
	if s.matters() || s.Value.has(Input) || s.needles().has(Input) {
		s.Flags = t.cutCircumstances(cur, operand)
		t.emit(s, nil)
	}
}

func (t *tracer) cutCircumstances(op inspector.Cursor, operand ast.Node) Flags {
	var flags Flags
	if t.isLogged(op) {
		flags |= Logged
	}
	if t.keepsOnlyHead(op) {
		flags |= HeadOnly
	}
	if e, ok := operand.(ast.Expr); ok && t.onlyChooses(op, e) {
		flags |= Chooses
	}
	return flags
}

// keepsOnlyHead reports whether the call at op stands in Split(s, sep)[0], head, _, _ := Cut(s, sep) or _, ok := CutPrefix(s, head).
func (t *tracer) keepsOnlyHead(op inspector.Cursor) bool {
	switch outer := op.Parent().Node().(type) {
	case *ast.IndexExpr:
		return t.isZero(outer.Index)
	case *ast.AssignStmt:
		return len(outer.Rhs) == 1 && len(outer.Lhs) > 1 && t.nameOf(outer.Lhs[len(outer.Lhs)-2]) == "_"
	}
	return false
}

// onlyChooses reports whether the operation at op is part of a yes-or-no answer that decides no more than
// whether a value is kept: it is in the condition of an if that replaces the value, returns it or passes it on
// whole, or it is in a function that is named as a check and returns nothing but its verdict.
func (t *tracer) onlyChooses(op inspector.Cursor, value ast.Expr) bool {
	v := t.variableOf(value)
	for cur := range op.Enclosing() {
		if cur.ParentEdgeKind() == edge.IfStmt_Cond && v != nil && t.keepsOrReplaces(cur.Parent(), v) {
			return true
		}
		if decl, ok := cur.Node().(*ast.FuncDecl); ok {
			c := t.callee(t.info.Defs[decl.Name].(*types.Func))
			results := c.sig.Results()
			verdict := results.Len() == 1 && (isBool(results.At(0).Type()) || isError(results.At(0).Type()))
			return verdict && c.soundsLikeCheck() && t.isProbe(op)
		}
	}
	return false
}

// isProbe reports whether an operation gives a truth, a position or a character, and no piece of text.
func (t *tracer) isProbe(op inspector.Cursor) bool {
	basic, ok := t.info.TypeOf(op.Node().(ast.Expr)).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString == 0
}

func (t *tracer) keepsOrReplaces(cur inspector.Cursor, v *types.Var) bool {
	stmt := cur.Node().(*ast.IfStmt)
	isValue := func(e ast.Expr) bool { return t.variableOf(e) == v }
	// keeps reports whether a statement replaces the value, or passes it on whole.
	keeps := func(s ast.Stmt) bool {
		switch s := s.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(s.Lhs, isValue) || len(s.Rhs) == 1 && isValue(s.Rhs[0])
		case *ast.ReturnStmt:
			return slices.ContainsFunc(s.Results, isValue)
		}
		return false
	}
	branches := slices.Clone(stmt.Body.List)
	if otherwise, ok := stmt.Else.(*ast.BlockStmt); ok {
		branches = append(branches, otherwise.List...)
	} else if next, ok := cur.NextSibling(); ok && stmt.Else == nil && endsInReturn(stmt.Body.List) {
		if after, ok := next.Node().(*ast.ReturnStmt); ok {
			branches = append(branches, after)
		}
	}
	return slices.ContainsFunc(branches, keeps)
}
