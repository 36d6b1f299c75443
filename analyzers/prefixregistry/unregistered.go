package prefixregistry

import "github.com/idlint/idlint/internal/suite/rule"

var unregisteredRule = &rule.Rule{Name: "prefixregistry/unregistered", Check: checkUnregistered, Needs: rule.NeedsRegistry}

func checkUnregistered(pass *rule.Pass) {
	registry := &pass.Policy.Registry
	if rule.NeedsRegistry(pass.Policy, pass.Scope.Service) != "" {
		return
	}
	for _, use := range pass.Flow.Prefixes {
		declared := registry.Declared(use.Prefix)
		switch {
		case use.Dynamic != "":
		case len(declared) == 0:
			advice := advisorOf(pass.Policy).advise(pass.Policy, use)
			pass.ReportAt(use.Site, use.Prefix, "%s is not registered; %s", describe(use), advice)
		case use.Minting && registry.Retired(use.Prefix):
			pass.ReportAt(use.Site, use.Prefix, "%s is retired, so it makes no new IDs; use the prefix of the entity that replaced %s",
				describe(use), declared[0].Entity.Name)
		}
	}
}
