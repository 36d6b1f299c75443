package idscheme

import (
	_ "embed"

	"github.com/idlint/idlint/internal/catalog"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/rule"
)

//go:embed truncated.md
var truncatedDoc string

var truncatedRule = &rule.Rule{Name: "idscheme/truncated", Doc: truncatedDoc, Check: checkTruncated}

func checkTruncated(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(flow.CutSink) {
		if sink.Cut != catalog.Slice || sink.High < 0 || sink.Low < 0 || sink.Is(flow.Logged) {
			continue
		}
		for _, id := range sink.Value.Minted(pass.Policy.Separator) {
			start := 0
			if id.Prefix != "" {
				start = len(id.Prefix) + len(pass.Policy.Separator)
			}
			kept := sink.High - start
			if id.Has(flow.Ordered) && sink.Low <= start && kept > 0 && kept < min(catalog.TextLength[id.Scheme], flow.WholeCap) {
				pass.Report(sink.Op, id.Text, "%s keeps the head of an ID from %s, which is the clock and repeats; keep it whole, or mint a short random ID",
					rule.Quote(sink.Op), id.Text)
				break
			}
		}
	}
}
