package noinlineuuid

import (
	_ "embed"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed mint.md
var mintDoc string

var mintRule = &rule.Rule{Name: "noinlineuuid/mint", Doc: mintDoc, Check: checkMint}

func checkMint(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	var inline []flow.Mint
	for _, m := range pass.Flow.Mints {
		if !m.Callee.Generator && !isAllowed(pass, m.Destination) && pass.Checks(m.Ref.Pos()) {
			inline = append(inline, m)
		}
	}
	fixes := planFixes(pass, inline)
	for i, m := range inline {
		advice := generatorAdvice(pass)
		if m.Secret {
			advice = "an ID is no secret, so use crypto/rand.Text"
		} else if fixes[i] != nil {
			advice = "use " + fixes[i].generator
		}
		pass.ReportFix(m.Ref, fixes[i].fix(), m.Callee.Symbol, "%s mints an ID outside the generator; %s", rule.Quote(m.Ref), advice)
	}
}

func isAllowed(pass *rule.Pass, destination string) bool {
	return destination != "" && slices.ContainsFunc(pass.Scope.Service.Generator.AllowDestinations, func(glob string) bool {
		matched, _ := path.Match(glob, destination) // the policy has validated the glob
		return matched
	})
}
