package publicid

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var slugRule = &rule.Rule{Name: "publicid/slug", Check: checkSlug}

func checkSlug(pass *rule.Pass) {
	for _, sink := range pass.Flow.Sinks(model.LinkSink) {
		for _, shape := range sink.Value {
			for i, slug := range shape {
				isAnchor := strings.Contains(shape[:i].Outline(), "#")
				if slug.Kind != model.Slug || !slug.Has(model.Titled) || isAnchor || !isShownHere(pass, sink, slug) || isStored(pass, slug) {
					continue
				}
				if followsKey(pass, shape[:i], slug) {
					continue
				}
				pass.About(sink, slug).ReportOnce(pass.Scope.Site(slug.Node), slug.Text, "%s derives a slug for %s, so the URL changes whenever the text does; store the slug at creation, in a unique column, and link by that",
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

// followsKey reports whether a slug only adorns a URL, since what stands directly before it finds the record:
//
//	fmt.Sprintf("/posts/%d/%s", post.Number, slug.Make(post.Title))
func followsKey(pass *rule.Pass, before value.Shape, slug value.Part) bool {
	if len(before) < 2 || !slices.Contains([]string{"/", "-", "_"}, before[len(before)-1:].Outline()) {
		return false
	}
	key := before[len(before)-2]
	if key.Kind == model.RecordID || key.Kind == model.Fresh || key.Kind == model.PrefixedID || key.Has(model.AsID) {
		return true
	}
	// Other parts have lost their names, so the last variable or field that the code reads before the slug speaks for them.
	var last names.Name
	for node := range ast.Preorder(pass.Flow.DeclarationAt(slug.Node.Pos())) {
		if id, ok := node.(*ast.Ident); ok && id.Pos() < slug.Node.Pos() {
			if _, read := pass.TypesInfo.Uses[id].(*types.Var); read {
				last = pass.Flow.Words(id.Name)
			}
		}
	}
	return key.Kind != value.Text && key.Kind != model.Slug && last.IsKey()
}
