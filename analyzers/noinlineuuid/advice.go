package noinlineuuid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/suite/rule"
)

// generatorAdvice says where this package should get its IDs.
func generatorAdvice(pass *rule.Pass) string {
	places := lists.Map(generatorsInReach(pass), func(g *generators.Package) string { return g.Dir })
	listed := pass.Scope.Service.Generator.Packages
	if len(places) == 0 { // what the policy lists and the repository lacks is a dependency's
		places = lists.Filter(listed, func(entry string) bool {
			return !slices.ContainsFunc(generators.Of(pass.Policy).Packages, func(g *generators.Package) bool { return policy.Packages{entry}.Has(g.Package) })
		})
	}
	if len(places) == 0 && pass.Flow.Sees(catalog.Generator) {
		places = []string{catalog.Generator}
	}
	const most = 3
	switch {
	case len(places) == 0 && len(listed) > 0:
		return "no generator package is within this one's reach, so add one, and list it under generator.packages"
	case len(places) == 0:
		return "mint in one package, named ids or listed under generator.packages, and call that"
	case len(places) > most:
		places = append(places[:most], "another generator package")
	}
	return "take the ID from " + strings.Join(places, " or ")
}

// generatorsInReach returns the generator packages that this package imports, or could without a new requirement or a cycle.
func generatorsInReach(pass *rule.Pass) []*generators.Package {
	var reachable []*generators.Package
	for _, g := range generators.Of(pass.Policy).Packages {
		sameModule := pass.Module != nil && pass.Module.Path == g.Module
		owner := pass.Policy.ServiceAt(g.Dir)
		anotherServices := owner.Name != "." && owner != pass.Scope.Service
		imported := pass.Flow.Sees(g.Path)
		if gomod.MayImport(pass.Scope.Path, g.Path) && (imported || sameModule && !anotherServices && !isAnotherCommands(g.Dir, pass.Scope.Dir)) && !slices.Contains(g.Imports, pass.Scope.Path) {
			reachable = append(reachable, g)
		}
	}
	return reachable
}

// isAnotherCommands reports whether a directory is a part of a command that user is not: cmd/cli/idgen, for pkg/store.
func isAnotherCommands(dir, user string) bool {
	parts := strings.Split(dir, "/")
	i := slices.Index(parts, "cmd")
	return i >= 0 && i+2 < len(parts) && !source.Within(user, strings.Join(parts[:i+2], "/"))
}
