package opaqueid

import (
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/query"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/suite/rule"
)

var storedRule = &rule.Rule{Name: "opaqueid/stored", Check: checkStored}

func checkStored(pass *rule.Pass) {
	writes := func(statement value.Shape) bool {
		verb := query.Verb(statement)
		return verb == "insert" || verb == "update"
	}
	for _, sink := range slices.Concat(pass.Flow.Sinks(model.ColumnSink), pass.Flow.Sinks(model.QuerySink)) {
		id, ok := request.IDIn(sink.Value, pass.Policy.RequestIDs.ByName)
		if ok && !id.Has(model.Provider) && (sink.Kind == model.ColumnSink || slices.ContainsFunc(sink.Context, writes)) {
			pass.Report(sink.Node, sink.Name, "%s puts a request ID (%s) into the database through %s; log it beside the record's ID instead",
				syntax.Quote(sink.Node), origin(id), rule.Destination(sink))
		}
	}
}
