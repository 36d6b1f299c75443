package publicid

import (
	_ "embed"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed link.md
var linkDoc string

var linkRule = &rule.Rule{Name: "publicid/link", Doc: linkDoc, Check: checkLink}

func checkLink(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	for _, sink := range pass.Flow.Sinks(flow.LinkSink) {
		for _, shape := range sink.Value {
			for _, id := range shape {
				if id.Kind != flow.RecordID || !id.Has(flow.InURL) || !isShownHere(pass, id) || !isOurPublicURL(pass.Policy, shape.Outline()) {
					continue
				}
				// One URL is one finding, however many IDs it holds.
				pass.ReportOnce(id.Node(), id.Text, "%s puts a record ID (%s) into a URL that reaches %s; link by a slug or another public key",
					rule.Quote(id.Node()), id.Text, sink.Destination())
			}
		}
	}
}

// isShownHere reports whether a part of a link is this package's to answer for, and is not fetched rather than shown.
func isShownHere(pass *rule.Pass, part flow.Part) bool {
	judgedElsewhere := part.Has(flow.Inherited) || part.Has(flow.Imported) && part.Has(flow.AsLink)
	return !judgedElsewhere && part.Node() != nil && len(pass.Flow.Reaches(part.Node(), flow.FetchSink)) == 0
}
