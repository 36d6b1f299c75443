package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

// webResult returns the result of a call in a role that reads a request or makes a router.
func (t *tracer) webResult(c *call, role catalog.Role) (Value, bool) {
	switch role := role.(type) {
	case catalog.RequestID:
		return requestID(c.callee.Name(), role), true
	case catalog.GetHeader:
		return t.readHeader(c.expr, c.recv, t.operand(c, role.Key), role.Side), true
	case catalog.Load:
		if hasRole[catalog.Store](c.callee) && len(c.args) > 1 {
			return unknown, true
		}
		return t.load(c.operand(role.Key), role), true
	case catalog.PathParam:
		return t.pathParam(t.operand(c, role.Key)), true
	case catalog.QueryValue:
		return single(Part{Kind: URLValue}), true
	case catalog.Route:
		if role.Nests && !role.InPlace {
			return t.nestedPrefix(c, role), true
		}
	}
	return nil, false
}

func (t *tracer) isRequestIDHeader(name string) bool {
	return slices.Contains(t.policy.RequestIDs.Headers, strings.ToLower(name))
}

// headerIn returns the request-ID header that a key may name.
func (t *tracer) headerIn(key Value) (string, bool) {
	for _, shape := range key {
		if name, ok := shape.Constant(); ok && t.isRequestIDHeader(name) {
			return name, true
		}
	}
	return "", false
}

func (t *tracer) readHeader(read, headers ast.Expr, key Value, side catalog.Side) Value {
	var traits Traits
	if side == catalog.Either {
		side, traits = t.sideOf(headers)
	}
	if side == catalog.Request {
		traits |= Inbound
	}
	return t.header(read, key, traits)
}

// header returns the value of the header with a name, which is read at an expression.
func (t *tracer) header(read ast.Expr, key Value, traits Traits) Value {
	name, ok := t.headerIn(key)
	if !ok {
		// A helper reads whichever header it is asked for, so its callers decide.
		wrappers := key.filter(func(s Shape) bool { return len(s) == 1 && s[0].Kind == Input && !s[0].Has(Passed) })
		return orUnknown(wrappers.mark(headerName|traits, Input))
	}
	if slices.ContainsFunc(t.checks, func(e ast.Expr) bool { return e.Pos() <= read.Pos() && t.repeats(e, read) }) {
		traits |= Checked
	}
	return single(Part{Kind: RequestID, Traits: traits, Text: "the " + name + " header", node: read})
}

// repeats reports whether two expressions of one declaration are spelt alike.
func (t *tracer) repeats(earlier, later ast.Expr) bool {
	const nearby = 2000 // bytes; what lies further back checked another request
	return later.Pos()-earlier.Pos() < nearby && t.scope.FileAt(earlier.Pos()) == t.scope.FileAt(later.Pos()) &&
		types.ExprString(earlier) == types.ExprString(later)
}

// sideOf tells from the expression that gives an http.Header whose it is. That of an http.Response is a provider's.
func (t *tracer) sideOf(headers ast.Expr) (catalog.Side, Traits) {
	for _, origin := range t.origins(headers, 2) {
		switch e := origin.(type) {
		case *ast.SelectorExpr:
			if holder := t.info.TypeOf(e.X); isType(holder, "net/http", "Response") {
				return catalog.Either, Provider
			} else if isType(holder, "net/http", "Request") && !t.isOutbound(e.X) {
				return catalog.Request, 0
			}
		case *ast.CallExpr:
			if c := t.calls[e]; c != nil && c.recv != nil && isResponseWriter(t.info.TypeOf(c.recv)) {
				return catalog.Response, 0
			}
		}
	}
	return catalog.Either, 0
}

// isOutbound reports whether a request was made in this package, to be sent.
func (t *tracer) isOutbound(request ast.Expr) bool {
	return slices.ContainsFunc(t.origins(request, 2), func(e ast.Expr) bool {
		made, _ := e.(*ast.CallExpr)
		c := t.calls[made]
		return c != nil && c.callee != nil && hasRole[catalog.Fetch](c.callee)
	})
}

func isResponseWriter(typ types.Type) bool {
	if typ == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(typ, true, nil, "WriteHeader")
	return method != nil && !isType(typ, "archive/tar", "Writer")
}

// load returns what a context or per-request store holds under a key.
func (t *tracer) load(key ast.Expr, role catalog.Load) Value {
	if key == nil {
		return unknown
	}
	name, _ := t.constantString(key)
	stock := name != "" && name == role.RequestKey
	if obj := t.objectOf(key); obj != nil && !stock {
		_, stock = catalog.Find[catalog.RequestIDKey](rolesOf(obj, ""))
	}
	if stock {
		return single(Part{Kind: RequestID, Text: "the context key " + types.ExprString(key)})
	}
	stored := t.keyed[t.contextKey(key)]
	if stored == nil {
		return unknown
	}
	// Storing a client's text in a context is reported there, not again wherever it is loaded.
	return orUnknown(t.contents(stored).only(RequestID, RecordID)).mark(Checked, RequestID)
}

// pathParam returns the value of the route parameter with a name.
func (t *tracer) pathParam(key Value) Value {
	value := single(Part{Kind: URLValue})
	for _, shape := range key {
		if name, ok := shape.Constant(); ok && t.name(name).IsRecordID() && !t.policy.IsPublicID(name) {
			value = union(value, single(Part{Kind: RecordID, Text: "the route parameter " + name}))
		} else if len(shape) == 1 && shape[0].Kind == Input {
			// Whether this is a record ID depends on the name that a caller asks for.
			wrapper := shape[0]
			wrapper.Traits |= paramName
			value = union(value, single(wrapper))
		}
	}
	return value
}
