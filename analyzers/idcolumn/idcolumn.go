// Package idcolumn checks that the database schema agrees with the ID standard.
package idcolumn

import "github.com/idlint/idlint/internal/rule"

// Analyzer runs the package's rules under any go/analysis driver.
var Analyzer = Family.Analyzer()

// Family describes the rules to idlint's own command.
var Family = &rule.Family{
	Name:  "idcolumn",
	Title: "check that the database schema agrees with the ID standard",
	Rules: []*rule.Rule{},
}
