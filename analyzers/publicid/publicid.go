// Package publicid checks that record IDs stay on the server.
package publicid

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
	Name:  "publicid",
	Title: "check that record IDs stay on the server",
	Docs:  docs,
	Rules: []*rule.Rule{routeRule, linkRule, templateRule, payloadRule, slugRule, reslugRule},

	Record: func(pass *rule.Pass) {
		recordRoutes(pass)
		recordRouting(pass)
		recordTemplates(pass)
	},
	Wants:      wantsTemplate,
	CheckFiles: checkTemplateFiles,
}
