package analyzers

import (
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

// survey records what the package holds, for the summary, the inventory and checks across packages.
func survey(pass *rule.Pass) {
	sheet := pass.Sheet
	for _, file := range pass.Scope.Files {
		sheet.Files = append(sheet.Files, rule.File{Path: file.Path, LeftOut: file.LeftOut})
		if file.LeftOut == "" {
			sheet.Declarations = append(sheet.Declarations, rule.Declarations(file.Syntax)...)
		}
	}
	for _, claim := range pass.Flow.Around.Claims {
		sheet.SeesClaimsOf = append(sheet.SeesClaimsOf, claim.Package)
	}
	sheet.SeesClaimsOf = slices.Compact(slices.Sorted(slices.Values(sheet.SeesClaimsOf)))
	sheet.Skip("values not followed past a bound of the analysis", pass.Flow.CutOff)
	surveyMints(pass)
	surveyPrefixes(pass)
}

func surveyMints(pass *rule.Pass) {
	for _, m := range pass.Flow.Mints {
		if !pass.Checks(m.Ref.Pos()) {
			continue
		}
		use := rule.MintUse{Site: pass.Site(m.Ref), Func: m.Callee.Symbol, Scheme: m.ID.Scheme, InGenerator: pass.Scope.Generator}
		use.Library = !m.Callee.Generator
		if m.Returned && m.Within.Func.Exported() {
			use.Wrapper = m.Within.Symbol
		}
		pass.Sheet.Mints = append(pass.Sheet.Mints, use)
	}
	for _, use := range pass.Flow.GeneratorUses {
		if pass.Checks(use.Node.Pos()) && !use.Constructs && !use.Minter {
			pass.Sheet.Mints = append(pass.Sheet.Mints,
				rule.MintUse{Site: pass.Site(use.Node), Func: use.Symbol, Scheme: use.Scheme, InGenerator: pass.Scope.Generator})
		}
	}
}

func surveyPrefixes(pass *rule.Pass) {
	for _, use := range pass.Flow.Prefixes {
		if use.Dynamic || !pass.Checks(use.Node.Pos()) {
			continue
		}
		entry := rule.PrefixUse{
			Site:        pass.Site(use.Node),
			Declaration: pass.Declaration(use.Node.Pos()),
			Prefix:      use.Prefix,
			Entity:      use.Entity,
			Record:      use.Record,
			Constructor: use.Constructor,
		}
		if use.Const != nil {
			entry.Const, entry.ConstPackage = use.Const.Name(), use.Const.Pkg().Path()
			if typ := flow.NamedType(use.Const.Type()); typ != nil {
				entry.ConstType = typ.Name()
			}
		}
		pass.Sheet.Prefixes = append(pass.Sheet.Prefixes, entry)
	}
}
