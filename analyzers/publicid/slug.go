package publicid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var slugRule = &rule.Rule{Name: "publicid/slug", Check: checkSlug}

func checkSlug(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(model.LinkSink) {
		for _, shape := range sink.Value {
			for i, slug := range shape {
				isAnchor := strings.Contains(shape[:i].Outline(), "#")
				if slug.Kind != model.Slug || !slug.Has(model.Titled) || isAnchor || !isShownHere(pass, slug) || isStored(pass, slug) {
					continue
				}
				pass.About(sink, slug).ReportOnce(pass.Scope.Site(slug.Node), slug.Text, "%s derives a slug for %s, so the URL changes whenever the text does; store the slug at creation and link by that",
					syntax.Quote(slug.Node), rule.Destination(sink))
			}
		}
	}
}

func isStored(pass *rule.Pass, slug value.Part) bool {
	return slices.ContainsFunc([]model.SinkKind{model.KeepSink, model.SlugSink, model.QuerySink}, func(kind model.SinkKind) bool {
		return len(pass.Flow.Reaches(slug.Node, kind)) > 0
	})
}
