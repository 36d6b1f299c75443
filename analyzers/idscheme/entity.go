package idscheme

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/analyzers/internal/misfit"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var entityRule = &rule.Rule{Name: "idscheme/entity", Check: checkEntity, Needs: needsClasses}

func needsClasses(pol *policy.Policy, service *policy.Service) string {
	classed := func(e *policy.Entity) bool { return service.ClassOf(e).Scheme != "" }
	if slices.ContainsFunc(pol.Registry.Entities, classed) || slices.Contains(service.Schemes, catalog.TypeID) && len(pol.Registry.Declarations) > 0 {
		return ""
	}
	return "entities with a scheme or class"
}

func checkEntity(pass *rule.Pass) {
	verdict := func(sink *model.Sink, id ident.Minted) misfit.Fit {
		switch {
		case whyNot(pass, id, sink.Entity) == "":
			return misfit.Fits
		case whyNot(pass, id, id.Label) != "": // an earlier destination has the finding
			return misfit.NoBearing
		}
		return misfit.Refused
	}
	for _, m := range misfit.Find(pass, verdict) {
		pass.About(m.Sink, m.Part).Report(m.Sink.Node, m.Sink.Entity, "%s becomes %s, but %s", syntax.Quote(m.Sink.Node), rule.Destination(m.Sink), whyNot(pass, m.Minted, m.Sink.Entity))
	}
}

// whyNot says why an entity cannot have an ID, and what it needs; "" if it can.
func whyNot(pass *rule.Pass, id ident.Minted, name string) string {
	entity := pass.Policy.Registry.Entity(name)
	if entity == nil {
		return ""
	}
	switch want := pass.Scope.Service.ClassOf(entity); {
	case (want.Scheme == "" || want.Scheme == catalog.TypeID) && lacksItsPrefix(pass, id, entity):
		return fmt.Sprintf("has no prefix; give %s %s", entity.Name, wanted(pass, entity, policy.Class{Scheme: catalog.TypeID}))
	case want.Scheme == "" || want.Scheme == id.Scheme() && (id.Prefixed || !want.Prefixed):
	case want.Scheme == catalog.Compound && id.Has(model.Stored): // a singleton may be keyed by its owner
	case want.Scheme == catalog.Compound:
		return fmt.Sprintf("%s takes no fresh ID; build its compound key from what identifies it", entity.Name)
	case id.Scheme() == want.Scheme:
		return fmt.Sprintf("has no prefix; give %s %s", entity.Name, wanted(pass, entity, want))
	case id.Scheme() != "" && id.Scheme() != model.HandMade: // which may be a team's own spelling of any scheme
		return fmt.Sprintf("its scheme is %s; give %s %s", id.Scheme(), entity.Name, wanted(pass, entity, want))
	}
	return ""
}

// lacksItsPrefix reports whether a TypeID is minted with the empty prefix, for an entity that has one.
// The call must show that, since the suffix of a TypeID that was minted rightly has no prefix either.
func lacksItsPrefix(pass *rule.Pass, id ident.Minted, entity *policy.Entity) bool {
	mint := pass.Flow.CallAt(id.Node)
	if id.Scheme() != catalog.TypeID || id.Prefixed || mint == nil || len(pass.Policy.Registry.PrefixesOf(entity)) == 0 {
		return false
	}
	required := slices.Contains(pass.Scope.Service.Schemes, catalog.TypeID) || pass.Scope.Service.ClassOf(entity).Scheme == catalog.TypeID
	return required && slices.ContainsFunc(mint.Args, func(arg ast.Expr) bool {
		v := pass.Flow.Eval(arg)
		return len(v) == 1 && len(v[0]) == 0
	})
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
