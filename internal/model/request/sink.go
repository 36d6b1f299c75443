package request

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// RoleSinks emits the sinks of a call in a role that sends something away.
func (m *Model) RoleSinks(c *model.Call, role catalog.Role) {
	switch role := role.(type) {
	case catalog.Redirect:
		m.EmitOperand(c, model.LinkSink, role.Arg)
	case catalog.Fetch:
		m.EmitOperand(c, model.FetchSink, role.Arg)
	case catalog.Store:
		m.EmitOperand(c, model.ExposeSink, role.Value)
	case catalog.SetHeader:
		m.headerSinks(c, role)
	case catalog.WriteRow:
		if !m.writesToTerminal(c) {
			m.EmitOperand(c, model.RowSink, 0)
		}
	case catalog.ParseHTML:
		m.EmitOperand(c, model.TemplateSink, 0)
	case catalog.RespondJSON:
		m.responseSink(c, role.Arg)
	case catalog.EncodeJSON:
		if m.encodesResponse(c) {
			m.responseSink(c, role.Arg)
		}
	}
}

// IDSinks emits a sink for a value that a call makes a request ID, by the callee's name or by the key before it:
//
//	WithRequestID(ctx, v)
//	slog.Info("done", "request_id", v)
func (m *Model) IDSinks(c *model.Call) {
	keyed := c.Callee.Logs || model.HasRole[catalog.Store](c.Callee)
	if !keyed && !c.Callee.Words.EndsInRequestID() {
		return
	}
	for i, arg := range c.Args {
		if m.ClassOf(arg).IsString && m.Info.Types[arg].Value == nil && (!keyed || i > 0 && m.namesRequestID(c.Args[i-1])) {
			m.Emit(model.Sink{Detail: model.Detail{Kind: model.RequestSink}, Value: m.Eval(arg), Node: arg})
		}
	}
}

// namesRequestID reports whether a key is called after request IDs.
func (m *Model) namesRequestID(key ast.Expr) bool {
	if lit, ok := key.(*ast.CompositeLit); ok {
		key = lit.Type
	}
	name := m.Words(m.NameOf(key))
	return name.Has("requestid", "reqid") || name.Has("id") && name.Has("request", "req", "correlation")
}

// LogSinks emits a sink for each value that a call logs.
func (m *Model) LogSinks(c *model.Call) {
	for _, arg := range c.Args {
		if tv := m.Info.Types[arg]; tv.Value == nil && m.Class(tv.Type).Carries {
			m.Emit(model.Sink{Detail: model.Detail{Kind: model.ExposeSink, Name: c.Callee.Name()}, Value: m.Eval(arg), Node: arg, Op: c.Expr})
		}
	}
}

// A Middleware is a reference to a library's middleware.
type Middleware struct {
	Node   ast.Expr
	Symbol string
	Checks bool // it replaces a malformed request ID; otherwise it accepts any
	// OnlyKeeps says that it does no harm by itself, but only where the program has a [Reader].
	OnlyKeeps bool
}

// Middlewares returns the stock middleware for request IDs that the package installs, and neither switches off nor guards.
func (m *Model) Middlewares(references []model.Reference) []Middleware {
	var list []Middleware
	for _, r := range references {
		off := r.Call != nil && len(r.Call.Args) == 1 && m.Info.Types[r.Call.Args[0]].Value == constant.MakeBool(false)
		role, trusts := model.RoleOf[catalog.TrustInbound](r.Callee)
		if checks := model.HasRole[catalog.CheckInbound](r.Callee); checks || trusts && !off {
			list = append(list, Middleware{r.Name, r.Callee.Symbol, checks, role.OnlyKeeps})
		}
	}
	return slices.DeleteFunc(list, func(stock Middleware) bool { return !stock.Checks && m.isGuarded(stock.Node) })
}
