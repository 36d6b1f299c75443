package idscheme

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/catalog"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/policy"
	"github.com/idlint/idlint/internal/rule"
)

//go:embed entity.md
var entityDoc string

var entityRule = &rule.Rule{Name: "idscheme/entity", Doc: entityDoc, Check: checkEntity, Needs: needsClasses}

func needsClasses(pol *policy.Policy, service *policy.Service) string {
	if slices.ContainsFunc(pol.Registry.Entities, func(e *policy.Entity) bool { return service.ClassOf(e).Scheme != "" }) {
		return ""
	}
	return "entities with a scheme or class"
}

func checkEntity(pass *rule.Pass) {
	reported := map[ast.Node]bool{}
	for _, sink := range pass.Flow.Sinks(flow.IDSink) {
		fits := func(id flow.Minted) bool { return misfit(pass, id, sink.Entity) == "" }
		for _, id := range sink.Value.Misfits(pass.Policy.Separator, fits) {
			// An ID that broke the rule at an earlier destination was reported there.
			if !reported[id.Node()] && misfit(pass, id, id.Entity) == "" {
				reported[id.Node()] = true
				pass.Report(sink.Node, sink.Entity, "%s becomes %s, but %s", rule.Quote(sink.Node), sink.Destination(), misfit(pass, id, sink.Entity))
			}
		}
	}
}

// misfit says why an entity cannot have an ID, and what it needs; "" if it can.
func misfit(pass *rule.Pass, id flow.Minted, name string) string {
	entity := pass.Policy.Registry.Entity(name)
	if entity == nil {
		return ""
	}
	switch want := pass.Scope.Service.ClassOf(entity); {
	case want.Scheme == "" || want.Scheme == id.Scheme && (id.Prefixed || !want.Prefixed):
	case want.Scheme == catalog.Compound:
		return fmt.Sprintf("%s takes no fresh ID; build its compound key from what identifies it", entity.Name)
	case id.Scheme == want.Scheme:
		return fmt.Sprintf("has no prefix; give %s %s", entity.Name, wanted(pass, entity, want))
	case id.Scheme != "":
		return fmt.Sprintf("its scheme is %s; give %s %s", id.Scheme, entity.Name, wanted(pass, entity, want))
	}
	return ""
}

func wanted(pass *rule.Pass, entity *policy.Entity, class policy.Class) string {
	text := "an ID of the scheme " + string(class.Scheme)
	if prefixes := pass.Policy.Registry.PrefixesOf(entity); len(prefixes) > 0 {
		return fmt.Sprintf("%s, with the prefix %q", text, prefixes[0])
	} else if class.Prefixed {
		return text + ", with a prefix"
	}
	return text
}
