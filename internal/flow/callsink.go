package flow

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

// callSinks emits the sinks that a call's operands land in.
func (t *tracer) callSinks(c *call) {
	callee := c.callee
	t.requestIDSinks(c)
	if callee.logs {
		t.logSinks(c)
		return
	}
	t.prefixArgumentSink(c)
	for _, role := range callee.roles {
		t.roleSinks(c, role)
	}
	if len(callee.roles) == 0 {
		t.parameterSinks(c)
		t.querySinks(c)
		t.slugUpdateSink(c)
	}
	if callee.summary != nil {
		for _, l := range callee.summary.Leads {
			t.follow(c, l, nil)
		}
	}
}

// sink emits a sink for one of a call's operands, if the call has it.
func (t *tracer) sink(c *call, kind SinkKind, operand catalog.Operand) {
	if e := c.operand(operand); e != nil {
		t.emit(Sink{Detail: Detail{Kind: kind, Name: c.callee.Name()}, Value: t.operand(c, operand), Node: e, Op: c.expr}, nil)
	}
}

func (t *tracer) roleSinks(c *call, role catalog.Role) {
	switch role := role.(type) {
	case catalog.Route:
		t.routeSinks(c, role)
	case catalog.Redirect:
		t.sink(c, LinkSink, role.Arg)
	case catalog.Fetch:
		t.sink(c, FetchSink, role.Arg)
	case catalog.Store:
		t.sink(c, ExposeSink, role.Value)
	case catalog.SetHeader:
		t.headerSinks(c, role)
	case catalog.Sort:
		if by, _ := t.functionIn(c.args[len(c.args)-1]); len(c.args) == 1 || by != nil && hasRole[catalog.Compare](by) {
			t.sink(c, OrderSink, 0)
		}
	case catalog.Compare:
		t.orderSink(c.cur, c.operand(0), c.operand(1))
	case catalog.WriteRow:
		t.sink(c, RowSink, 0)
	case catalog.ParseHTML:
		t.sink(c, TemplateSink, 0)
	case catalog.RespondJSON:
		t.responseSink(c, role.Arg)
	case catalog.EncodeJSON:
		if t.encodesResponse(c) {
			t.responseSink(c, role.Arg)
		}
	case catalog.Cut:
		t.cutCallSink(c, role)
	case catalog.Replace:
		old, _ := t.constantString(c.operand(role.Old))
		if with, known := t.constantString(c.operand(role.New)); known && with == "" && len(old) > 1 && strings.HasSuffix(old, t.policy.Separator) {
			t.cutCallSink(c, catalog.Cut{Op: catalog.TrimPrefix, Arg: role.Arg, Needle: role.Old})
		}
	case catalog.Decode:
		t.cutCallSink(c, catalog.Cut{Op: catalog.Unpack, Arg: role.Arg, Needle: catalog.None})
	case catalog.Suffix:
		t.cutCallSink(c, catalog.Cut{Op: catalog.TakeSuffix, Arg: catalog.Receiver, Needle: catalog.None})
	case catalog.FilePath:
		for _, arg := range c.args {
			t.noteFileName([]Value{t.eval(arg), text("/", arg)})
		}
	case catalog.Append:
		t.appendSink(c.expr, c.operand(role.Target), t.appended(c, role))
	case catalog.Format:
		t.precisionSinks(c, role.Template)
		for _, format := range t.operand(c, role.Template) {
			t.joinSinks(c.expr, t.formatPieces(c, format, role.Template))
		}
	case catalog.Concat, catalog.JoinSlice:
		if pieces, ok := t.joinPieces(c, role); ok {
			t.joinSinks(c.expr, pieces)
		}
	}
}

// requestIDSinks emits a sink for a value that a call makes a request ID: by the
// callee's name, as WithRequestID does, or by the key before it in a log call or a store.
func (t *tracer) requestIDSinks(c *call) {
	keyed := c.callee.logs || hasRole[catalog.Store](c.callee)
	if !keyed && !c.callee.words.EndsInRequestID() {
		return
	}
	for i, arg := range c.args {
		if t.classOf(arg).isString && t.info.Types[arg].Value == nil && (!keyed || i > 0 && t.namesRequestID(c.args[i-1])) {
			t.emit(Sink{Detail: Detail{Kind: RequestSink}, Value: t.eval(arg), Node: arg}, nil)
		}
	}
}

// namesRequestID reports whether a key is called after request IDs.
func (t *tracer) namesRequestID(key ast.Expr) bool {
	if lit, ok := key.(*ast.CompositeLit); ok {
		key = lit.Type
	}
	name := t.name(t.nameOf(key))
	return name.Has("requestid", "reqid") || name.Has("id") && name.Has("request", "req", "correlation")
}

func (t *tracer) headerSinks(c *call, role catalog.SetHeader) {
	key := t.operand(c, role.Key)
	if _, ok := t.headerIn(key); ok {
		t.sink(c, RequestSink, role.Value)
	}
	side := role.Side
	if side == catalog.Either && c.recv != nil {
		side, _ = t.sideOf(c.recv)
	}
	if side == catalog.Response {
		t.sink(c, ExposeSink, role.Value)
	}
	if side != catalog.Request && slices.ContainsFunc(key, func(s Shape) bool { return strings.EqualFold(s.Outline(), "Location") }) {
		t.sink(c, LinkSink, role.Value)
	}
}

func (t *tracer) logSinks(c *call) {
	for _, arg := range c.args {
		if tv := t.info.Types[arg]; tv.Value == nil && t.class(tv.Type).carries {
			t.emit(Sink{Detail: Detail{Kind: ExposeSink, Name: c.callee.Name()}, Value: t.eval(arg), Node: arg, Op: c.expr}, nil)
		}
	}
}

// isLogged reports whether the expression at cur is a direct argument of a log call, or an entry of a literal that is.
func (t *tracer) isLogged(cur *Cursor) bool {
	for outer := range cur.Parent().enclosing() {
		switch node := outer.Node().(type) {
		case *ast.ParenExpr, *ast.KeyValueExpr, *ast.CompositeLit:
		case *ast.CallExpr:
			c := t.calls[node]
			return c != nil && c.callee != nil && c.callee.logs
		default:
			return false
		}
	}
	return false
}
