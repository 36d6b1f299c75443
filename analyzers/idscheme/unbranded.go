package idscheme

import (
	"go/types"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

var unbrandedRule = &rule.Rule{Name: "idscheme/unbranded", Check: checkUnbranded, Needs: needsEntities}

func needsEntities(pol *policy.Policy, _ *policy.Service) string {
	if len(pol.Registry.Entities) == 0 {
		return "prefixes.registry or entities"
	}
	return ""
}

func checkUnbranded(pass *rule.Pass) {
	for _, id := range pass.Flow.IDs.Declarations() {
		typ := types.Unalias(id.Type)
		if optional, ok := typ.(*types.Pointer); ok {
			typ = optional.Elem()
		}
		entity := pass.Policy.Registry.Entity(id.Entity)
		if id.Form == flow.FieldForm && entity != nil && types.Identical(typ, types.Typ[types.String]) {
			pass.Report(id.Node, id.Name, "%s is a plain string, so any ID fits it; give the IDs of %s a type of their own", id.Name, entity.Name)
		}
	}
}
