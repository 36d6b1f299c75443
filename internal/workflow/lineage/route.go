package lineage

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// A route's subject is the pattern as its own statement spells it. That is too little to know a route by, since many
// are /{id}, and too much, since it changes when the route goes into a group or to another router.

const routeRule = "publicid/route"

var (
	parameter  = lazy.Regexp(`\{[^/]*\}|[:*][^/]*`)
	httpMethod = lazy.Regexp(`(?i)^(?:"|method)?(get|head|post|put|patch|delete|options)\b`)
)

// pathOf returns the path that clients request for a route, without its parameters' names.
func pathOf(s *spot) string {
	return strings.TrimSuffix(parameter().ReplaceAllString(s.Served, "{}"), "/")
}

// sameRoute reports whether two registrations may be one route. They are not if the handler
// changed together with the path or the method.
//
//	users.Delete("/{id}", DeleteUser)    is not    invoices.Post("/{id}", CreateInvoice)
func sameRoute(old, now *spot) bool {
	was, is := handlerOf(old), handlerOf(now)
	if was == nil || is == nil {
		return true
	}
	if pathOf(old) != pathOf(now) && types.ExprString(was) != types.ExprString(is) {
		return false
	}
	oldMethod, method := methodOf(old.statement()), methodOf(now.statement())
	isNamed := lastName(was) != "" && lastName(was) != "nil"
	return isNamed && lastName(was) == lastName(is) || oldMethod == method || oldMethod == "" || method == ""
}

// matchRespelled matches the routes whose pattern changed, although their URL did not.
func (m *matcher) matchRespelled() {
	// The path is the same. If it begins with a parameter, its real beginning is not known.
	m.subject = pathOf
	m.step(func(s *spot) spotKey {
		if s.Rule != routeRule || s.piece == nil || strings.HasPrefix(pathOf(s), "/{}") {
			return spotKey{}
		}
		return spotKey{before: s.Service, code: routeRule}
	})
	// A prefix, such as /v1, has gone to the package that mounts the router, or has come from there.
	m.subject = func(*spot) string { return "" }
	m.stepIf(func(old, now *spot) bool {
		return (strings.HasSuffix(pathOf(old), pathOf(now)) || strings.HasSuffix(pathOf(now), pathOf(old))) && m.same(old, now)
	}, func(s *spot) spotKey {
		if s.Rule != routeRule || s.piece == nil || s.home() == nil {
			return spotKey{}
		}
		return spotKey{home: s.home(), code: routeRule}
	})
}

// handlerOf returns the last argument of the call that registers a route, out of the calls that wrap it.
// It is nil if there is none but the path, as for a group.
func handlerOf(s *spot) (handler ast.Expr) {
	for at := range s.leaf().Enclosing((*ast.CallExpr)(nil)) {
		call := at.Node().(*ast.CallExpr)
		for more := len(call.Args) > 1; more; more = call != nil && len(call.Args) > 0 {
			handler = call.Args[len(call.Args)-1]
			call, _ = handler.(*ast.CallExpr)
		}
		break
	}
	return handler
}

// methodOf returns the first HTTP method that a statement names, as Get(, "GET /x" or MethodGet; or "".
func methodOf(s *statement) string {
	for i, w := range s.words {
		isCalled := i+1 < len(s.words) && s.words[i+1].kind == token.LPAREN
		if match := httpMethod().FindStringSubmatch(w.text); match != nil && (isCalled || match[0] != match[1]) {
			return strings.ToLower(match[1])
		}
	}
	return ""
}
