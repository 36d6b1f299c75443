package opaqueid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/suite/rule"
)

var uncheckedRule = &rule.Rule{Name: "opaqueid/unchecked", Check: checkUnchecked}

func checkUnchecked(pass *rule.Pass) {
	if slices.ContainsFunc(pass.Flow.Middlewares, func(m request.Middleware) bool { return m.Checks }) {
		return
	}
	for _, m := range pass.Flow.Middlewares {
		pass.Report(m.Node, m.Symbol, "%s takes any unchecked client text as the request ID; in its place, install middleware that replaces a malformed one", syntax.Quote(m.Node))
	}
	for _, sink := range pass.Flow.Sinks(model.ExposeSink) {
		for _, id := range sink.Value.Parts(model.RequestID) {
			if id.Has(model.Inbound) && !id.Has(value.Checked) {
				pass.About(sink, id).Report(id.Node, strings.ToLower(id.Text), "%s is unchecked client text, and reaches %s; validate it, and replace it if it is malformed",
					syntax.Quote(id.Node), rule.Destination(sink))
			}
		}
	}
}
