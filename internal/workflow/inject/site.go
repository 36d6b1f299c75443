package inject

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// A want says more of what a site needs the generator for.
type want struct {
	way      *way       // to mint in this way
	building *structure // to fill a literal of this struct
}

// site returns the need that the code at a place has a generator at hand, which edit then puts to use.
func (g *graph) site(at place, w *want, edit func(e *editor, generator string)) *need {
	return g.add(func(n *need) {
		n.refuse(g.whyNotEdit(at))
		if !n.refused() {
			n.choices = g.choicesAt(at, *cmp.Or(w, &want{}))
			n.edit = func(e *editor) { edit(e, n.best().spell(e)) }
		}
	})
}

// choicesAt lists the sources of a generator at a place, in the order in which a person would turn to them. There is at least one.
func (g *graph) choicesAt(at place, w want) []choice {
	fn := g.functionAt(at)
	vars := variablesAt(at)
	var present []choice
	for _, v := range vars {
		present = append(present, g.presentIn(at, v, w.way)...)
	}
	if isTest(at) { // it gets a generator of its own, so that the IDs which it expects from a fake stay the same
		return append([]choice{g.construct(at)}, present...)
	}
	present = append(present, g.globals(at)...)
	if g.endsAt(fn) {
		return append(present, g.construct(at))
	}

	var early, receiver, late []choice
	for _, v := range vars {
		s := g.structureOf(v.Type())
		if s == nil || slices.ContainsFunc(fieldsOf(s), func(f *types.Var) bool { return spell(f.Type()) == g.port.symbol() }) {
			continue
		}
		isLocal := s.obj.Pkg().Path() == at.pkg.Path()
		switch gains := func() choice { return g.through(at, v, s, nil) }; {
		case v.Kind() == types.RecvVar:
			receiver = append(g.throughConfigs(at, v, s), gains())
		case isDependencies(s), s == w.building, isConfig(s) && isLocal && v.Kind() == types.ParamVar && isConstructor(fn, w):
			early = append(early, gains())
		case isConfig(s) && s.frozen == nil && s.unseen == nil && !g.mayBeNilAt(at, v):
			late = append(late, gains())
		}
	}
	choices := slices.Concat(present, early, receiver)
	if fn == nil {
		choices = append(choices, choice{need: refusal(g.because(at.Node(), "a package-level initialiser needs it"))})
	} else {
		choices = append(choices, choice{g.parameter(fn), func(e *editor) string { return e.variableName(at.declaration()) }})
	}
	return slices.Concat(choices, late, g.lastResort(at, fn))
}

func fieldsOf(s *structure) []*types.Var {
	return slices.Collect(syntax.StructOf(s.obj.Type()).Fields())
}

func lastWord(s *structure) names.Name {
	words := names.Of(s.obj.Name())
	return words[max(len(words)-1, 0):]
}

func isDependencies(s *structure) bool { return lastWord(s).Has("deps", "dependencies") }

// isConfig reports whether a struct is named as a constructor's settings, and holds some dependency already or is one's own.
func isConfig(s *structure) bool {
	isDependency := func(f *types.Var) bool {
		return types.IsInterface(f.Type()) || is[*types.Pointer](f.Type()) && syntax.StructOf(f.Type()) != nil
	}
	return isDependencies(s) || lastWord(s).Has("config", "cfg") ||
		lastWord(s).Has("options", "opts", "params") && slices.ContainsFunc(fieldsOf(s), isDependency)
}

func isConstructor(fn *function, w want) bool {
	return fn != nil && fn.obj.Signature().Recv() == nil && w.way == nil && (w.building != nil || names.Of(fn.obj.Name()).Has("new"))
}

// variablesAt returns the local variables, parameters and receiver that the code at a place can name, the innermost first.
// A receiver that has no name counts too, since it can be given one.
func variablesAt(at place) (list []*types.Var) {
	pos := at.Node().Pos()
	inner := at.pkg.Scope().Innermost(pos)
	for scope := inner; scope != nil && scope != at.pkg.Scope(); scope = scope.Parent() {
		start := len(list)
		for _, name := range scope.Names() {
			v, ok := scope.Lookup(name).(*types.Var)
			if _, visible := inner.LookupParent(name, pos); ok && visible == v && v.Kind() != types.ResultVar {
				list = append(list, v)
			}
		}
		slices.SortFunc(list[start:], func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) })
	}
	if sig := at.declaration().signature(); sig != nil && sig.Recv() != nil && isBlank(sig.Recv()) {
		list = append(list, sig.Recv())
	}
	return list
}

func isBlank(v *types.Var) bool { return v.Name() == "" || v.Name() == "_" }

// presentIn returns the generators that a variable is, or has as a field, or as a field of a struct that it holds by value.
func (g *graph) presentIn(at place, v *types.Var, wanted *way) (choices []choice) {
	if g.port.accepts(v.Type(), wanted) && v.Kind() != types.RecvVar {
		return []choice{g.unlessOptional(at, v, choice{g.held(holder{Var: v}), func(*editor) string { return v.Name() }})}
	}
	if g.structureOf(v.Type()) == nil {
		return nil
	}
	for _, c := range g.contentsOf(syntax.NamedType(v.Type()).Type()) {
		for _, field := range fieldsOf(c.structure) {
			path := append(slices.Clone(c.path), field)
			if !c.inArray && g.port.accepts(field.Type(), wanted) && canSelect(at.pkg, path) {
				choices = append(choices, g.unlessOptional(at, field, g.selecting(at, v, g.held(holder{field, c.structure}), func(*editor) string {
					return selectors(v.Type(), path)
				})))
			}
		}
	}
	return choices
}

func canSelect(pkg *types.Package, path []*types.Var) bool {
	return !slices.ContainsFunc(path, func(f *types.Var) bool { return f.Name() == "_" || !f.Exported() && f.Pkg().Path() != pkg.Path() })
}

// selectors spells a path of fields from a type, as briefly as promotion allows.
func selectors(from types.Type, path []*types.Var) string {
	last := path[len(path)-1]
	if found, _, _ := types.LookupFieldOrMethod(from, true, last.Pkg(), last.Name()); found != nil && found.Pos() == last.Pos() {
		return last.Name()
	}
	var list []string
	for _, field := range path {
		list = append(list, field.Name())
	}
	return strings.Join(list, ".")
}

// throughConfigs returns the choices of a new field in the settings that a receiver keeps:
//
//	type service struct{ ServiceParams }
func (g *graph) throughConfigs(at place, recv *types.Var, s *structure) (choices []choice) {
	for _, c := range g.contentsOf(s.obj.Type()) {
		if len(c.path) == 1 && !c.inArray && isConfig(c.structure) && c.obj.Pkg().Path() == at.pkg.Path() && canSelect(at.pkg, c.path) {
			choices = append(choices, g.through(at, recv, c.structure, c.path[0]))
		}
	}
	return choices
}

// through returns the choice of a new field in a struct that a variable is, or holds in a field.
func (g *graph) through(at place, v *types.Var, s *structure, within *types.Var) choice {
	if at.pkg.Path() != s.obj.Pkg().Path() {
		g.usedOutside[s] = true
	}
	return g.selecting(at, v, g.field(s), func(e *editor) string {
		// With a second embedded struct, that may gain a field of the same name.
		others := func(f *types.Var) bool { return f.Embedded() && f.Pos() != within.Pos() }
		if within != nil && (!within.Embedded() || slices.ContainsFunc(fieldsOf(g.structureOf(v.Type())), others)) {
			return within.Name() + "." + e.fieldName(s)
		}
		return e.fieldName(s)
	})
}

// selecting returns the choice of a variable's field, unless the variable may be a nil pointer.
func (g *graph) selecting(at place, v *types.Var, n *need, field func(*editor) string) choice {
	if g.mayBeNilAt(at, v) {
		return choice{need: refusal(g.because(at.Node(), "%s may be nil here", cmp.Or(strings.Trim(v.Name(), "_"), "the receiver")))}
	}
	return choice{n, func(e *editor) string {
		if isBlank(v) {
			return e.receiverName(at.declaration()) + "." + field(e)
		}
		return v.Name() + "." + field(e)
	}}
}
