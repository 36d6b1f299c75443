// Package idscheme checks that each ID is of the right kind.
package idscheme

import (
	"embed"

	"github.com/idlint/idlint/internal/suite/rule"
)

// Analyzer runs the package's rules under any go/analysis driver.
var Analyzer = Family.Analyzer()

//go:embed *.md
var docs embed.FS

// Family describes the rules to idlint's own command.
var Family = &rule.Family{
	Name:  "idscheme",
	Title: "check that each ID is of the right kind",
	Docs:  docs,
	Rules: []*rule.Rule{
		forbiddenRule, entityRule, unclassifiedRule, unbrandedRule, externalRule, secretRule, truncatedRule,
		entropyRule, mustparseRule, precisionRule,
	},
	Record: func(pass *rule.Pass) { pass.Result.Clues = append(pass.Result.Clues, pass.Flow.Flakes.Clues...) },
}
