package noinlineuuid

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/analyzers/internal/rewrite"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// planHeld returns the fix for each call of a generator package's function, where the caller holds a generator already.
func planHeld(pass *rule.Pass, uses []ident.GeneratorUse) map[ast.Node]*finding.Fix {
	if len(uses) == 0 {
		return nil
	}
	f := fixer{rewrite.NewBatch(pass), pass, generatorsInReach(pass)}
	defer f.Finish()
	planned := map[ast.Node]*finding.Fix{}
	for _, use := range uses {
		call, ok := use.Node.(*ast.CallExpr)
		for _, g := range f.reach {
			i := slices.IndexFunc(g.Funcs, func(fn generators.Func) bool { return g.Path+"."+fn.Name == use.Symbol })
			if ok && i >= 0 && !use.Received && !use.Wired {
				planned[call] = f.fixHeld(pass.Flow.CallAt(call).Cur, g.Funcs[i].Minter)
			}
		}
	}
	return planned
}

// fixHeld returns the fix that mints from a parameter, or from a field of the receiver, or nil.
func (f fixer) fixHeld(cur *syntax.Cursor, old generators.Minter) *finding.Fix {
	for outer := range cur.Enclosing((*ast.FuncDecl)(nil)) {
		fn, ok := f.pass.TypesInfo.Defs[outer.Node().(*ast.FuncDecl).Name].(*types.Func)
		if !ok {
			break
		}
		for _, h := range heldBy(fn.Signature()) {
			expr, method := f.choose(cur, old, func(g *generators.Package) []generators.Func { return methodsOn(h.value.Type(), g) })
			if expr == nil || !f.isVisible(h.root, expr.Pos()) || f.mayBeNil(h, outer.Node()) {
				continue
			}
			fix := f.call(cur, expr, h.String()+"."+method.Name, finding.Import{})
			if fix != nil {
				fix.Generator = h.String()
			}
			return fix
		}
	}
	return nil
}

// A holding is a parameter, or a receiver and one of its fields.
type holding struct{ root, value *types.Var }

func (h holding) String() string {
	if h.root == h.value {
		return h.root.Name()
	}
	return h.root.Name() + "." + h.value.Name()
}

func heldBy(sig *types.Signature) (list []holding) {
	for param := range sig.Params().Variables() {
		list = append(list, holding{param, param})
	}
	if sig.Recv() != nil && syntax.StructOf(sig.Recv().Type()) != nil {
		for field := range syntax.StructOf(sig.Recv().Type()).Fields() {
			list = append(list, holding{sig.Recv(), field})
		}
	}
	return list
}

// methodsOn returns the minting methods of a generator package that one of its types has.
func methodsOn(typ types.Type, g *generators.Package) []generators.Func {
	named := syntax.NamedType(typ)
	if named == nil || named.Pkg() == nil || named.Pkg().Path() != g.Path {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.PlainMethods), func(fn generators.Func) bool {
		method := types.NewMethodSet(typ).Lookup(nil, fn.Name)
		return method == nil || typeString(method.Type()) != "func() "+fn.Result
	})
}

func (f fixer) isVisible(v *types.Var, at token.Pos) bool {
	_, found := f.pass.Pkg.Scope().Innermost(at).LookupParent(v.Name(), at)
	return found == v
}

// mayBeNil reports whether the function allows for a nil in a holding, or this package builds the receiver without it.
// Other packages and tests are beyond an analyzer; the command looks at those before it makes the fix.
func (f fixer) mayBeNil(h holding, fn ast.Node) bool {
	info := f.pass.TypesInfo
	isHeld := func(e ast.Expr) bool { v := f.pass.Flow.VariableOf(e); return v == h.root || v == h.value }
	for node := range ast.Preorder(fn) {
		if test, ok := node.(*ast.BinaryExpr); ok && (info.Types[test.Y].IsNil() && isHeld(test.X) || info.Types[test.X].IsNil() && isHeld(test.Y)) {
			return true
		}
	}
	if h.root == h.value {
		return false
	}
	owner := syntax.NamedType(h.root.Type())
	sets := func(e ast.Expr) bool {
		pair, keyed := e.(*ast.KeyValueExpr)
		return !keyed || types.ExprString(pair.Key) == h.value.Name() && !info.Types[pair.Value].IsNil()
	}
	return slices.ContainsFunc(f.pass.Flow.Constructions, func(cur *syntax.Cursor) bool {
		lit, isLiteral := cur.Node().(*ast.CompositeLit)
		return syntax.NamedType(info.TypeOf(cur.Node().(ast.Expr))) == owner && (!isLiteral || !slices.ContainsFunc(lit.Elts, sets))
	})
}
