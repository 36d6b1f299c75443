package noinlineuuid

import (
	_ "embed"
	"go/ast"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed adhoc.md
var adhocDoc string

var adhocRule = &rule.Rule{Name: "noinlineuuid/adhoc", Doc: adhocDoc, Check: checkAdhoc}

func checkAdhoc(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	reported := map[ast.Node]bool{}
	for _, sink := range pass.Flow.Sinks(flow.IDSink) {
		for _, part := range sink.Value.Parts(flow.Entropy) {
			judgedElsewhere := part.Has(flow.Imported) && part.Has(flow.AsID)
			if !part.Has(flow.Spelt) || judgedElsewhere || reported[part.Node()] {
				continue
			}
			reported[part.Node()] = true
			pass.Report(part.Node(), sink.Name, "%s makes an ID for %s by hand, from %s; %s",
				rule.Quote(part.Node()), sink.Destination(), part.Text, generatorAdvice(pass))
		}
	}
}
