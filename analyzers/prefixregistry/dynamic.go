package prefixregistry

import "github.com/idlint/idlint/internal/suite/rule"

var dynamicRule = &rule.Rule{Name: "prefixregistry/dynamic", Check: checkDynamic}

func checkDynamic(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	for _, use := range pass.Flow.Prefixes {
		if use.Dynamic != "" {
			pass.ReportAt(use.Site, use.Taker, "the prefix in %s is only known at run time, so it cannot be checked; pass a constant to %s", use.Dynamic, use.Taker)
		}
	}
}
