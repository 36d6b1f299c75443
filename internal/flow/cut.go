package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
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
	isWord := func(needle Shape) bool { return len(needle.Outline()) > 1 }
	return s.Cut == catalog.TrimPrefix || (s.Cut == catalog.Slice || s.Cut == catalog.Split) && slices.ContainsFunc(s.Context, isWord)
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

func (t *tracer) operatorSinks(cur *Cursor) {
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
		if t.classOf(e.X).id.Scheme == "" && (t.info.Types[e.Index].Value != nil || innermostLoop(cur) == nil) {
			t.cutSink(Detail{Kind: CutSink, Cut: catalog.Probe, Name: "indexing"}, cur, e.X, nil)
		}
	}
}

func (t *tracer) cutCallSink(c *call, cut catalog.Cut) {
	operand := c.operand(cut.Arg)
	if operand == nil || t.onlyTidies(c, cut) || cut.Op == catalog.Unpack && !t.usesResult(c) || t.isYesOrNo(c, cut) {
		return
	}
	t.cutSink(Detail{Kind: CutSink, Cut: cut.Op, Name: c.callee.Name()}, c.cur, operand, t.needleOf(c, cut))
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
	needle, constant := t.constantString(c.operand(cut.Needle))
	forbidden := c.callee.words.Has("any") || constant && strings.TrimSpace(needle) == ""
	if forbidden && cut.Op == catalog.Probe && isBool(t.info.TypeOf(c.expr)) {
		return true
	}
	test, ok := c.cur.Parent().Node().(*ast.BinaryExpr)
	return ok && c.recv != nil && cut.Arg != catalog.Receiver && t.info.Types[test.Y].IsNil()
}

func (t *tracer) needleOf(c *call, cut catalog.Cut) Value {
	if cut.Needle == catalog.None {
		return nil
	}
	return t.operand(c, cut.Needle)
}

func (t *tracer) cutSink(d Detail, cur *Cursor, operand ast.Expr, needle Value) {
	s := Sink{Detail: d, Value: t.eval(operand), Context: needle, Node: operand, Op: cur.Node()}
	if s.matters() || s.Value.has(Input) || s.needles().has(Input) {
		s.Flags = t.cutCircumstances(d.Cut, cur, operand)
		t.emit(s, nil)
	}
}
