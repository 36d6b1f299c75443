// Package prefixregistry checks that each ID prefix is registered, to one entity.
package prefixregistry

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
	Name:  "prefixregistry",
	Title: "check that each ID prefix is registered, to one entity",
	Docs:  docs,
	Rules: []*rule.Rule{unregisteredRule, collisionRule, formatRule, mismatchRule, dynamicRule},
}
