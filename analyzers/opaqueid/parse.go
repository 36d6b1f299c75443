package opaqueid

import (
	"cmp"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/cut"
	"github.com/idlint/idlint/internal/suite/rule"
)

var parseRule = &rule.Rule{Name: "opaqueid/parse", Check: checkParse}

func checkParse(pass *rule.Pass) {
	if pass.Flow.OwnsFormat() {
		return
	}
	for _, sink := range pass.Flow.Sinks(model.CutSink) {
		// To cap an ID's length, or to choose whether to keep it, takes nothing out of it. Suffix has its own rule.
		if cut.Caps(sink.Detail) || sink.Is(model.Chooses) || sink.Cut == catalog.TakeSuffix {
			continue
		}
		if id, ok := cut.RequestIDIn(sink, pass.Policy.RequestIDs.ByName); ok {
			pass.About(sink, id).Report(sink.Op, cmp.Or(sink.Via, sink.Name), "%s looks inside a request ID (%s); use it whole, and carry what you need in a field of its own",
				operation(sink), origin(id))
		}
	}
}

// operation quotes what a sink does, and says how if that happens in a callee.
func operation(sink *model.Sink) string {
	if sink.Via != "" {
		return syntax.Quote(sink.Op) + ", by " + sink.Name + ","
	}
	return syntax.Quote(sink.Op)
}

// origin says why a part is taken for a request ID.
func origin(id value.Part) string {
	if id.Has(model.Named) {
		return "by its name, " + id.Text
	}
	return "from " + id.Text
}
