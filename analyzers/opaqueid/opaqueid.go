// Package opaqueid checks that nobody looks inside an ID.
package opaqueid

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
	Name:  "opaqueid",
	Title: "check that nobody looks inside an ID",
	Docs:  docs,
	Rules: []*rule.Rule{parseRule, orderRule, suffixRule, uncheckedRule, storedRule},

	Record: recordReader,
}
