// Package noinlineuuid checks that IDs come from one generator.
package noinlineuuid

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
	Name:  "noinlineuuid",
	Title: "check that IDs come from one generator",
	Docs:  docs,
	Rules: []*rule.Rule{mintRule, adhocRule, injectRule, onceRule},
}
