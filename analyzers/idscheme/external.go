package idscheme

import (
	_ "embed"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed external.md
var externalDoc string

var externalRule = &rule.Rule{Name: "idscheme/external", Doc: externalDoc, Check: checkExternal}

func checkExternal(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(flow.IDSink) {
		if foreign := sink.Value.Wholes(flow.ForeignID); len(foreign) > 0 && sink.Is(flow.OwnID) && !sink.Is(flow.Message) {
			pass.Report(sink.Node, sink.Name, "%s is another system's ID (%s), but becomes %s; mint the record's own, and keep this one in a field of its own",
				rule.Quote(sink.Node), foreign[0].Text, sink.Destination())
		}
	}
}
