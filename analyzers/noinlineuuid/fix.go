package noinlineuuid

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/analyzers/internal/rewrite"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A fixer puts calls of the generator in the place of mints.
type fixer struct {
	*rewrite.Batch
	pass  *rule.Pass
	reach []*generators.Package
}

// fixTitle begins the title of each such fix. What follows is the function, as the file will spell it.
const fixTitle = "Call "

// planFixes returns the fix for each mint, or nil where none is safe.
func planFixes(pass *rule.Pass, mints []ident.Mint) []*finding.Fix {
	if len(mints) == 0 {
		return nil
	}
	f := fixer{rewrite.NewBatch(pass), pass, generatorsInReach(pass)}
	defer f.Finish()
	planned := make([]*finding.Fix, len(mints))
	for i, m := range mints {
		planned[i] = f.fixMint(m)
	}
	return planned
}

func (f fixer) fixMint(m ident.Mint) *finding.Fix {
	spellings := generators.Spellings(f.pass.TypesInfo, m.Cursor)
	if isSecret(f.pass, m) {
		return f.Secret(spellings[len(spellings)-1])
	}
	// Arguments and receivers may have effects, or be the last use of a variable.
	call, called := m.Cursor.Node().(*ast.CallExpr)
	if called && len(call.Args) > 0 || m.Callee.Func.Signature().Recv() != nil {
		return nil
	}
	old := generators.Minter{Symbol: m.Callee.Symbol, Mint: catalog.Mint{
		Scheme: model.SchemeOf(m.ID), Ordered: m.ID.Has(model.Ordered), Guessable: m.ID.Has(model.Guessable),
	}}
	mustInject := f.pass.Scope.Service.Levels[injectRuleName] != policy.Off && f.pass.Scope.Name != "main"
	if !mustInject {
		if fix := f.fixPrefixed(m.Cursor, spellings[len(spellings)-1], old); fix != nil {
			return fix
		}
	}
	if needsPrefix(f.pass, m) {
		return nil
	}
	if fix := f.fixHeld(m.Cursor, old); fix != nil || mustInject {
		return fix
	}
	expr, fn := f.choose(m.Cursor, old, func(g *generators.Package) []generators.Func { return g.Funcs })
	if expr == nil {
		return nil
	}
	name, added := f.Import(expr, fn.Package.Path, fn.Package.Name)
	if name == "" {
		return nil
	}
	return f.call(m.Cursor, expr, name+"."+fn.Name, added)
}

// call replaces old, which is the mint at cur or a call around it, by a call of another function. For a function it puts that function.
func (f fixer) call(cur *syntax.Cursor, old ast.Expr, function string, added finding.Import) *finding.Fix {
	call, called := old.(*ast.CallExpr)
	switch {
	case !called:
		return f.Replace(old, fixTitle+function, function, added)
	case cur.Node() == old && isDefault(cur.Parent().Node()): // the parentheses stay, for the fix of noinlineuuid/once to take
		return f.Replace(call.Fun, fixTitle+function, function, added)
	}
	return f.Replace(old, fixTitle+function, function+"()", added)
}

func isDefault(node ast.Node) bool {
	if call, ok := node.(*ast.CallExpr); ok {
		method, ok := call.Fun.(*ast.SelectorExpr)
		return ok && method.Sel.Name == "Default"
	}
	return false
}

// needsPrefix reports whether the ID becomes that of an entity with a prefix.
func needsPrefix(pass *rule.Pass, m ident.Mint) bool {
	return slices.ContainsFunc(pass.Flow.Reaches(m.Cursor.Node(), model.IDSink), func(s *model.Sink) bool {
		entity := pass.Policy.Registry.Entity(s.Entity)
		return entity != nil && (pass.Scope.Service.ClassOf(entity).Prefixed || len(pass.Policy.Registry.PrefixesOf(entity)) > 0)
	})
}

// choose finds the one of some functions that gives the IDs and the type of the mint at cur, or of the Must or String around it.
// It returns the expression that this function can replace, or nil. One that only calls another yields to that.
func (f fixer) choose(cur *syntax.Cursor, old generators.Minter, among func(*generators.Package) []generators.Func) (ast.Expr, generators.Func) {
	_, called := cur.Node().(*ast.CallExpr)
	for _, expr := range slices.Backward(generators.Spellings(f.pass.TypesInfo, cur)) {
		var fits []generators.Func
		for _, g := range f.reach {
			for _, fn := range among(g) {
				want := fn.Result
				if !called {
					want = "func() " + want
				}
				if fn.Minter.Replaces(old) && want == typeString(f.pass.TypesInfo.TypeOf(expr)) {
					fits = append(fits, fn)
				}
			}
		}
		if len(fits) > 1 {
			fits = slices.DeleteFunc(fits, func(fn generators.Func) bool { return fn.Forwards })
		}
		if len(fits) == 1 {
			return expr, fits[0]
		} else if len(fits) > 1 {
			break
		}
	}
	return nil, generators.Func{}
}

// typeString spells a type with full import paths, and a function's without the names of its results.
func typeString(typ types.Type) string {
	if sig, ok := typ.(*types.Signature); ok && sig.Params().Len() == 0 && sig.Results().Len() == 1 {
		return "func() " + typeString(sig.Results().At(0).Type())
	}
	return types.TypeString(types.Unalias(typ), nil)
}
