package analyzers

import (
	_ "embed"

	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed ignore.md
var ignoreDoc string

var ignoreRule = &rule.Rule{Name: judge.IgnoreRule, Doc: ignoreDoc}

// Idlint reports faulty ignore directives and what could not be judged, for which it needs the findings of all the other analyzers. They are its result.
var Idlint = rule.Analyzer("idlint", "check idlint's ignore directives, and say what it could not judge\n\n"+
	ignoreRule.Name+": "+ignoreRule.Summary()+"\n"+unseenRule.Name+": "+unseenRule.Summary(), gather, memberAnalyzers()...)

func gather(pass *rule.Pass) {
	checkUnseen(pass)
	for _, m := range members {
		pass.Result.Add(pass.ResultOf[m.analyzer].(*record.Package))
	}
	pass.Publish(pass.Result.Findings, pass.Analyzer.Name)
}
