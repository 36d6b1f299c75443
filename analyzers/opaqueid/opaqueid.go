// Package opaqueid checks that nobody looks inside an ID.
package opaqueid

import "github.com/idlint/idlint/internal/suite/rule"

// Analyzer runs the package's rules under any go/analysis driver.
var Analyzer = Family.Analyzer()

// Family describes the rules to idlint's own command.
var Family = &rule.Family{
	Name:  "opaqueid",
	Title: "check that nobody looks inside an ID",
	Rules: []*rule.Rule{parseRule, orderRule, suffixRule, uncheckedRule, storedRule},
}
