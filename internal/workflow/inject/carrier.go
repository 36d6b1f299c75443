package inject

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// whyNotEdit says why the code at a place must stay as it is, or returns nil.
func (g *graph) whyNotEdit(at index.Place) *index.Reason {
	if at.Generated && !isGeneratedByWire(g.FunctionAt(at)) {
		return g.Because(at.Node(), "generated code would have to change")
	}
	return g.broken[at.Declaration().Node()]
}

// whyNotDeclare is whyNotEdit for an edit that names the port.
func (g *graph) whyNotDeclare(at index.Place) *index.Reason {
	if at.Dir != g.port.dir && !g.port.importableIn(at.Dir) {
		return g.Because(at.Node(), "package %s cannot import %s", at.Pkg.Name(), g.port.Pkg().Path())
	}
	return g.whyNotEdit(at)
}

// parameter returns the need that a function gains a parameter, which every call fills.
func (g *graph) parameter(fn *index.Function) *need {
	return g.once(fn, func(n *need) {
		for _, use := range fn.Values {
			n.all = append(n.all, g.wrapped(fn, use))
			n.refuse(n.all[len(n.all)-1].refusals...)
		}
		if !n.refused() {
			n.refuse(g.WhyFixed(fn), g.whyNotWire(fn))
		}
		for _, decl := range fn.Decls {
			n.refuse(g.whyNotDeclare(decl))
		}
		if n.refused() {
			return
		}
		if fn.Fx {
			n.all = append(n.all, g.container())
		}
		for _, call := range fn.Calls {
			n.all = append(n.all, g.site(call, nil, func(e *editor, generator string) {
				e.addArgument(call, required(call.NamedFunction().Signature()), generator)
			}))
		}
		n.edit = func(e *editor) {
			for _, decl := range fn.Decls {
				e.addParameter(decl)
			}
		}
	})
}

// field returns the need that a struct gains a field, which every literal fills.
func (g *graph) field(s *index.Structure) *need {
	return g.once(s, func(n *need) {
		n.refuse(s.Frozen)
		for _, decl := range s.Decls {
			n.refuse(g.whyNotDeclare(decl))
		}
		// A struct that only tests build is there for others to build, unless they cannot import it.
		isInternal := !gomod.MayImport("", s.Obj.Pkg().Path())
		if !n.refused() && s.Unseen == nil && !slices.ContainsFunc(s.Builds, func(b index.Build) bool { return !b.Test || isInternal }) {
			n.refuse(g.Because(s.Decls[0].Node(), "no code in sight builds %s, tests aside", s.Name))
		}
		g.fill(n, s, s.Builds, func(e *editor) string { return e.fieldName(s) })
		n.edit = func(e *editor) { e.addField(s) }
	})
}

// fill adds to a need that some literals give a generator to a struct's field.
func (g *graph) fill(n *need, s *index.Structure, builds []index.Build, name func(*editor) string) {
	if !n.refused() {
		n.refuse(s.Unseen)
	}
	if at, ok := g.Unresolved[index.NameOf(s.Obj)]; ok {
		n.refuse(g.Because(at.Node(), "code that does not compile may build %s", s.Name))
	}
	if n.refused() {
		return
	}
	for _, b := range builds {
		n.all = append(n.all, g.site(b.Place, &want{building: s}, func(e *editor, generator string) { e.fill(b, name(e), generator) }))
	}
}

// held returns the need that a variable or field which is there already is never nil. Literals that leave the field out get it.
func (g *graph) held(h index.Holder) *need {
	return g.once(h.Pos(), func(n *need) {
		n.refuse(g.Variable(h.Var).IsNil)
		for _, from := range g.Variable(h.Var).Sources {
			if !g.IsSetBefore(from.Var, h.Var) {
				n.all = append(n.all, g.held(from))
			}
		}
		if h.Owner == nil {
			if h.IsField() {
				n.refuse(g.Because(syntax.Span{From: h.Pos()}, "not all that builds the struct of %s is in sight", h.Name()))
			}
			return
		}
		lacking := slices.DeleteFunc(slices.Clone(h.Owner.Builds), func(b index.Build) bool { return len(b.Path) == 0 && index.Sets(b.Node(), h.Name()) })
		for _, b := range lacking {
			if g.port == nil || !g.port.fits(h.Type()) || !h.Exported() && b.Pkg.Path() != h.Pkg().Path() {
				n.refuse(g.Because(b.Node(), "%s is built without its %s", h.Owner.Name, h.Name()))
			}
		}
		g.fill(n, h.Owner, lacking, func(*editor) string { return h.Name() })
	})
}

// fits reports whether the port can be assigned to a type.
func (p *port) fits(typ types.Type) bool {
	iface, ok := typ.Underlying().(*types.Interface)
	return ok && index.MayImplement(p.Type(), iface)
}
