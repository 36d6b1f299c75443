package prefixregistry

import (
	"fmt"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

const formatRuleName = "prefixregistry/format"

var formatRule = &rule.Rule{Name: formatRuleName, Check: checkFormat, Link: linkFormat}

func checkFormat(pass *rule.Pass) {
	registry, pattern := &pass.Policy.Registry, pass.Scope.Service.Pattern
	for _, use := range pass.Flow.Prefixes {
		switch {
		case use.Dynamic != "" || registry.Retired(use.Prefix):
		case use.TypeID != "" && !catalog.TypeIDPrefix().MatchString(use.TypeID):
			pass.ReportAt(use.Site, use.Prefix, "prefix %q fails at run time; a TypeID's prefix is at most 63 of a-z and _, with no _ at either end", use.TypeID)
		case pattern != nil && len(registry.Declared(use.Prefix)) == 0 && !pattern.Regexp.MatchString(use.Prefix):
			pass.ReportAt(use.Site, use.Prefix, "%s does not match %s; choose one that does", describe(use), pattern.Text)
		}
	}
	reportFaults(pass, malformedDeclarations(pass.Policy))
}

func linkFormat(p *link.Program) []finding.Finding {
	return outsideOwnCode(p.Policy, formatRuleName, malformedDeclarations(p.Policy))
}

var malformedDeclarations = policy.Once(func(pol *policy.Policy) []fault {
	var faults []fault
	for _, d := range pol.Registry.Declarations {
		if pol.Pattern != nil && !d.Alias && !pol.Registry.Retired(d.Prefix) && !pol.Pattern.Regexp.MatchString(d.Prefix) {
			faults = append(faults, fault{d, fmt.Sprintf("prefix %q of %s does not match %s; choose one that does, and mark this one retired if IDs have it",
				d.Prefix, d.Entity.Name, pol.Pattern.Text)})
		}
	}
	return faults
})
