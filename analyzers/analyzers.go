// Package analyzers lists idlint's suite.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers/idcolumn"
	"github.com/idlint/idlint/analyzers/idscheme"
	"github.com/idlint/idlint/analyzers/noinlineuuid"
	"github.com/idlint/idlint/analyzers/opaqueid"
	"github.com/idlint/idlint/analyzers/prefixregistry"
	"github.com/idlint/idlint/analyzers/publicid"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/suite/rule"
)

var members = []member{
	{noinlineuuid.Analyzer, noinlineuuid.Family},
	{prefixregistry.Analyzer, prefixregistry.Family},
	{opaqueid.Analyzer, opaqueid.Family},
	{publicid.Analyzer, publicid.Family},
	{idscheme.Analyzer, idscheme.Family},
	{idcolumn.Analyzer, idcolumn.Family},
}

type member struct {
	analyzer *analysis.Analyzer
	family   *rule.Family
}

// All returns every analyzer, for a driver to run.
func All() []*analysis.Analyzer { return append(memberAnalyzers(), Idlint) }

func memberAnalyzers() []*analysis.Analyzer {
	return lists.Map(members, func(m member) *analysis.Analyzer { return m.analyzer })
}

// Rules returns every rule, grouped by analyzer.
func Rules() []*rule.Rule {
	return append(lists.Gather(members, func(m member) []*rule.Rule { return m.family.Rules }), ignoreRule, unseenRule)
}
