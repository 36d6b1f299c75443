package prefixregistry

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed mismatch.md
var mismatchDoc string

var mismatchRule = &rule.Rule{Name: "prefixregistry/mismatch", Doc: mismatchDoc, Check: checkMismatch, Needs: rule.NeedsRegistry}

func checkMismatch(pass *rule.Pass) {
	registry := &pass.Policy.Registry
	verdict := func(sink *flow.Sink, id flow.Minted) flow.Fit { return fitOf(pass, sink, id) }
	for _, m := range pass.Flow.Misfits(pass.Policy.Separator, verdict) {
		pass.Report(m.Sink.Node, m.Prefix, "%s has the prefix %q of %s, but becomes %s; %s",
			rule.Quote(m.Sink.Node), m.Prefix, registry.Declared(m.Prefix)[0].Entity.Name, m.Sink.Destination(), prefixAdvice(registry, m.Sink.Entity))
	}
}

func fitOf(pass *rule.Pass, sink *flow.Sink, id flow.Minted) flow.Fit {
	registry := &pass.Policy.Registry
	owners := registry.Declared(id.Prefix)
	_, fromVariable := sink.Node.(*ast.Ident)
	switch {
	case len(owners) == 0:
		return flow.NoBearing
	case !misplaces(registry, owners, sink.Entity, sink.Is(flow.OwnID) && !sink.Is(flow.Message)):
		return flow.Fits
	case misplaces(registry, owners, id.Entity, false): // an earlier destination has the finding
		return flow.NoBearing
	case registry.Entity(sink.Entity) == nil && (id.Has(flow.Stored) || isCopy(pass, id, owners)):
		return flow.NoBearing
	case sink.Form == flow.VariableForm && fromVariable && id.Entity != "": // a second name mints nothing
		return flow.NoBearing
	}
	return flow.Refused
}

// misplaces reports whether an ID of one of the owners is out of place in a destination with an entity.
func misplaces(registry *policy.Registry, owners []policy.Declaration, entity string, ownID bool) bool {
	if registered := registry.Entity(entity); registered != nil {
		return !slices.ContainsFunc(owners, func(d policy.Declaration) bool { return d.Entity == registered })
	}
	return ownID && entity != "" && !slices.ContainsFunc(owners, func(d policy.Declaration) bool { return related(registry, d.Entity.Name, entity) })
}

// isCopy reports whether the ID also becomes its owner's own, so that another struct with it is a view of that record.
func isCopy(pass *rule.Pass, id flow.Minted, owners []policy.Declaration) bool {
	return slices.ContainsFunc(pass.Flow.Reaches(id.Node(), flow.IDSink), func(s *flow.Sink) bool {
		return s.Is(flow.OwnID) && s.Entity != "" && !misplaces(&pass.Policy.Registry, owners, s.Entity, true)
	})
}

func prefixAdvice(registry *policy.Registry, entity string) string {
	if prefixes := registry.PrefixesOf(registry.Entity(entity)); len(prefixes) > 0 {
		return fmt.Sprintf("mint it with %q", prefixes[0])
	}
	return "register a prefix for " + entity + " and mint it with that"
}
