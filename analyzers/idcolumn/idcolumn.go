// Package idcolumn checks that the database schema agrees with the ID standard.
//
// Migrations and the struct tags of gorm and bun are both read into the model of
// package schema, so each rule is one function that judges one column.
package idcolumn

import (
	"embed"

	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/rule"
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
	Record:     recordModels,
	Wants:      isSchema,
	CheckFiles: checkMigrations,
}

// A columnRule judges the columns of migrations and of models alike.
type columnRule struct {
	rule.Rule
	judge func(*view, column) *fault
}

// A fault is what is wrong with a column. Its text follows the column's name in the message.
type fault struct {
	at   schema.Mark
	text string
}

var columnRules = []columnRule{typeRule, defaultRule, prefixRule, uniqueRule}

func rules() []*rule.Rule {
	var list []*rule.Rule
	for _, r := range columnRules {
		r.Reads = rule.Tables
		r.Check = func(pass *rule.Pass) { checkModels(pass, r) }
		list = append(list, &r.Rule)
	}
	return list
}
