package request

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

func (m *Model) isRequestIDHeader(name string) bool {
	return slices.Contains(m.Policy.RequestIDs.Headers, strings.ToLower(name))
}

// HeaderIn returns the request-ID header that a key may name.
func (m *Model) HeaderIn(key value.Value) (string, bool) {
	for _, shape := range key {
		if name, ok := shape.Constant(); ok && m.isRequestIDHeader(name) {
			return name, true
		}
	}
	return "", false
}

func (m *Model) readHeader(read, headers, key ast.Expr, side catalog.Side) value.Value {
	var traits value.Traits
	if side == catalog.Either {
		side, traits = m.sideOf(headers)
	}
	if side == catalog.Request {
		traits |= model.Inbound
	}
	return m.Header(read, key, traits)
}

// Header returns the value of the header that key names, which is read at an expression.
func (m *Model) Header(read, key ast.Expr, traits value.Traits) value.Value {
	if key == nil {
		return value.Opaque
	}
	keys := m.Eval(key)
	if name, ok := m.HeaderIn(keys); ok {
		return value.Of(value.Part{Kind: model.RequestID, Traits: traits, Text: "the " + name + " header", Node: read})
	}
	// A helper reads whichever header it is asked for, so its callers decide.
	wrappers := keys.Filter(func(s value.Shape) bool { return s.Is(value.Input) && !s[0].Has(value.Passed) })
	if len(wrappers) > 0 {
		return wrappers.Mark(value.Keyed|model.HeaderKey|traits, value.Input)
	}
	if setting := m.headerSetting(key); setting != "" {
		return value.Of(value.Part{Kind: model.RequestID, Traits: traits, Text: "the header that " + setting + " names", Node: read})
	}
	if traits&model.Inbound != 0 {
		return value.Union(value.Opaque, value.Of(value.Part{Kind: model.HeaderValue}))
	}
	return value.Opaque
}

// headerSetting returns the name of the setting that gives a header's name, if that speaks of request IDs, and else "":
//
//	cfg.RequestIDHeader
//	cfg.RequestID.Header
//	os.Getenv("REQUEST_ID_HEADER")
func (m *Model) headerSetting(key ast.Expr) string {
	for _, e := range m.Origins(key, 2) {
		if m.Info.Types[e].Value != nil {
			continue
		}
		var spellings []string
		if call, ok := e.(*ast.CallExpr); ok {
			for _, arg := range call.Args {
				spellings = append(spellings, m.NameOf(arg))
			}
			e = call.Fun
		} else if pointer, ok := e.(*ast.StarExpr); ok {
			e = pointer.X
		}
		spellings = append(spellings, m.NameOf(e))
		if selector, ok := e.(*ast.SelectorExpr); ok {
			spellings = append(spellings, m.NameOf(selector.X)+"."+selector.Sel.Name)
			if holder := syntax.NamedType(m.Info.TypeOf(selector.X)); holder != nil {
				spellings = append(spellings, holder.Name()+"."+selector.Sel.Name)
			}
		}
		if i := slices.IndexFunc(spellings, func(name string) bool { return m.Words(name).IsRequestIDHeader() }); i >= 0 {
			return spellings[i]
		}
	}
	return ""
}

// ReadKey is the same for all the ways to read or set one header of the client's request, and else the expression's text.
func (m *Model) ReadKey(e ast.Expr) string {
	var headers, key ast.Expr
	side := catalog.Either
	if index, ok := e.(*ast.IndexExpr); ok {
		headers, key = index.X, index.Index
	} else if c := m.CallAt(e); c == nil {
		return types.ExprString(e)
	} else if get, ok := model.RoleOf[catalog.GetHeader](c.Callee); ok {
		headers, key, side = c.Recv, c.Arg(get.Key), get.Side
	} else if set, ok := model.RoleOf[catalog.SetHeader](c.Callee); ok {
		headers, key, side = c.Recv, c.Arg(set.Key), set.Side
	}
	if side == catalog.Either && headers != nil {
		side, _ = m.sideOf(headers)
	}
	if side != catalog.Request || key == nil {
		return types.ExprString(e)
	}
	if name, ok := m.ConstantString(key); ok {
		return "header " + strings.ToLower(name)
	}
	return "header " + types.ExprString(key)
}

// isGuarded reports whether the declaration that installs a middleware also holds, or names, a function that drops a malformed request ID.
func (m *Model) isGuarded(middleware ast.Node) bool {
	installer := m.DeclarationAt(middleware.Pos())
	return slices.ContainsFunc(m.Calls, func(c *model.Call) bool {
		if !m.dropsMalformed(c) {
			return false
		}
		guard := c.Caller.TopLevel().Obj
		for node := range ast.Preorder(installer) {
			if id, ok := node.(*ast.Ident); node == c.Expr || ok && guard != nil && m.Info.Uses[id] == guard {
				return true
			}
		}
		return false
	})
}

// dropsMalformed reports whether a call takes the client's request ID off the request, in a function that has validated it:
//
//	if !valid(r.Header.Get("X-Request-Id")) { r.Header.Del("X-Request-Id") }
func (m *Model) dropsMalformed(c *model.Call) bool {
	if c.Func == nil || c.Recv == nil || c.Caller == nil || len(c.Args) == 0 || c.Func.Name() != "Del" && c.Func.Name() != "Set" {
		return false
	}
	_, named := m.HeaderIn(m.Eval(c.Args[0]))
	if side, _ := m.sideOf(c.Recv); !named || side != catalog.Request {
		return false
	}
	isInbound := func(e ast.Expr) bool {
		return slices.ContainsFunc(m.Eval(e).Parts(model.RequestID), func(p value.Part) bool { return p.Has(model.Inbound) })
	}
	return slices.ContainsFunc(m.CallsIn(c.Caller, token.NoPos), func(check *model.Call) bool {
		return check.Validates() && slices.ContainsFunc(check.Args, isInbound)
	})
}

// sideOf tells from the expression that gives an http.Header whose it is: r.Header is the
// client's, w.Header() the server's own, and resp.Header a provider's.
func (m *Model) sideOf(headers ast.Expr) (catalog.Side, value.Traits) {
	for _, origin := range m.Origins(headers, 2) {
		switch e := origin.(type) {
		case *ast.SelectorExpr:
			if holder := m.Info.TypeOf(e.X); syntax.IsType(holder, "net/http", "Response") {
				return catalog.Either, model.Provider
			} else if syntax.IsType(holder, "net/http", "Request") && !m.isOutbound(e.X) {
				return catalog.Request, 0
			}
		case *ast.CallExpr:
			if headers, ok := model.RoleOf[catalog.Headers](m.CalleeAt(e)); ok {
				return headers.Side, 0
			}
			if c := m.CallAt(e); c != nil && c.Recv != nil && isResponseWriter(m.Info.TypeOf(c.Recv)) {
				return catalog.Response, 0
			}
		}
	}
	return catalog.Either, 0
}

// isOutbound reports whether a request was made in this package, to be sent: req, _ := http.NewRequest(…).
func (m *Model) isOutbound(request ast.Expr) bool {
	return slices.ContainsFunc(m.Origins(request, 2), func(e ast.Expr) bool { return model.HasRole[catalog.Fetch](m.CalleeAt(e)) })
}

func isResponseWriter(typ types.Type) bool {
	if typ == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(typ, true, nil, "WriteHeader")
	return method != nil && !syntax.IsType(typ, "archive/tar", "Writer")
}

func (m *Model) headerSinks(c *model.Call, role catalog.SetHeader) {
	key := c.Value(role.Key)
	if _, ok := m.HeaderIn(key); ok {
		m.EmitOperand(c, model.RequestSink, role.Value)
	}
	side := role.Side
	if side == catalog.Either && c.Recv != nil {
		side, _ = m.sideOf(c.Recv)
	}
	if side == catalog.Response {
		m.EmitOperand(c, model.ExposeSink, role.Value)
	}
	if side != catalog.Request && slices.ContainsFunc(key, func(s value.Shape) bool { return strings.EqualFold(s.Outline(), "Location") }) {
		m.EmitOperand(c, model.LinkSink, role.Value)
	}
}
