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
		if isAction(action.signature()) && (is[*ast.FuncLit](outer.Node()) || fn != nil && fn.frozen != nil) {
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
