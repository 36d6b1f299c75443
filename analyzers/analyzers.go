// Package analyzers lists idlint's suite.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers/idcolumn"
	"github.com/idlint/idlint/analyzers/idscheme"
	"github.com/idlint/idlint/analyzers/noinlineuuid"
	"github.com/idlint/idlint/analyzers/opaqueid"
	"github.com/idlint/idlint/analyzers/prefixregistry"
	"github.com/idlint/idlint/analyzers/publicid"
	"github.com/idlint/idlint/internal/suite/rule"
)

var members = []struct {
	analyzer *analysis.Analyzer
	family   *rule.Family
}{
	{noinlineuuid.Analyzer, noinlineuuid.Family},
	{prefixregistry.Analyzer, prefixregistry.Family},
	{opaqueid.Analyzer, opaqueid.Family},
	{publicid.Analyzer, publicid.Family},
	{idscheme.Analyzer, idscheme.Family},
	{idcolumn.Analyzer, idcolumn.Family},
}

// All returns every analyzer, for a driver to run.
func All() []*analysis.Analyzer { return append(memberAnalyzers(), Idlint) }

func memberAnalyzers() []*analysis.Analyzer {
	var list []*analysis.Analyzer
	for _, m := range members {
		list = append(list, m.analyzer)
	}
	return list
}

// Rules returns every rule, grouped by analyzer.
func Rules() []*rule.Rule {
	var list []*rule.Rule
	for _, m := range members {
		list = slices.Concat(list, m.family.Rules)
	}
	return append(list, ignoreRule, unseenRule)
}
