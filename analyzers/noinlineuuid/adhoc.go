package noinlineuuid

import (
	"go/ast"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var adhocRule = &rule.Rule{Name: "noinlineuuid/adhoc", Check: checkAdhoc}

func checkAdhoc(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	reported := map[ast.Node]bool{}
	for _, sink := range pass.Flow.Sinks(model.IDSink) {
		// A mail's Message-ID has a form of its own: <thread.1700000000@example.com>
		for _, part := range sink.Value.Filter(func(s value.Shape) bool { return !strings.Contains(s.Outline(), "@") }).Parts(model.Entropy) {
			judgedElsewhere := part.Has(value.Imported) && part.Has(model.AsID) || part.Has(model.Held)
			if !part.Has(model.AsText) || judgedElsewhere || reported[part.Node] {
				continue
			}
			reported[part.Node] = true
			advice := generatorAdvice(pass)
			if isBearer(sink) && !part.Has(model.Guessable) {
				continue
			} else if isBearer(sink) {
				advice = "whoever guesses it can use it, so use crypto/rand.Text"
			}
			pass.About(sink, part).Report(part.Node, sink.Name, "%s makes an ID for %s by hand, from %s; %s",
				syntax.Quote(part.Node), rule.Destination(sink), part.Text, advice)
		}
	}
}

// isBearer reports whether an ID is itself what grants access, as that of an AccessToken or a ResetCode is.
func isBearer(sink *model.Sink) bool {
	entity := names.Of(sink.Entity)
	return len(entity) > 0 && names.Name{entity[len(entity)-1]}.Has("token", "secret", "code")
}
