package idscheme

import (
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/cut"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var truncatedRule = &rule.Rule{Name: "idscheme/truncated", Check: checkTruncated}

func checkTruncated(pass *rule.Pass) {
	for _, sink := range slices.Concat(pass.Flow.Sinks(model.CutSink), pass.Flow.Sinks(model.HeadSink)) {
		if sink.Is(model.Logged | model.Shown | model.Masked) {
			continue
		}
		repeats := func(id ident.Minted) bool { return id.Has(model.Ordered) && keepsHead(sink, id, pass.Policy.Separator) }
		ids := pass.Flow.IDs.At(sink)
		// A record from elsewhere may have any ID that its field is given, so all of them must be at fault.
		if stored := pass.Flow.IDs.ReadBack(sink.Value); !slices.ContainsFunc(stored, func(id ident.Minted) bool { return !repeats(id) }) {
			ids = append(ids, stored...)
		}
		for _, id := range ids {
			if repeats(id) {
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
