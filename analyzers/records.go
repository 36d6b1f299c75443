package analyzers

import (
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// Records adds to the result of [Idlint] what a package holds, for the summary, the inventory and checks across packages.
// It is for a driver that keeps results, and reports nothing.
var Records = rule.Analyzer("idrecords", "record a package's files, mints, prefixes and columns", takeRecords, Idlint)

func takeRecords(pass *rule.Pass) {
	result := pass.Result
	result.Add(pass.ResultOf[Idlint].(*record.Package))
	result.Directives = pass.Directives()
	for _, file := range pass.Scope.Files {
		result.Files = append(result.Files, record.File{Path: file.Path, LeftOut: file.LeftOut})
		if file.LeftOut == "" {
			result.Declarations = append(result.Declarations, syntax.Declarations(file.Syntax)...)
		}
	}
	for _, claim := range pass.Flow.Inherited.Claims {
		result.SeesClaimsOf = append(result.SeesClaimsOf, claim.Package)
	}
	result.SeesClaimsOf = slices.Compact(slices.Sorted(slices.Values(result.SeesClaimsOf)))
	result.Mints = slices.DeleteFunc(mints(pass), func(m record.Mint) bool { return !pass.Scope.Checks(m.File) })
	for _, minter := range pass.Flow.IDs.HandMinters() {
		result.HandMinters = append(result.HandMinters, minter.Symbol)
	}
	result.Prefixes = slices.DeleteFunc(slices.Clone(pass.Flow.Prefixes), func(use record.PrefixUse) bool {
		return use.Dynamic != "" || !pass.Flow.Checks(use.File)
	})
	for _, m := range members {
		if m.family.Record != nil {
			m.family.Record(pass)
		}
	}
}

func mints(pass *rule.Pass) []record.Mint {
	var list []record.Mint
	for _, m := range pass.Flow.Mints {
		mint := record.Mint{Site: pass.Scope.Site(m.Name), Func: m.Callee.Symbol, Scheme: model.SchemeOf(m.ID)}
		mint.InGenerator, mint.Library = pass.Scope.Generator, !m.Callee.Generator
		if m.Returned && m.Within.Func.Exported() {
			mint.Wrapper = m.Within.Symbol
		}
		list = append(list, mint)
	}
	for _, use := range pass.Flow.GeneratorUses {
		if !use.Constructs && !use.Minter {
			list = append(list, record.Mint{Site: pass.Scope.Site(use.Node), Func: use.Symbol, Scheme: use.Scheme, InGenerator: pass.Scope.Generator})
		}
	}
	return list
}
