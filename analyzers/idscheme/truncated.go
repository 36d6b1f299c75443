package idscheme

import (
	_ "embed"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed truncated.md
var truncatedDoc string

var truncatedRule = &rule.Rule{Name: "idscheme/truncated", Doc: truncatedDoc, Check: checkTruncated}

func checkTruncated(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(flow.CutSink) {
		for _, id := range pass.Flow.IDsAt(sink, pass.Policy.Separator) {
			if id.Has(flow.Ordered) && !sink.Is(flow.Logged) && keepsHead(sink, id, pass.Policy.Separator) {
				pass.ReportOnce(sink.Op, id.Text, "%s keeps the head of an ID from %s, which is the clock and repeats; keep it whole, or mint a short random ID",
					rule.Quote(sink.Op), id.Text)
			}
		}
	}
}

// keepsHead reports whether a sink keeps some of the ID proper from its start, but not all.
func keepsHead(sink *flow.Sink, id flow.Minted, separator string) bool {
	if sink.Cut == catalog.Split {
		return sink.Is(flow.HeadOnly) && id.Scheme == catalog.UUID && !id.Prefixed && len(sink.Context) == 1 && sink.Context[0].Outline() == "-"
	}
	start := 0
	if id.Prefix != "" {
		start = len(id.Prefix) + len(separator)
	} else if id.Prefixed {
		return false // nobody knows where the ID starts
	}
	kept := sink.High - start
	return sink.Cut == catalog.Slice && 0 <= sink.Low && sink.Low <= start && 0 < kept && kept < min(catalog.TextLength[id.Scheme], flow.WholeCap)
}
