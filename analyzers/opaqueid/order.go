package opaqueid

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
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
}
