package idscheme

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var externalRule = &rule.Rule{Name: "idscheme/external", Check: checkExternal}

func checkExternal(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(model.IDSink) {
		foreign := sink.Value.Wholes(model.ForeignID)
		if len(foreign) > 0 && sink.Is(model.OwnID) && !sink.Is(model.Message) && pass.Flow.IDs.IsStored(sink) {
			pass.About(sink, foreign[0]).Report(sink.Node, sink.Name, "%s is another system's ID (%s), but becomes %s; mint the record's own, and keep this one in a field of its own",
				syntax.Quote(sink.Node), foreign[0].Text, rule.Destination(sink))
		}
	}
}
