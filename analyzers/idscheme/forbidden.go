package idscheme

import (
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var forbiddenRule = &rule.Rule{Name: "idscheme/forbidden", Check: checkForbidden, Needs: needsSchemes}

func needsSchemes(_ *policy.Policy, service *policy.Service) string {
	if service.Schemes == nil {
		return "schemes"
	}
	return ""
}

func checkForbidden(pass *rule.Pass) {
	service := pass.Scope.Service
	use := strings.Join(lists.Map(service.Schemes, catalog.Scheme.String), " or ")
	for _, m := range pass.Flow.Mints {
		if model.SchemeOf(m.ID) != "" && !service.Allows(model.SchemeOf(m.ID)) && (m.Within == nil || !m.Within.Configured) {
			pass.Report(m.Name, m.Callee.Symbol, "%s mints by the scheme %s, which is not allowed here; use %s", syntax.Quote(m.Name), model.SchemeOf(m.ID), use)
		}
	}
	qualifier := func(pkg *types.Package) string {
		if pkg == pass.Pkg {
			return ""
		}
		return pkg.Name()
	}
	for _, id := range pass.Flow.IDs.Declarations() {
		if id.Scheme != "" && !service.Allows(id.Scheme) && !id.Words.Has("external", "provider", "remote", "client") {
			pass.Report(id.Node, id.Name, "%s has the type %s, of the scheme %s, which is not allowed here; use %s",
				id.Name, types.TypeString(id.Type, qualifier), id.Scheme, use)
		}
	}
}
