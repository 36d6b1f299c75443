package inject

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A want says more of what a site needs the generator for.
type want struct {
	way      *way             // to mint in this way
	building *index.Structure // to fill a literal of this struct
}

// site returns the need that the code at a place has a generator at hand, which edit then puts to use.
func (g *graph) site(at index.Place, w *want, edit func(e *editor, generator string)) *need {
	return g.add(func(n *need) {
		n.refuse(g.whyNotEdit(at))
		if !n.refused() {
			n.choices = g.choicesAt(at, *cmp.Or(w, &want{}))
			n.edit = func(e *editor) { edit(e, n.best().spell(e)) }
		}
	})
}

// choicesAt lists the sources of a generator at a place, in the order in which a person would turn to them. There is at least one.
func (g *graph) choicesAt(at index.Place, w want) []choice {
	fn := g.FunctionAt(at)
	if slices.Contains(g.Injectors, fn) {
		return g.choicesInInjector(at, fn)
	}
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
		s := g.StructureOf(v.Type())
		if s == nil || slices.ContainsFunc(fieldsOf(s), func(f *types.Var) bool { return index.Spell(f.Type()) == g.port.symbol() }) {
			continue
		}
		isLocal := s.Obj.Pkg().Path() == at.Pkg.Path()
		switch gains := func() choice { return g.through(at, v, s, nil) }; {
		case v.Kind() == types.RecvVar:
			receiver = append(g.throughConfigs(at, v, s), gains())
		case isDependencies(s), s == w.building, isConfig(s) && isLocal && v.Kind() == types.ParamVar && isConstructor(fn, w):
			early = append(early, gains())
		case isConfig(s) && s.Frozen == nil && s.Unseen == nil && !g.MayBeNilAt(at, v):
			late = append(late, gains())
		}
	}
	choices := slices.Concat(present, early, receiver)
	if syntax.Is[*ast.GenDecl](at.Declaration().Node()) {
		choices = append(choices, g.table(at)...)
	}
	return slices.Concat(choices, []choice{g.passed(at, fn)}, late, g.lastResort(at, fn))
}

// passed returns the choice of a new parameter of the function that holds a place. That is nil in a package-level initialiser.
func (g *graph) passed(at index.Place, fn *index.Function) choice {
	if decl, ok := at.Declaration().Node().(*ast.FuncDecl); ok && fn == nil {
		return g.refusal(g.Because(decl, "%s is declared twice in the build that has this file", decl.Name))
	} else if fn == nil {
		return g.refusal(g.Because(at.Node(), "a package-level initialiser needs it").With("turn that variable into a function"))
	}
	return choice{g.parameter(fn), func(e *editor) string { return e.variableName(at.Declaration()) }}
}

func fieldsOf(s *index.Structure) []*types.Var {
	return slices.Collect(syntax.StructOf(s.Obj.Type()).Fields())
}

func lastWord(s *index.Structure) names.Name {
	words := names.Of(s.Obj.Name())
	return words[max(len(words)-1, 0):]
}

func isDependencies(s *index.Structure) bool { return lastWord(s).Has("deps", "dependencies") }

// isConfig reports whether a struct is named as a constructor's settings, and holds some dependency already or is one's own.
func isConfig(s *index.Structure) bool {
	isDependency := func(f *types.Var) bool {
		return types.IsInterface(f.Type()) || syntax.Is[*types.Pointer](f.Type()) && syntax.StructOf(f.Type()) != nil
	}
	return isDependencies(s) || lastWord(s).Has("config", "cfg") ||
		lastWord(s).Has("options", "opts", "params") && slices.ContainsFunc(fieldsOf(s), isDependency)
}

func isConstructor(fn *index.Function, w want) bool {
	return fn != nil && fn.Obj.Signature().Recv() == nil && w.way == nil && (w.building != nil || names.Of(fn.Obj.Name()).Has("new"))
}

// variablesAt returns the local variables, parameters and receiver that the code at a place can name, the innermost first.
// A receiver that has no name counts too, since it can be given one.
func variablesAt(at index.Place) (list []*types.Var) {
	pos := at.Node().Pos()
	inner := at.Pkg.Scope().Innermost(pos)
	for scope := inner; scope != nil && scope != at.Pkg.Scope(); scope = scope.Parent() {
		start := len(list)
		for _, name := range scope.Names() {
			v, ok := scope.Lookup(name).(*types.Var)
			if _, visible := inner.LookupParent(name, pos); ok && visible == v && v.Kind() != types.ResultVar {
				list = append(list, v)
			}
		}
		slices.SortFunc(list[start:], func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) })
	}
	if sig := at.Declaration().Signature(); sig != nil && sig.Recv() != nil && isBlank(sig.Recv()) {
		list = append(list, sig.Recv())
	}
	return list
}

func isBlank(v *types.Var) bool { return v.Name() == "" || v.Name() == "_" }

// presentIn returns the generators that a variable is, or has as a field, or as a field of a struct that it holds by value.
func (g *graph) presentIn(at index.Place, v *types.Var, wanted *way) (choices []choice) {
	if g.port.accepts(v.Type(), wanted) && v.Kind() != types.RecvVar {
		return []choice{g.unlessOptional(at, v, choice{g.held(index.Holder{Var: v}), func(*editor) string { return v.Name() }})}
	}
	if g.StructureOf(v.Type()) == nil {
		return nil
	}
	for _, c := range g.ContentsOf(syntax.NamedType(v.Type()).Type()) {
		for _, field := range fieldsOf(c.Structure) {
			path := append(slices.Clone(c.Path), field)
			if !c.InArray && g.port.accepts(field.Type(), wanted) && canSelect(at.Pkg, path) {
				choices = append(choices, g.unlessOptional(at, field, g.selecting(at, v, g.held(index.Holder{Var: field, Owner: c.Structure}), func(*editor) string {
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
func (g *graph) throughConfigs(at index.Place, recv *types.Var, s *index.Structure) (choices []choice) {
	for _, c := range g.ContentsOf(s.Obj.Type()) {
		if len(c.Path) == 1 && !c.InArray && isConfig(c.Structure) && c.Obj.Pkg().Path() == at.Pkg.Path() && canSelect(at.Pkg, c.Path) {
			choices = append(choices, g.through(at, recv, c.Structure, c.Path[0]))
		}
	}
	return choices
}

// through returns the choice of a new field in a struct that a variable is, or holds in a field.
func (g *graph) through(at index.Place, v *types.Var, s *index.Structure, within *types.Var) choice {
	if at.Pkg.Path() != s.Obj.Pkg().Path() {
		g.usedOutside[s] = true
	}
	return g.selecting(at, v, g.field(s), func(e *editor) string {
		// With a second embedded struct, that may gain a field of the same name.
		others := func(f *types.Var) bool { return f.Embedded() && f.Pos() != within.Pos() }
		if within != nil && (!within.Embedded() || slices.ContainsFunc(fieldsOf(g.StructureOf(v.Type())), others)) {
			return within.Name() + "." + e.fieldName(s)
		}
		return e.fieldName(s)
	})
}

// selecting returns the choice of a variable's field, unless the variable may be a nil pointer.
func (g *graph) selecting(at index.Place, v *types.Var, n *need, field func(*editor) string) choice {
	if g.MayBeNilAt(at, v) {
		return g.refusal(g.Because(at.Node(), "%s may be nil here", cmp.Or(strings.Trim(v.Name(), "_"), "the receiver")))
	}
	return choice{n, func(e *editor) string {
		if isBlank(v) {
			return e.receiverName(at.Declaration()) + "." + field(e)
		}
		return v.Name() + "." + field(e)
	}}
}
