package opaqueid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/query"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/rule"
	"github.com/idlint/idlint/internal/suite/tables"
)

var storedRule = &rule.Rule{Name: "opaqueid/stored", Check: checkStored}

// StoredColumn is the part of opaqueid/stored that judges a schema.
var StoredColumn = tables.Rule{Name: "opaqueid/stored", Judge: judgeColumn}

// judgeColumn passes over a request_id that may be the ID of a record: a key, a number, or one whose stem names a table.
func judgeColumn(v *tables.View, c tables.Column) *tables.Fault {
	if names.Key(c.Name) != "requestid" || c.Type.Kind == schema.Integer || v.Names("request") {
		return nil
	}
	if _, refers := v.Schema.Reference(c.Column); refers {
		return nil
	}
	// approval_steps.request_id is one of approval_requests, and so is approval_requests.request_id if it is the key.
	words := names.Of(c.Table.Name)
	for n := 1; n < len(words); n++ {
		if t := v.Table(strings.Join(words[:n], "_") + "_request"); t != nil && (t != c.Table || c.Primary()) {
			return nil
		}
	}
	return &tables.Fault{At: c.DefinedAt, Text: "keeps a request ID in the database; drop it, and log the request ID beside the record's ID instead"}
}

func checkStored(pass *rule.Pass) {
	tables.CheckTags(pass, StoredColumn)
	for _, sink := range slices.Concat(pass.Flow.Sinks(model.ColumnSink), pass.Flow.Sinks(model.QuerySink)) {
		id, ok := request.IDIn(sink.Value, pass.Policy.RequestIDs.ByName)
		if ok && !id.Has(model.Provider) && (sink.Kind == model.ColumnSink || slices.ContainsFunc(sink.Context, query.Writes)) {
			pass.About(sink, id).Report(sink.Node, sink.Name, "%s puts a request ID (%s) into the database through %s; log it beside the record's ID instead",
				syntax.Quote(sink.Node), origin(id), rule.Destination(sink))
		}
	}
}
