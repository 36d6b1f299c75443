package prefixregistry

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/suite/rule"
)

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
			pass.ReportAt(use.Site, use.Prefix, "%s is not registered; %s", describe(use), registerAdvice(pass, use.Prefix))
		case use.Minting && registry.Retired(use.Prefix):
			pass.ReportAt(use.Site, use.Prefix, "%s is retired, so it makes no new IDs; use the prefix of the entity that replaced %s",
				describe(use), declared[0].Entity.Name)
		}
	}
}

// registerAdvice suggests a registered prefix that is a slip away, and the source that declares the most.
func registerAdvice(pass *rule.Pass, prefix string) string {
	var live []string
	place, counts := "entities in .idlint.yml", map[string]int{}
	for _, d := range pass.Policy.Registry.Declarations {
		if !d.Retired {
			live = append(live, d.Prefix)
			file := fileOf(pass.Policy, d)
			counts[file]++
			if counts[file] > counts[place] {
				place = file
			}
		}
	}
	near := names.Nearest(prefix, live)
	if near != "" && levenshtein.ComputeDistance(strings.ToLower(prefix), near) <= max(1, len(prefix)/3) {
		return fmt.Sprintf("use %q (%s) or add it to %s", near, pass.Policy.Registry.Declared(near)[0].Entity.Name, place)
	}
	return "add it to " + place
}
