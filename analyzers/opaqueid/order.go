package opaqueid

import (
	_ "embed"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed order.md
var orderDoc string

var orderRule = &rule.Rule{Name: "opaqueid/order", Doc: orderDoc, Check: checkOrder}

func checkOrder(pass *rule.Pass) {
	if pass.Flow.OwnsFormat {
		return
	}
	trust := pass.Policy.RequestIDs.ByName
	for _, sink := range pass.Flow.Sinks(flow.OrderSink) {
		id, ok := sink.Value.RequestID(trust)
		if _, both := sink.Context.RequestID(trust); ok && (both || sink.Context == nil) {
			pass.Report(sink.Op, id.Text, "%s orders request IDs (%s), which say nothing of time; order by a timestamp", rule.Quote(sink.Op), id.Origin())
		}
	}
}
