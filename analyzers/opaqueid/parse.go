package opaqueid

import (
	"cmp"
	_ "embed"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed parse.md
var parseDoc string

var parseRule = &rule.Rule{Name: "opaqueid/parse", Doc: parseDoc, Check: checkParse}

func checkParse(pass *rule.Pass) {
	if pass.Flow.OwnsFormat {
		return
	}
	for _, sink := range pass.Flow.Sinks(flow.CutSink) {
		if id, ok := sink.OpensRequestID(pass.Policy.RequestIDs.ByName); ok {
			pass.Report(sink.Op, cmp.Or(sink.Via, sink.Name), "%s looks inside a request ID (%s); use it whole, and carry what you need in a field of its own",
				operation(sink), id.Origin())
		}
	}
}

// operation quotes what a sink does, and says how if that happens in a callee.
func operation(sink *flow.Sink) string {
	if sink.Via != "" {
		return rule.Quote(sink.Op) + ", by " + sink.Name + ","
	}
	return rule.Quote(sink.Op)
}
