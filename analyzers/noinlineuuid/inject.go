package noinlineuuid

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/suite/rule"
)

const injectRuleName = "noinlineuuid/inject"

var injectRule = &rule.Rule{Name: injectRuleName, Check: checkInject}

func checkInject(pass *rule.Pass) {
	if pass.Scope.Generator || pass.Scope.Name == "main" || pass.Scope.Service.Generator.Wiring.Has(pass.Scope.Package) {
		return
	}
	fixes := planHeld(pass, pass.Flow.GeneratorUses)
	for _, use := range pass.Flow.GeneratorUses {
		switch {
		case use.Wired:
		case use.Constructs:
			pass.Report(use.Node, use.Symbol, "%s constructs a generator; make it in package main, or in one under generator.wiring, and pass it in", syntax.Quote(use.Node))
		case !use.Received:
			pass.Offering(fixes[use.Node]).Report(use.Node, use.Symbol, "%s mints from a generator that cannot be replaced; receive one as a field or parameter and call that",
				syntax.Quote(use.Node))
		}
	}
}
