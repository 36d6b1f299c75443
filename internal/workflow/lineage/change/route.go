package change

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// A route's subject is the pattern as its own statement spells it. That is too little to know a route by, since many
// are /{id}, and too much, since it changes when the route goes into a group or to another router.
// So a route is known by its service, its method and the path that clients request.

var (
	parameter  = lazy.Regexp(`\{[^/]*\}|[:*][^/]*`)
	httpMethod = lazy.Regexp(`(?i)^(?:"|method)?(get|head|post|put|patch|delete|options)\b`)
)

// An endpoint is what clients request.
type endpoint struct {
	method string // several are separated by spaces; empty if the statement names none
	path   string // without its parameters' names; empty for a finding that is no route's
}

func endpointOf(s *spot) (e endpoint) {
	e.path = strings.TrimSuffix(parameter().ReplaceAllString(s.Served, "{}"), "/")
	if s.piece != nil && e.path != "" {
		e.method = methodOf(s.statement())
	}
	return e
}

// sharesMethod reports whether two endpoints may have the same method.
func (e endpoint) sharesMethod(other endpoint) bool {
	return e.method == "" || other.method == "" ||
		slices.ContainsFunc(strings.Fields(e.method), func(method string) bool { return strings.Contains(other.method, method) })
}

// isWhole reports whether the path can be all of it. One that begins with a parameter lies under a prefix that is not known.
func (e endpoint) isWhole() bool { return e.path != "" && !strings.HasPrefix(e.path, "/{}") }

// sameRoute reports whether two registrations may be one route. They are not if the handler
// changed together with the path or the method.
//
//	users.Delete("/{id}", DeleteUser)    is not    invoices.Post("/{id}", CreateInvoice)
func sameRoute(old, now *spot) bool {
	was, is := handlerOf(old), handlerOf(now)
	if was == nil || is == nil {
		return true
	}
	if old.path != now.path && types.ExprString(was) != types.ExprString(is) {
		return false
	}
	isNamed := lastName(was) != "" && lastName(was) != "nil"
	return isNamed && lastName(was) == lastName(is) || old.sharesMethod(now.endpoint)
}

// matchEndpoints matches the routes that a service has under the same method and path, whatever became of their code.
func (m *matcher) matchEndpoints() {
	m.join(always, func(s *spot) spotKey {
		if !s.isWhole() || s.method == "" {
			return spotKey{}
		}
		return spotKey{rule: s.Rule, before: s.Service, code: s.path, after: s.method}
	})
}

// matchRemounted matches the routes that are left, where only one version shows the method or all of the path.
func (m *matcher) matchRemounted() {
	m.join(func(old, now *spot) bool { return old.sharesMethod(now.endpoint) }, func(s *spot) spotKey {
		if !s.isWhole() {
			return spotKey{}
		}
		return spotKey{rule: s.Rule, before: s.Service, code: s.path}
	})
	left := map[string][]*spot{}
	for _, old := range m.oldSpots {
		if old.path != "" {
			left[old.Service] = append(left[old.Service], old)
		}
	}
	for _, now := range m.nowSpots {
		i := slices.IndexFunc(left[now.Service], func(old *spot) bool {
			return old.mate == nil && now.path != "" && (liesUnder(old, now) || liesUnder(now, old))
		})
		if i >= 0 {
			mate(left[now.Service][i], now)
		}
	}
}

// versioning matches the segments of a prefix that say nothing of what lies under it.
var versioning = lazy.Regexp(`^(api|v\d+\w*|\{\})?$`)

// liesUnder reports whether one route is another without a prefix that idlint cannot see: its function gets the router from
// elsewhere, and is the same function, or is about what the prefix names.
//
//	func (r *AccountRoutes) Setup(g *gin.RouterGroup) { g.DELETE("/:id", r.remove) }    is    DELETE /api/v1/accounts/{id}
func liesUnder(short, long *spot) bool {
	prefix, ok := strings.CutSuffix(long.path, short.path)
	if !ok || short.piece == nil || !short.sharesMethod(long.endpoint) {
		return false
	}
	if long.piece != nil && short.piece.twin == long.piece && sameRoute(short, long) {
		return true
	}
	if len(short.piece.parameters()) == 0 {
		return false
	}
	named := slices.DeleteFunc(strings.Split(prefix, "/"), versioning().MatchString)
	if len(named) == 0 {
		return short.isWhole()
	}
	return inCommon(stems(named[len(named)-1]), stems(path.Base(short.piece.dir())+" "+path.Base(short.File)+" "+short.piece.name)) > 0
}

// handlerOf returns the last argument of the call that registers a route, out of the calls that wrap it.
// It is nil if there is none but the path, as for a group.
func handlerOf(s *spot) (handler ast.Expr) {
	call, _ := s.leaf().Innermost((*ast.CallExpr)(nil)).Node().(*ast.CallExpr)
	if call == nil || len(call.Args) < 2 {
		return nil
	}
	for call != nil && len(call.Args) > 0 {
		handler = call.Args[len(call.Args)-1]
		call, _ = handler.(*ast.CallExpr)
	}
	return handler
}

// methodOf returns the HTTP methods that a statement names: the one that it calls, as Get(, or those that it passes, as "GET /x" or MethodGet.
func methodOf(s *statement) string {
	var passed []string
	for i, w := range s.words {
		switch match := httpMethod().FindStringSubmatch(w.text); {
		case match == nil:
		case match[0] != match[1]:
			passed = append(passed, strings.ToLower(match[1]))
		case passed == nil && i+1 < len(s.words) && s.words[i+1].kind == token.LPAREN:
			return strings.ToLower(match[1])
		}
	}
	return strings.Join(passed, " ")
}
