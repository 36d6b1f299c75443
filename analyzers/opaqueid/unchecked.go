package opaqueid

import (
	_ "embed"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed unchecked.md
var uncheckedDoc string

var uncheckedRule = &rule.Rule{Name: "opaqueid/unchecked", Doc: uncheckedDoc, Check: checkUnchecked}

func checkUnchecked(pass *rule.Pass) {
	if pass.Flow.ChecksInbound {
		return
	}
	for _, m := range pass.Flow.Trusting {
		pass.Report(m.Node, m.Symbol, "%s takes any unchecked client text as the request ID; install middleware that replaces a malformed one", rule.Quote(m.Node))
	}
	for _, sink := range pass.Flow.Sinks(flow.ExposeSink) {
		for _, id := range sink.Value.Parts(flow.RequestID) {
			if id.Has(flow.Inbound) && !id.Has(flow.Checked) {
				pass.Report(id.Node(), strings.ToLower(id.Text), "%s is unchecked client text, and reaches %s; validate it, and replace it if it is malformed",
					rule.Quote(id.Node()), sink.Destination())
			}
		}
	}
}
