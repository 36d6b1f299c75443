package idscheme

import (
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var mustparseRule = &rule.Rule{Name: "idscheme/mustparse", Check: checkMustParse}

func checkMustParse(pass *rule.Pass) {
	unchecked := func(s value.Shape) bool {
		return len(s) == 1 && !s[0].Has(value.Checked) && (s.Has(model.URLValue, model.HeaderValue) || s.Is(model.RequestID) && s[0].Has(model.Inbound))
	}
	for _, sink := range pass.Flow.Sinks(model.PanicSink) {
		i := slices.IndexFunc(sink.Value, unchecked)
		if i < 0 {
			continue
		}
		parser := sink.Name
		if sink.Via != "" {
			parser = sink.Via
		}
		pass.About(sink, sink.Value[i][0]).Report(sink.Node, sink.Name,
			"%s is as the client sent it, and %s panics if it is malformed; use a parser that returns an error, and answer 400", syntax.Quote(sink.Node), parser)
	}
}
