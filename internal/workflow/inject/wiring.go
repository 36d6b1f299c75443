package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

func isTest(at index.Place) bool {
	decl, ok := at.Declaration().Node().(*ast.FuncDecl)
	return at.Test || ok && scope.TakesTesting(at.Info, decl.Type)
}

// wires reports whether a file's package may construct the generator.
func (p *planner) wires(f *index.File) bool {
	return f.Pkg.Name() == "main" || slices.ContainsFunc(p.policies, func(pol *policy.Policy) bool {
		dir, inside := pol.Rel(f.Dir)
		return inside && pol.ServiceAt(dir).Generator.Wiring.Has(policy.Package{Path: f.Pkg.Path(), Name: f.Pkg.Name(), Dir: dir})
	})
}

func isMain(fn *index.Function) bool { return fn.Name == "main.main" }

// isEntry reports whether a function is one by which other packages enter a package of generator.wiring.
func (p *planner) isEntry(fn *index.Function) bool {
	if fn == nil || fn.Obj.Pkg().Name() == "main" || !p.wires(fn.Decls[0].File) || fn.Obj.Signature().Recv() != nil || fn.Frozen != nil {
		return false
	}
	return !slices.ContainsFunc(fn.Calls, func(call index.Place) bool { return call.Dir == fn.Decls[0].Dir && !isTest(call) })
}

// endsAt reports whether the generator is constructed in a function, which may be nil, rather than passed to it.
func (p *planner) endsAt(fn *index.Function) bool {
	return fn != nil && isMain(fn) || p.isEntry(fn) && !p.passesOn[fn]
}

// lastResort returns the place to construct the generator for wiring code that cannot be passed one.
// A command's action runs once, unlike a handler:
//
//	var serve = &cobra.Command{Run: func(cmd *cobra.Command, args []string) { … }}
func (g *graph) lastResort(at index.Place, fn *index.Function) []choice {
	if !g.wires(at.File) {
		return nil
	}
	for outer := range at.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		action := index.Place{File: at.File, Cursor: outer}
		if isAction(action.Signature()) && (syntax.Is[*ast.FuncLit](outer.Node()) || fn != nil && fn.Frozen != nil) {
			return []choice{g.constructIn(at, action)}
		}
	}
	if g.isEntry(fn) || fn != nil && fn.Frozen != nil && at.Pkg.Name() != "main" && isScript(fn) {
		return []choice{g.construct(at)}
	}
	return nil
}

// isScript matches an exported function that is given nothing to handle, as in a table of commands: {"seed", scripts.Seed}.
func isScript(fn *index.Function) bool {
	params := index.Spell(fn.Obj.Signature().Params())
	return fn.Obj.Exported() && fn.Obj.Signature().Recv() == nil && (params == "" || params == "context.Context")
}

func isAction(sig *types.Signature) bool {
	return sig != nil && slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(param *types.Var) bool {
		named := syntax.NamedType(param.Type())
		return named != nil && named.Pkg() != nil && slices.Contains([]string{"cobra.Command", "cli.Command", "cli.Context"}, named.Pkg().Name()+"."+named.Name())
	})
}

// globals returns the generators that wiring code keeps in package-level variables already.
func (g *graph) globals(at index.Place) (choices []choice) {
	if !g.wires(at.File) {
		return nil
	}
	pos := at.Node().Pos()
	for _, name := range at.Pkg.Scope().Names() {
		_, visible := at.Pkg.Scope().Innermost(pos).LookupParent(name, pos)
		v, ok := visible.(*types.Var)
		if ok && v.Kind() == types.PackageVar && g.port.accepts(v.Type(), nil) && !g.FileOf(v).Test {
			choices = append(choices, g.unlessOptional(at, v, choice{g.held(index.Holder{Var: v}), func(*editor) string { return name }}))
		}
	}
	return choices
}

// shareGenerator finds the entries of wiring packages by which one program would come to make several generators.
// It has these take a parameter from now on, and reports whether there were any.
func (g *graph) shareGenerator(needs []*need) bool {
	makers := map[*index.Function][]*index.Function{} // for each function, those that it runs, once for each way that leads there
	for _, c := range g.constructions {
		fn := g.FunctionAt(c.Place)
		if fn == nil || isTest(c.Place) || !slices.Contains(needs, c.need) {
			continue
		}
		for queue := []*index.Function{fn}; len(queue) > 0; queue = queue[1:] {
			caller := queue[0]
			if caller == nil || len(slices.DeleteFunc(slices.Clone(makers[caller]), func(other *index.Function) bool { return other != fn })) > 1 {
				continue
			}
			makers[caller] = append(makers[caller], fn)
			for _, call := range caller.Calls {
				if !isTest(call) {
					queue = append(queue, g.FunctionAt(call))
				}
				if !isTest(call) && syntax.InnermostLoop(call.Cursor) != nil {
					queue = append(queue, g.FunctionAt(call))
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
