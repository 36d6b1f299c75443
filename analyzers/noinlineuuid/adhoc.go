package noinlineuuid

import (
	"go/ast"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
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
		for _, part := range sink.Value.Parts(model.Entropy) {
			judgedElsewhere := part.Has(value.Imported) && part.Has(model.AsID)
			if !part.Has(model.AsText) || judgedElsewhere || reported[part.Node] {
				continue
			}
			reported[part.Node] = true
			pass.About(sink, part).Report(part.Node, sink.Name, "%s makes an ID for %s by hand, from %s; %s",
				syntax.Quote(part.Node), rule.Destination(sink), part.Text, generatorAdvice(pass))
		}
	}
}
