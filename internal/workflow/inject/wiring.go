package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
)

func isTest(at place) bool {
	decl, ok := at.declaration().Node().(*ast.FuncDecl)
	return at.test || ok && scope.TakesTesting(at.Info, decl.Type)
}

// wires reports whether a file's package may construct the generator.
func (p *planner) wires(f *file) bool {
	return f.pkg.Name() == "main" || slices.ContainsFunc(p.policies, func(pol *policy.Policy) bool {
		dir, inside := pol.Rel(f.dir)
		return inside && pol.ServiceAt(dir).Generator.Wiring.Has(policy.Package{Path: f.pkg.Path(), Name: f.pkg.Name(), Dir: dir})
	})
}

func isMain(fn *function) bool { return fn.name == "main.main" }

// isEntry reports whether a function is one by which other packages enter a package of generator.wiring.
func (p *planner) isEntry(fn *function) bool {
	if fn == nil || fn.obj.Pkg().Name() == "main" || !p.wires(fn.decls[0].file) || fn.obj.Signature().Recv() != nil || fn.frozen != nil {
		return false
	}
	return !slices.ContainsFunc(fn.calls, func(call place) bool { return call.dir == fn.decls[0].dir && !isTest(call) })
}

// endsAt reports whether the generator is constructed in a function, which may be nil, rather than passed to it.
func (p *planner) endsAt(fn *function) bool {
	return fn != nil && isMain(fn) || p.isEntry(fn) && !p.passesOn[fn]
}

// lastResort returns the place to construct the generator for wiring code that cannot be passed one.
// A command's action runs once, unlike a handler:
//
//	var serve = &cobra.Command{Run: func(cmd *cobra.Command, args []string) { … }}
func (g *graph) lastResort(at place, fn *function) []choice {
	if !g.wires(at.file) {
		return nil
	}
	for outer := range at.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		action := place{at.file, outer}
		if isAction(action.signature()) && (fn == nil || is[*ast.FuncDecl](outer.Node()) && fn.frozen != nil) {
			return []choice{g.constructIn(at, action)}
		}
	}
	if g.isEntry(fn) || fn != nil && fn.frozen != nil && at.pkg.Name() != "main" && isScript(fn) {
		return []choice{g.construct(at)}
	}
	return nil
}

// isScript matches an exported function that is given nothing to handle, as in a table of commands: {"seed", scripts.Seed}.
func isScript(fn *function) bool {
	params := spell(fn.obj.Signature().Params())
	return fn.obj.Exported() && fn.obj.Signature().Recv() == nil && (params == "" || params == "context.Context")
}

func isAction(sig *types.Signature) bool {
	return sig != nil && slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(param *types.Var) bool {
		named := syntax.NamedType(param.Type())
		return named != nil && named.Pkg() != nil && slices.Contains([]string{"cobra.Command", "cli.Command", "cli.Context"}, named.Pkg().Name()+"."+named.Name())
	})
}

// globals returns the generators that wiring code keeps in package-level variables already.
func (g *graph) globals(at place) (choices []choice) {
	if !g.wires(at.file) {
		return nil
	}
	pos := at.Node().Pos()
	for _, name := range at.pkg.Scope().Names() {
		_, visible := at.pkg.Scope().Innermost(pos).LookupParent(name, pos)
		v, ok := visible.(*types.Var)
		if ok && v.Kind() == types.PackageVar && g.port.accepts(v.Type(), nil) && !g.files[g.fset.File(v.Pos()).Name()].test {
			choices = append(choices, g.unlessOptional(at, v, choice{g.held(holder{Var: v}), func(*editor) string { return name }}))
		}
	}
	return choices
}

// construct returns the choice of making the generator at the start of the function that holds a place.
func (g *graph) construct(at place) choice {
	if is[*ast.FuncDecl](at.declaration().Node()) {
		return g.constructIn(at, at.declaration())
	}
	n := &need{}
	n.refuse(g.whyNotConstruct(at))
	return choice{n, func(e *editor) string { return e.constructor(at.file, at.Node().Pos()) }}
}

func (g *graph) whyNotConstruct(at place) *Reason {
	if g.port.constructor == "" {
		return g.because(at.Node(), "a generator would have to be made, and package %s has no `func NewGenerator() %s`", g.port.Pkg().Name(), g.port.Name())
	}
	return g.whyNotDeclare(at)
}

// A construction is a function that makes the generator.
type construction struct {
	place
	need  *need
	sites int
}

func (g *graph) constructIn(at, fn place) choice {
	if g.constructions[fn.Node()] == nil {
		c := &construction{place: fn}
		g.constructions[fn.Node()] = c
		c.need = g.add(func(n *need) { g.describeConstruction(n, c) })
	}
	c := g.constructions[fn.Node()]
	c.sites++
	return choice{c.need, func(e *editor) string {
		if c.isInline() {
			return e.constructor(at.file, at.Node().Pos())
		}
		return e.variableName(fn)
	}}
}

// isInline reports whether the generator needs no variable.
func (c *construction) isInline() bool { return c.sites == 1 && isTest(c.place) }

// describeConstruction has the function's own constructions use the new variable, so that there is still one generator.
func (g *graph) describeConstruction(n *need, c *construction) {
	n.refuse(g.whyNotConstruct(c.place))
	var existing []place
	syntax.Walk(c.Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		if isTest(c.place) || !is[*ast.CallExpr](node) && !is[*ast.CompositeLit](node) {
			return true
		}
		at := place{c.file, here()}
		if whole, ok := constructs(at, g.port); ok {
			existing = append(existing, whole)
		} else if fn := at.namedFunction(); fn != nil && fn.Pkg().Path() == g.port.Pkg().Path() && fn.Signature().Results().Len() > 0 &&
			g.port.accepts(fn.Signature().Results().At(0).Type(), nil) {
			n.refuse(g.because(node, "the program's generator is out of reach; keep it in a variable from the function's start"))
		}
		return true
	})
	n.edit = func(e *editor) {
		if !c.isInline() {
			e.declareGenerator(c.place)
		}
		for _, at := range existing {
			e.replace(at.file, at.Node().Pos(), at.Node().End(), e.variableName(c.place))
		}
	}
}

// shareGenerator finds the entries of wiring packages by which one program would come to make several generators.
// It has these take a parameter from now on, and reports whether there were any.
func (g *graph) shareGenerator(needs []*need) bool {
	makers := map[*function][]*function{} // for each function, those that it runs, once for each way that leads there
	for _, c := range g.constructions {
		fn := g.functionAt(c.place)
		if fn == nil || isTest(c.place) || !slices.Contains(needs, c.need) {
			continue
		}
		for queue := []*function{fn}; len(queue) > 0; queue = queue[1:] {
			caller := queue[0]
			if caller == nil || len(slices.DeleteFunc(slices.Clone(makers[caller]), func(other *function) bool { return other != fn })) > 1 {
				continue
			}
			makers[caller] = append(makers[caller], fn)
			for _, call := range caller.calls {
				if !isTest(call) {
					queue = append(queue, g.functionAt(call))
				}
				if !isTest(call) && syntax.InnermostLoop(call.Cursor) != nil {
					queue = append(queue, g.functionAt(call))
				}
			}
		}
	}
	changed := false
	for _, list := range makers {
		for _, fn := range list {
			if len(list) > 1 && g.isEntry(fn) && !g.passesOn[fn] {
				g.passesOn[fn], changed = true, true
			}
		}
	}
	return changed
}
