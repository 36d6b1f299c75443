package analyzers

import (
	_ "embed"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed ignore.md
var ignoreDoc string

var ignoreRule = &rule.Rule{Name: judge.IgnoreRule, Doc: ignoreDoc}

// Idlint reports faulty ignore directives and what could not be judged, for which it needs the findings of all the other analyzers. They are its result.
var Idlint = &analysis.Analyzer{
	Name: "idlint",
	Doc: "check idlint's ignore directives, and say what it could not judge\n\n" +
		ignoreRule.Name + ": " + ignoreRule.Summary() + "\n" + unseenRule.Name + ": " + unseenRule.Summary(),
	Requires:   rule.Requires(memberAnalyzers()...),
	ResultType: reflect.TypeFor[*record.Package](),
	Run:        gather,
}

func gather(base *analysis.Pass) (any, error) {
	pass := rule.NewPass(base)
	if pass == nil {
		return (*record.Package)(nil), nil
	}
	result := pass.Result
	checkUnseen(pass)
	for _, m := range members {
		result.Add(pass.ResultOf[m.analyzer].(*record.Package))
	}
	pass.Publish(result.Findings, base.Analyzer.Name)
	return result, nil
}
