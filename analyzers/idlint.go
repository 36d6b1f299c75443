package analyzers

import (
	_ "embed"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed ignore.md
var ignoreDoc string

var ignoreRule = &rule.Rule{Name: rule.IgnoreRule, Doc: ignoreDoc}

// Idlint reports faulty ignore directives, for which it needs the findings of all the other analyzers.
// Its result is the package's whole sheet, so it is the only analyzer that the standalone driver asks for.
var Idlint = &analysis.Analyzer{
	Name:       "idlint",
	Doc:        "check idlint's ignore directives\n\n" + rule.IgnoreRule + ": " + ignoreRule.Summary(),
	Requires:   append(memberAnalyzers(), scope.Analyzer, flow.Analyzer, rule.DirectivesAnalyzer),
	ResultType: reflect.TypeFor[*rule.Sheet](),
	Run:        gather,
}

func gather(base *analysis.Pass) (any, error) {
	pass := rule.NewPass(base)
	if pass == nil {
		return (*rule.Sheet)(nil), nil
	}
	sheet := pass.Sheet
	for _, m := range members {
		sheet.Add(pass.ResultOf[m.analyzer].(*rule.Sheet))
	}
	pass.Publish(sheet.Findings, base.Analyzer.Name)
	if pass.Scope.Standalone() {
		sheet.Directives = pass.Directives()
		survey(pass)
	}
	return sheet, nil
}
