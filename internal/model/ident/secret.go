package ident

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// SecretSinks emits the sink of an assignment that makes a secret, although its target is not named as one:
//
//	return Token(s)
//	Token{xid.New()}
//	http.Cookie{Name: "session", Value: s}
func (m *Model) SecretSinks(a flow.Assignment) {
	m.conversionSink(a.Expr, a.Function)
	holder := syntax.NamedType(a.Holder)
	if a.Form != flow.FieldForm || holder == nil {
		return
	}
	if a.Field.Embedded() && m.Class(a.Holder).Held == a.Field.Origin() {
		m.namedSecretSink(holder.Name(), holder.Name(), a.Expr, a.Function)
	} else if holder.Name() == "Cookie" && a.Name == "Value" {
		m.cookieSink(m.cookieName(a), a.Expr)
	}
}

// SecretCallSinks is SecretSinks for the arguments of a call:
//
//	conn.SetToken(s)
//	c.SetCookie("session", s, maxAge, path, domain, true, true)
func (m *Model) SecretCallSinks(c *model.Call) {
	for _, arg := range c.Args {
		m.conversionSink(arg, c.Caller)
	}
	switch words := c.Callee.Words; {
	case len(words) < 2 || len(c.Args) == 0 || !words[:1].Has("set", "with") || !m.ClassOf(c.Args[0]).IsString:
	case len(c.Args) == 1:
		m.namedSecretSink(c.Func.Name(), "the argument of "+c.Callee.Name(), c.Args[0], c.Caller)
	case c.Func.Name() == "SetCookie" && c.Callee.Summary == nil && c.Body == nil && m.ClassOf(c.Args[1]).IsString:
		m.cookieSink(c.Args[0], c.Args[1])
	}
}

func (m *Model) conversionSink(e ast.Expr, in *flow.Function) {
	conversion, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || len(conversion.Args) != 1 || !m.Info.Types[conversion.Fun].IsType() {
		return
	}
	if to := syntax.NamedType(m.Info.TypeOf(conversion)); to != nil {
		m.namedSecretSink(to.Name(), "a "+to.Name(), conversion.Args[0], in)
	}
}

// namedSecretSink emits a sink at e, if the name of a type or a setter is that of a secret.
func (m *Model) namedSecretSink(name, destination string, e ast.Expr, in *flow.Function) {
	if m.Words(name).IsSecret() && !m.GuardsNothing(name, in, destination) {
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.SecretSink, Name: destination, Flags: model.Implied}, Value: m.Eval(e), Node: e})
	}
}

// cookieName returns the expression that names the cookie whose value an assignment sets, or nil.
func (m *Model) cookieName(a flow.Assignment) ast.Expr {
	for _, other := range m.Assignments {
		if other.Name != "Name" || other.Function != a.Function || other.Expr == nil || syntax.NamedType(other.Holder) != syntax.NamedType(a.Holder) {
			continue
		}
		lit := literalOf(other)
		switch {
		case a.Base == nil && lit == literalOf(a),
			a.Base != nil && other.Base != nil && types.ExprString(a.Base) == types.ExprString(other.Base),
			a.Base != nil && lit != nil && slices.ContainsFunc(m.Origins(a.Base, 1), func(e ast.Expr) bool { return syntax.Pointee(e) == lit }):
			return other.Expr
		}
	}
	return nil
}

// literalOf returns the literal in which an assignment sets a field, or nil.
func literalOf(a flow.Assignment) ast.Node {
	if a.Base != nil {
		return nil
	}
	return a.Cur.Innermost((*ast.CompositeLit)(nil)).Node()
}

// cookieSink emits a sink for a cookie's value, if its name is a session's: by its text, or else by the variable that holds it.
func (m *Model) cookieSink(name, val ast.Expr) {
	if name == nil {
		return
	}
	isSession := func(p value.Part) bool { return m.Words(p.Text).IsSessionCookie() }
	if slices.ContainsFunc(m.Eval(name).Parts(value.Text), isSession) || m.Words(m.NameOf(name)).IsSessionCookie() {
		d := model.Detail{Kind: model.SecretSink, Name: "the value of a session cookie", Flags: model.Implied}
		m.Emit(model.Sink{Detail: d, Value: m.Eval(val), Node: val})
	}
}
