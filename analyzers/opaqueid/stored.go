package opaqueid

import (
	_ "embed"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed stored.md
var storedDoc string

var storedRule = &rule.Rule{Name: "opaqueid/stored", Doc: storedDoc, Check: checkStored}

func checkStored(pass *rule.Pass) {
	writes := func(statement flow.Shape) bool {
		verb := flow.StatementVerb(statement)
		return verb == "insert" || verb == "update"
	}
	for _, sink := range slices.Concat(pass.Flow.Sinks(flow.ColumnSink), pass.Flow.Sinks(flow.QuerySink)) {
		id, ok := sink.Value.RequestID(pass.Policy.RequestIDs.ByName)
		if ok && !id.Has(flow.Provider) && (sink.Kind == flow.ColumnSink || slices.ContainsFunc(sink.Context, writes)) {
			pass.Report(sink.Node, sink.Name, "%s puts a request ID (%s) into the database through %s; log it beside the record's ID instead",
				rule.Quote(sink.Node), id.Origin(), sink.Destination())
		}
	}
}
