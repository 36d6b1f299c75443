package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model/ident"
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
	if fn == nil || fn.Obj.Pkg().Name() == "main" || !p.wires(fn.Decls[0].File) || fn.Obj.Signature().Recv() != nil || fn.HasUnseenCallers() {
		return false
	}
	return !slices.ContainsFunc(fn.Calls, func(call index.Place) bool { return call.Dir == fn.Decls[0].Dir && !isTest(call) })
}

// endsAt reports whether the generator is constructed in a function, which may be nil, rather than passed to it.
func (p *planner) endsAt(fn *index.Function) bool {
	return fn != nil && isMain(fn) || p.isEntry(fn) && !p.passesOn[fn]
}

// lastResort returns the place to construct the generator for code that cannot be passed one, if it is a way into the program.
// A command's action runs once, unlike a handler:
//
//	var serve = &cobra.Command{Run: func(cmd *cobra.Command, args []string) { … }}
func (g *graph) lastResort(at index.Place, fn *index.Function) []choice {
	for outer := range at.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		action := index.Place{File: at.File, Cursor: outer}
		if ident.IsCommandAction(action.Signature()) && (syntax.Is[*ast.FuncLit](outer.Node()) || fn != nil && fn.HasUnseenCallers()) {
			return []choice{g.constructIn(at, action)}
		}
	}
	if g.isEntry(fn) || fn != nil && g.makesItsOwn(fn) {
		return []choice{g.construct(at)}
	}
	return nil
}

// makesItsOwn reports whether a function is a script that a package of generator.wiring exports, and that is used as a value.
func (p *planner) makesItsOwn(fn *index.Function) bool {
	return fn.HasUnseenCallers() && fn.Obj.Exported() && isScript(fn) && fn.Obj.Pkg().Name() != "main" && p.wires(fn.Decls[0].File)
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
