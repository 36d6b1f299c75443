package prefixregistry

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/policy"
	"github.com/idlint/idlint/internal/rule"
)

//go:embed mismatch.md
var mismatchDoc string

var mismatchRule = &rule.Rule{Name: "prefixregistry/mismatch", Doc: mismatchDoc, Check: checkMismatch, Needs: needsRegistry}

func checkMismatch(pass *rule.Pass) {
	registry := &pass.Policy.Registry
	reported := map[ast.Node]bool{}
	for _, sink := range pass.Flow.Sinks(flow.IDSink) {
		fits := func(id flow.Minted) bool {
			owners := registry.Declared(id.Prefix)
			return len(owners) > 0 && !misplaces(registry, owners, sink.Entity, sink.Is(flow.OwnID) && !sink.Is(flow.Message))
		}
		for _, id := range sink.Value.Misfits(pass.Policy.Separator, fits) {
			owners := registry.Declared(id.Prefix)
			if len(owners) == 0 || reported[id.Node()] {
				continue
			}
			if misplaces(registry, owners, id.Entity, false) || registry.Entity(sink.Entity) == nil && isCopy(pass, id, owners) {
				continue
			}
			// Copying an ID that has its name into another variable mints nothing.
			if sink.Form == flow.VariableForm && id.Entity != "" {
				continue
			}
			reported[id.Node()] = true
			pass.Report(sink.Node, id.Prefix, "%s has the prefix %q of %s, but becomes %s; %s",
				rule.Quote(sink.Node), id.Prefix, owners[0].Entity.Name, sink.Destination(), prefixAdvice(registry, sink.Entity))
		}
	}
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
