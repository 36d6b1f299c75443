package prefixregistry

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/analyzers/internal/misfit"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var mismatchRule = &rule.Rule{Name: "prefixregistry/mismatch", Check: checkMismatch, Needs: rule.NeedsRegistry}

func checkMismatch(pass *rule.Pass) {
	registry := &pass.Policy.Registry
	verdict := func(sink *model.Sink, id ident.Minted) misfit.Fit { return fitOf(pass, sink, id) }
	for _, m := range misfit.Find(pass, verdict) {
		advice := prefixAdvice(registry, m.Sink.Entity)
		if m.Has(model.Stored) || isReference(registry, m.Minted, registry.Declared(m.Prefix)) {
			advice = "use the ID of the " + m.Sink.Entity + " there" // minting it otherwise would only move the fault
		}
		pass.About(m.Sink, m.Head).Report(m.Sink.Node, m.Prefix, "%s has the prefix %q of %s, but becomes %s; %s",
			syntax.Quote(m.Sink.Node), m.Prefix, registry.Declared(m.Prefix)[0].Entity.Name, rule.Destination(m.Sink), advice)
	}
}

func fitOf(pass *rule.Pass, sink *model.Sink, id ident.Minted) misfit.Fit {
	registry := &pass.Policy.Registry
	owners := registry.Declared(id.Prefix)
	_, fromVariable := sink.Node.(*ast.Ident)
	switch {
	case len(owners) == 0:
		return misfit.NoBearing
	case !misplaces(registry, owners, sink.Entity, sink.Is(model.OwnID) && !sink.Is(model.Message)):
		return misfit.Fits
	case isOwnersByContext(pass, sink, owners):
		return misfit.Fits
	case misplaces(registry, owners, id.Label, false): // an earlier destination has the finding
		return misfit.NoBearing
	case registry.Entity(sink.Entity) == nil && (id.Has(model.Stored) || isReference(registry, id, owners) || isCopy(pass, id, owners)):
		return misfit.NoBearing
	case (sink.Form == flow.VariableForm || sink.Form == flow.ParameterForm) && names.IsVague(names.Of(sink.Entity).Entities()[0]): // an alert is an event too
		return misfit.NoBearing
	case sink.Form == flow.VariableForm && isCopy(pass, id, owners): // the name is loose, and the ID is where it belongs
		return misfit.NoBearing
	case sink.Form == flow.VariableForm && fromVariable && id.Label != "": // a second name mints nothing
		return misfit.NoBearing
	}
	return misfit.Refused
}

// misplaces reports whether an ID of one of the owners is out of place in a destination with an entity.
func misplaces(registry *policy.Registry, owners []policy.Declaration, entity string, ownID bool) bool {
	if registered := registry.Entity(entity); registered != nil {
		return !slices.ContainsFunc(owners, func(d policy.Declaration) bool { return d.Entity == registered })
	}
	return ownID && entity != "" && !slices.ContainsFunc(owners, func(d policy.Declaration) bool {
		return names.AnyRelated(registry.Spellings(d.Entity.Name), []string{entity})
	})
}

// isOwnersByContext reports whether a destination is the owner's, though its name alone is not:
// a variable that shortens it, as policyID does RetryPolicy, or an unregistered struct in a package named for it, as mfa.Enrollment is.
func isOwnersByContext(pass *rule.Pass, sink *model.Sink, owners []policy.Declaration) bool {
	registry := &pass.Policy.Registry
	var called []string
	if sink.Form == flow.VariableForm || sink.Form == flow.ParameterForm {
		called = []string{sink.Entity}
	} else if holder, _, ok := strings.Cut(sink.Name, "."); ok && registry.Entity(sink.Entity) == nil {
		called = packagesOf(pass, holder)
	}
	return slices.ContainsFunc(owners, func(d policy.Declaration) bool {
		// An invoiceLineItemID is no Invoice's.
		shortens := func(name string) bool {
			return names.AnyRelated(registry.Spellings(d.Entity.Name), []string{name}) && len(names.Of(name)) < len(names.Of(d.Entity.Name))
		}
		return sink.Form == flow.FieldForm && names.AnyRelated(registry.Spellings(d.Entity.Name), called) || slices.ContainsFunc(called, shortens)
	})
}

// packagesOf returns the names of the packages that declare the types with a name which the code uses.
func packagesOf(pass *rule.Pass, typeName string) (list []string) {
	for _, a := range pass.Flow.Assignments {
		if holder := syntax.NamedType(a.Holder); holder != nil && holder.Name() == typeName && !slices.Contains(list, holder.Pkg().Name()) {
			list = append(list, holder.Pkg().Name())
		}
	}
	return list
}

// isReference reports whether the ID was held as its owner's already, and so is not minted for where it goes next:
//
//	roleID := ids.New("role")
//	log(AuditResource{ID: roleID})
func isReference(registry *policy.Registry, id ident.Minted, owners []policy.Declaration) bool {
	return id.Has(model.Held) && registry.Entity(id.Label) != nil && !misplaces(registry, owners, id.Label, false)
}

// isCopy reports whether the ID also becomes its owner's own, so that another struct with it is a view of that record.
func isCopy(pass *rule.Pass, id ident.Minted, owners []policy.Declaration) bool {
	return slices.ContainsFunc(pass.Flow.Reaches(id.Node, model.IDSink), func(s *model.Sink) bool {
		return s.Is(model.OwnID) && s.Entity != "" && !misplaces(&pass.Policy.Registry, owners, s.Entity, true)
	})
}

func prefixAdvice(registry *policy.Registry, entity string) string {
	if prefixes := registry.PrefixesOf(registry.Entity(entity)); len(prefixes) > 0 {
		return fmt.Sprintf("mint it with %q", prefixes[0])
	}
	return "register a prefix for " + entity + " and mint it with that"
}
