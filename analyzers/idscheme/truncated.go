package idscheme

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/cut"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var truncatedRule = &rule.Rule{Name: "idscheme/truncated", Check: checkTruncated}

func checkTruncated(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(model.CutSink) {
		for _, id := range pass.Flow.IDs.At(sink) {
			if id.Has(model.Ordered) && !sink.Is(model.Logged) && keepsHead(sink, id, pass.Policy.Separator) {
				pass.About(sink, id.Part).ReportOnce(pass.Scope.Site(sink.Op), id.Text, "%s keeps the head of an ID from %s, which is the clock and repeats; keep it whole, or mint a short random ID",
					syntax.Quote(sink.Op), id.Text)
			}
		}
	}
}

// keepsHead reports whether a sink keeps some of the ID proper from its start, but not all.
func keepsHead(sink *model.Sink, id ident.Minted, separator string) bool {
	if sink.Cut == catalog.Split {
		return sink.Is(model.HeadOnly) && id.Scheme() == catalog.UUID && !id.Prefixed && len(sink.Context) == 1 && sink.Context[0].Outline() == "-"
	}
	start := 0
	if id.Prefix != "" {
		start = len(id.Prefix) + len(separator)
	} else if id.Prefixed {
		return false // nobody knows where the ID starts
	}
	kept := sink.High - start
	return sink.Cut == catalog.Slice && 0 <= sink.Low && sink.Low <= start && 0 < kept && kept < min(catalog.TextLength[id.Scheme()], cut.WholeCap)
}
