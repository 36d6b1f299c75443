package opaqueid

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/query"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/suite/rule"
)

var orderRule = &rule.Rule{Name: "opaqueid/order", Check: checkOrder}

func checkOrder(pass *rule.Pass) {
	if pass.Flow.OwnsFormat() {
		return
	}
	trust := pass.Policy.RequestIDs.ByName
	for _, sink := range pass.Flow.Sinks(model.OrderSink) {
		id, ok := request.IDIn(sink.Value, trust)
		if _, both := request.IDIn(sink.Context, trust); ok && (both || sink.Context == nil) {
			pass.About(sink, id).Report(sink.Op, id.Text, "%s orders request IDs (%s), which say nothing of time; order by a timestamp", syntax.Quote(sink.Op), origin(id))
		}
	}
	if trust == policy.TrustAll {
		checkOrderBy(pass)
	}
}

// Each matches the first key of an ordering, without its table. A later key only breaks ties.
const sortKey = `\s*-?(?:\S+\.)?["\x60\[]?(\w+)`

var (
	orderByClause = lazy.Regexp(`(?i)\border\s+by\s` + sortKey)
	orderByCall   = lazy.Regexp(`^` + sortKey)
)

// checkOrderBy reports the queries that are ordered by a column which is named as a request ID:
//
//	db.Query("SELECT * FROM log ORDER BY request_id")
//	db.Order("request_id DESC")
func checkOrderBy(pass *rule.Pass) {
	for _, c := range pass.Flow.Calls {
		if c.Callee == nil || c.Callee.Logs || len(c.Callee.Roles) > 0 || c.Callee.Words.Has("errorf", "printf") {
			continue
		}
		for i, arg := range c.Args {
			if !pass.Flow.ClassOf(arg).IsString {
				continue
			}
			for _, text := range pass.Flow.Eval(arg) {
				var keys [][]string
				if query.Verb(text) != "" {
					keys = orderByClause().FindAllStringSubmatch(text.Outline(), -1)
				} else if i == 0 && ordersQuery(c) {
					keys = orderByCall().FindAllStringSubmatch(text.Outline(), 1)
				}
				for _, key := range keys {
					if column := key[1]; pass.Flow.Words(column).IsRequestID() {
						pass.ReportOnce(pass.Scope.Site(arg), strings.ToLower(column),
							"this query orders by %s, and request IDs say nothing of time; order by a timestamp", column)
					}
				}
			}
		}
	}
}

// ordersQuery reports whether a call gives a query builder its first key to order by.
func ordersQuery(c *model.Call) bool {
	isOrder := func(name string) bool { return slices.Contains([]string{"Order", "OrderBy", "OrderExpr"}, name) }
	if c.Recv == nil || !isOrder(c.Func.Name()) {
		return false
	}
	for node := range ast.Preorder(c.Recv) {
		if earlier, ok := node.(*ast.SelectorExpr); ok && isOrder(earlier.Sel.Name) {
			return false
		}
	}
	return true
}
