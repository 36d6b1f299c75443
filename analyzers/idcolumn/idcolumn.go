// Package idcolumn checks that the database schema agrees with the ID standard.
//
// Package tables shows migrations and models in one form, so each rule is one function that judges one column.
package idcolumn

import (
	"embed"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/suite/rule"
	"github.com/idlint/idlint/internal/suite/tables"
)

// Analyzer runs the package's rules under any go/analysis driver.
var Analyzer = Family.Analyzer()

//go:embed *.md
var docs embed.FS

// Family describes the rules to idlint's own command.
var Family = &rule.Family{
	Name:       "idcolumn",
	Title:      "check that the database schema agrees with the ID standard",
	Docs:       docs,
	Rules:      rules(),
	Record:     tables.Declare,
	Wants:      isSchema,
	CheckFiles: tellUnread,
}

// A columnRule is a rule of this family.
type columnRule struct {
	tables.Rule
	needs func(*policy.Policy, *policy.Service) string // as in [rule.Rule]
}

var columnRules = []columnRule{typeRule, defaultRule, prefixRule, uniqueRule, collationRule}

// Columns returns the family's rules for [tables.Check].
func Columns() []tables.Rule {
	return lists.Map(columnRules, func(r columnRule) tables.Rule { return r.Rule })
}

func rules() (list []*rule.Rule) {
	for _, r := range columnRules {
		check := func(pass *rule.Pass) { tables.CheckTags(pass, r.Rule) }
		list = append(list, &rule.Rule{Name: r.Name, Needs: r.needs, Reads: rule.Tables, Check: check})
	}
	return list
}
