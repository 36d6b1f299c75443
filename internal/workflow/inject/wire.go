package inject

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// wire takes the parameters of an injector as provided. So the injector gains one, in its stub and in wire_gen.go,
// and passes it to the providers that ask for it. That is the code which wire would write.

// isGeneratedByWire reports whether a function, which may be nil, has a variant that wire wrote, and the one that it wrote this from.
func isGeneratedByWire(fn *index.Function) bool {
	return fn != nil && slices.ContainsFunc(fn.Decls, index.Place.ByWire) && slices.ContainsFunc(fn.Decls, func(decl index.Place) bool { return !decl.Generated })
}

// whyNotWire says why one of wire's providers cannot gain a parameter, or returns nil.
func (g *graph) whyNotWire(fn *index.Function) *index.Reason {
	if fn.Wired == nil || len(g.Injectors) > 0 && !slices.ContainsFunc(g.Injectors, func(injector *index.Function) bool { return !isGeneratedByWire(injector) }) {
		return nil
	}
	return g.Because(fn.Wired, "wire calls %s, and the code that it generates is not all in sight", fn.Name).With("run wire")
}

// choicesInInjector is choicesAt for a call that wire wrote. wire goes by exact types, and allows each one source.
func (g *graph) choicesInInjector(at index.Place, injector *index.Function) (choices []choice) {
	for _, v := range variablesAt(at) {
		if index.Spell(v.Type()) == g.port.symbol() && v.Kind() != types.RecvVar {
			return g.presentIn(at, v, nil)
		}
	}
	if i := slices.IndexFunc(g.WireProvides, func(p index.Provision) bool { return p.Type == g.port.symbol() }); i >= 0 {
		reason := g.Because(g.WireProvides[i].Node(), "wire has a provider of the generator, and %s does not call it in time", injector.Name)
		return []choice{g.refusal(reason.With("make the generator a parameter of the injectors instead, and run wire"))}
	}
	return []choice{g.passed(at, injector)}
}
