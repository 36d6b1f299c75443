// Package cut finds the operations that look inside a value or order it, and describes how their results are used.
package cut

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/model/text"
)

// A Model gives those operations their meaning in one package.
type Model struct {
	*model.Package
	texts    *text.Model
	requests *request.Model
	compared map[ast.Node]map[types.Object]token.Pos // by function
}

// New adds the model to a package.
func New(pkg *model.Package, texts *text.Model, requests *request.Model) *Model {
	m := &Model{pkg, texts, requests, map[ast.Node]map[types.Object]token.Pos{}}
	rule := &m.SinkRules[model.CutSink]
	rule.NameTells, rule.Settled, rule.AtCall = true, m.settled, m.atCall
	// These two are about any value: an ID by the method that was called, or by the prefix that was taken off.
	rule.Matters = func(s *model.Sink) bool {
		return s.Cut == catalog.TakeSuffix || TakesHead(s) && s.Context.Has(value.Text)
	}
	// A caller could make the needle a registered prefix: strings.TrimPrefix(id, prefix).
	rule.Also = func(s *model.Sink) value.Value {
		return s.Context.Filter(func(needle value.Shape) bool { return s.Cut == catalog.TrimPrefix && len(needle) == 1 })
	}
	head := &m.SinkRules[model.HeadSink]
	head.Matters = func(s *model.Sink) bool { return s.Context.Has(model.Fresh) }
	head.AtCall = func(s *model.Sink, c *model.Call) bool {
		m.atCall(s, c)
		if s.Context.Has(model.Fresh) && s.Limit == 0 { // the call has given the length
			s.Value, s.Context = s.Context, nil
		}
		return true
	}
	m.SinkRules[model.OrderSink].AtCall = func(s *model.Sink, c *model.Call) bool { return !m.breaksTie(c.Cur, s.Node.(ast.Expr)) }
	return m
}

// RequestIDIn returns the request ID that a CutSink looks inside, as far as names are trusted for its operation.
func RequestIDIn(s *model.Sink, trust policy.Trust) (value.Part, bool) {
	if trust == policy.TrustSplits && (s.Cut == catalog.Split || s.Cut == catalog.Slice) {
		trust = policy.TrustAll
	}
	return request.IDIn(s.Value, trust)
}

// TakesHead reports whether a CutSink takes the text in its Context off the start of its value:
// strings.TrimPrefix(id, "usr_"), id[len("usr_"):] or strings.Split(id, "usr_").
func TakesHead(s *model.Sink) bool {
	isWord := func(needle value.Shape) bool { return len(needle.Outline()) > 1 }
	return s.Cut == catalog.TrimPrefix || (s.Cut == catalog.Slice || s.Cut == catalog.Split) && slices.ContainsFunc(s.Context, isWord)
}

// settled reports whether the function's own code already shows all that there is to a cut.
func (m *Model) settled(s *model.Sink) bool {
	_, known := RequestIDIn(s, m.Policy.RequestIDs.ByName)
	return known && !Caps(s.Detail) || s.Cut == catalog.TakeSuffix || s.Is(model.Chooses) || m.OwnsFormat()
}

// atCall adds to a cut inside a callee what the call shows: the bound that it gives, and how its result is used.
func (m *Model) atCall(s *model.Sink, c *model.Call) bool {
	if limit := c.Operand(s.Limit - 1); s.Limit > 0 && limit != nil {
		s.High, s.Limit = m.bound(limit)
	}
	op := s.Cut
	if syntax.IsBool(m.Info.TypeOf(c.Expr)) {
		op = catalog.Probe // the caller gets only a yes or no, however the callee came by it
	}
	s.Flags |= m.useContext(op, c.Cur, s.Node)
	if c.Callee.GivesVerdict() {
		s.Flags |= model.Chooses
	}
	return true
}

// OperatorSinks emits the sink of a comparison, a slice or an index of text.
func (m *Model) OperatorSinks(cur *syntax.Cursor) {
	switch e := cur.Node().(type) {
	case *ast.BinaryExpr:
		if e.Op != token.ADD {
			m.orderSink(cur, e.X, e.Y)
		}
	case *ast.SliceExpr:
		m.sliceSink(cur, e)
	case *ast.IndexExpr:
		// Going through all characters in a loop, as id[i] does, checks the whole value.
		if m.ClassOf(e.X).ID.Scheme == "" && (m.Info.Types[e.Index].Value != nil || syntax.InnermostLoop(cur) == nil) {
			m.cutSink(model.Detail{Kind: model.CutSink, Cut: catalog.Probe, Name: "indexing"}, cur, e.X, nil)
		}
	}
}

// RoleSinks emits the sinks of a call in a role that cuts or orders.
func (m *Model) RoleSinks(c *model.Call, role catalog.Role) {
	switch role := role.(type) {
	case catalog.Sort:
		if len(c.Args) == 1 || model.HasRole[catalog.Compare](m.FunctionIn(c.Operand(len(c.Args)-1))) {
			m.EmitOperand(c, model.OrderSink, 0)
		}
	case catalog.Compare:
		m.orderSink(c.Cur, c.Arg(0), c.Arg(1))
	case catalog.Cut:
		m.cutCallSink(c, role)
	case catalog.Replace: // strings.Replace(id, "usr_", "", 1)
		old, _ := m.ConstantString(c.Arg(role.Old))
		with, known := m.ConstantString(c.Arg(role.New))
		if known && with == "" && len(old) > 1 && strings.HasSuffix(old, m.Policy.Separator) {
			m.cutCallSink(c, catalog.Cut{Op: catalog.TrimPrefix, Arg: role.Arg, Needle: role.Old})
		}
	case catalog.Decode:
		m.cutCallSink(c, catalog.Cut{Op: catalog.Unpack, Arg: role.Arg, Needle: catalog.None})
	case catalog.Suffix:
		m.cutCallSink(c, catalog.Cut{Op: catalog.TakeSuffix, Arg: catalog.Receiver, Needle: catalog.None})
	case catalog.Format:
		m.precisionSinks(c, role.Template)
	}
}

func (m *Model) cutCallSink(c *model.Call, cut catalog.Cut) {
	operand := c.Arg(cut.Arg)
	if operand == nil || m.texts.OnlyTidies(c, cut) || cut.Op == catalog.Unpack && !m.usesResult(c) || m.isYesOrNo(c, cut) {
		return
	}
	m.cutSink(model.Detail{Kind: model.CutSink, Cut: cut.Op, Name: c.Callee.Name()}, c.Cur, operand, m.needleOf(c, cut))
}

// usesResult reports whether a decoding call's product is kept, rather than only its error as in _, err := hex.DecodeString(id).
func (m *Model) usesResult(c *model.Call) bool {
	if cut, _ := model.RoleOf[catalog.Cut](c.Callee); cut.Arg > 0 {
		return true // it decodes into its first argument
	}
	switch outer := c.Cur.Parent().Node().(type) {
	case *ast.ExprStmt:
		return false
	case *ast.AssignStmt:
		id, ok := outer.Lhs[0].(*ast.Ident)
		return len(outer.Rhs) > 1 || !ok || id.Name != "_"
	}
	return true
}

// isYesOrNo reports whether a call only says whether the whole value is well formed:
//
//	format.FindStringSubmatch(id) == nil
//	strings.ContainsAny(id, "\r\n")
func (m *Model) isYesOrNo(c *model.Call, cut catalog.Cut) bool {
	needle, constant := m.ConstantString(c.Arg(cut.Needle))
	forbidden := c.Callee.Words.Has("any") || constant && strings.TrimSpace(needle) == ""
	if forbidden && cut.Op == catalog.Probe && syntax.IsBool(m.Info.TypeOf(c.Expr)) {
		return true
	}
	test, ok := c.Cur.Parent().Node().(*ast.BinaryExpr)
	return ok && c.Recv != nil && cut.Arg != catalog.Receiver && m.Info.Types[test.Y].IsNil()
}

func (m *Model) needleOf(c *model.Call, cut catalog.Cut) value.Value {
	if cut.Needle == catalog.None {
		return nil
	}
	return c.Value(cut.Needle)
}

func (m *Model) cutSink(d model.Detail, cur *syntax.Cursor, operand ast.Expr, needle value.Value) {
	s := model.Sink{Detail: d, Value: m.Eval(operand), Context: needle, Node: operand, Op: cur.Node()}
	if m.Concerns(&s) {
		s.Flags = m.useContext(d.Cut, cur, operand)
		m.Emit(s)
		if m.OwnsFormat() && d.Cut == catalog.Slice && d.Low == 0 && m.isReturned(cur) {
			s.Kind = model.HeadSink
			m.Emit(s)
		}
		if d.Limit > 0 && model.HasFresh(s.Value) {
			s.Kind, s.Value, s.Context = model.HeadSink, m.lengthIn(cur.Node().(*ast.SliceExpr).High, d.Limit), s.Value
			m.Emit(s)
		}
	}
}
