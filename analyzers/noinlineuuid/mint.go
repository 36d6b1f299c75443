package noinlineuuid

import (
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

var mintRule = &rule.Rule{Name: "noinlineuuid/mint", Check: checkMint}

func checkMint(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	var inline []ident.Mint
	for _, m := range pass.Flow.Mints {
		if m.Callee.Generator || !pass.Checks(m.Name.Pos()) {
			continue
		}
		if ids := pass.Flow.IDs; !isAllowed(pass, ids.StraightInto(m.Cursor)) && !ids.IsFiller(m.Cursor) && !ids.IsForScripts(m.Cursor) {
			inline = append(inline, m)
		}
	}
	fixes := planFixes(pass, inline)
	for i, m := range inline {
		advice, secret := generatorAdvice(pass), isSecret(pass, m)
		if secret {
			advice = "an ID is no secret, so use crypto/rand.Text"
		} else if fixes[i] != nil {
			advice = "use " + strings.TrimPrefix(fixes[i].Title, fixTitle)
		}
		message := syntax.Quote(m.Name) + " mints an ID outside the generator; " + advice
		pass.Add(finding.Finding{Site: pass.Scope.Site(m.Name), Subject: m.Callee.Symbol, Message: message, Secret: secret, Fix: fixes[i]})
	}
}

func isAllowed(pass *rule.Pass, destination string) bool {
	return destination != "" && slices.ContainsFunc(pass.Scope.Service.Generator.AllowDestinations, func(glob string) bool {
		matched, _ := path.Match(glob, destination) // the policy has validated the glob
		return matched
	})
}
