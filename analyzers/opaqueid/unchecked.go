package opaqueid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

var uncheckedRule = &rule.Rule{Name: uncheckedRuleName, Check: checkUnchecked, Link: linkUnchecked}

const (
	uncheckedRuleName = "opaqueid/unchecked"
	readerClue        = "the request ID is read"
)

func checkUnchecked(pass *rule.Pass) {
	if slices.ContainsFunc(pass.Flow.Middlewares, func(m request.Middleware) bool { return m.Checks }) {
		return
	}
	for _, m := range pass.Flow.Middlewares {
		f := finding.Finding{Site: pass.Scope.Site(m.Node), Subject: m.Symbol}
		f.Message = syntax.Quote(m.Node) + " takes any unchecked client text as the request ID; in its place, install middleware that replaces a malformed one"
		if m.OnlyKeeps && !pass.Flow.ReadsRequestID && seesEveryReader(pass) {
			pass.AddDormant(f, readerClue)
		} else {
			pass.Add(f)
		}
	}
	for _, sink := range pass.Flow.Sinks(model.ExposeSink) {
		for _, id := range sink.Value.Parts(model.RequestID) {
			if id.Has(model.Inbound) && !id.Has(value.Checked) {
				pass.About(sink, id).Report(id.Node, strings.ToLower(id.Text), "%s is unchecked client text, and reaches %s; validate it, and replace it if it is malformed",
					syntax.Quote(id.Node), rule.Destination(sink))
			}
		}
	}
}

// seesEveryReader reports whether a reader of the request ID would come to light wherever it is in the program:
// through the link step, or because the package is main and imports all the rest.
func seesEveryReader(pass *rule.Pass) bool {
	return pass.Flow.Linked != nil || pass.Pkg.Name() == "main"
}

func recordReader(pass *rule.Pass) {
	pass.Result.Main = pass.Pkg.Name() == "main"
	if pass.Flow.ReadsRequestID {
		pass.Result.Clues = append(pass.Result.Clues, record.Clue{Name: readerClue})
	}
}

// linkUnchecked reports the middleware whose ID some other package reads. With no main package, the users of a library may.
func linkUnchecked(p *link.Program) []finding.Finding {
	if slices.ContainsFunc(p.Packages, func(pkg *record.Package) bool { return pkg.Main }) {
		return p.Wake(uncheckedRuleName)
	}
	return p.Wake(uncheckedRuleName, readerClue)
}
