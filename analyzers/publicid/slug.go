package publicid

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed slug.md
var slugDoc string

var slugRule = &rule.Rule{Name: "publicid/slug", Doc: slugDoc, Check: checkSlug}

func checkSlug(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(flow.LinkSink) {
		for _, shape := range sink.Value {
			for i, slug := range shape {
				isAnchor := strings.Contains(shape[:i].Outline(), "#")
				if slug.Kind != flow.Slug || !slug.Has(flow.Titled) || isAnchor || !isShownHere(pass, slug) || isStored(pass, slug) {
					continue
				}
				pass.ReportOnce(slug.Node(), slug.Text, "%s derives a slug for %s, so the URL changes whenever the text does; store the slug at creation and link by that",
					rule.Quote(slug.Node()), sink.Destination())
			}
		}
	}
}

func isStored(pass *rule.Pass, slug flow.Part) bool {
	return slices.ContainsFunc([]flow.SinkKind{flow.KeepSink, flow.SlugSink, flow.QuerySink}, func(kind flow.SinkKind) bool {
		return len(pass.Flow.Reaches(slug.Node(), kind)) > 0
	})
}
