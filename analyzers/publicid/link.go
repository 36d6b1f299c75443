package publicid

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var linkRule = &rule.Rule{Name: "publicid/link", Check: checkLink}

func checkLink(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	for _, sink := range pass.Flow.Sinks(model.LinkSink) {
		if copiesLink(pass, sink) {
			continue
		}
		for _, shape := range sink.Value {
			for i, id := range shape {
				if id.Kind != model.RecordID || !id.Has(model.InURL) || !isShownHere(pass, sink, id) || !isOurPublicURL(pass.Policy, shape.Outline()) {
					continue
				}
				site, start := pass.Scope.Site(id.Node), shape[:i].Outline()
				if isPublicAfter(start, pass.Flow.Words(id.Text)) || isDictated(site.File, start) {
					continue
				}
				// One URL is one finding, however many IDs it holds.
				pass.About(sink, id).ReportOnce(site, id.Text, "%s puts a record ID (%s) into a URL that reaches %s; link by a slug or another public key",
					syntax.Quote(id.Node), id.Text, rule.Destination(sink))
			}
		}
	}
}

// isPublicAfter reports whether an ID with a name, at the end of the start of a URL, is meant to be there:
// as a commit's hash, or as the grant that a protocol hands to the client.
//
//	"/commit/" + c.ID
//	"?code=" + authCode.ID
func isPublicAfter(start string, name names.Name) bool {
	if strings.HasSuffix(start, "=") && name.IsBearer() {
		return true
	}
	return len(name) > 1 && name[:len(name)-1].IsSelfNamed() || strings.HasSuffix(start, "/") && names.Of(path.Base(start)).IsSelfNamed()
}

// isShownHere reports whether a part of a link is this package's to answer for, and is not fetched rather than shown.
// A redirect is shown, whoever else fetches its URL.
func isShownHere(pass *rule.Pass, sink *model.Sink, part value.Part) bool {
	judgedElsewhere := part.Has(value.Inherited) || part.Has(value.Imported) && part.Has(model.AsLink)
	redirects := sink.Form == 0 // and so is no link by its name alone
	return !judgedElsewhere && part.Node != nil && (redirects || len(pass.Flow.Reaches(part.Node, model.FetchSink)) == 0)
}

// copiesLink reports whether a link only goes from one field to another, and so was judged where it was first stored:
//
//	saved.ImageURL = request.ImageURL
func copiesLink(pass *rule.Pass, sink *model.Sink) bool {
	from, ok := sink.Node.(*ast.SelectorExpr)
	return ok && sink.Via == "" && sink.Form == flow.FieldForm && pass.Flow.Words(from.Sel.Name).IsLink() &&
		slices.ContainsFunc(sink.Value.Parts(model.RecordID), func(id value.Part) bool {
			_, arrived := pass.Flow.DeliveryOf(id)
			return arrived
		})
}
