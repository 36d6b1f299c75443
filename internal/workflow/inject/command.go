package inject

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// isScript matches a function that is given nothing to handle, as in a table of commands: {"seed", scripts.Seed}.
func isScript(fn *index.Function) bool {
	sig := fn.Obj.Signature()
	return sig.Recv() == nil && sig.TypeParams() == nil && slices.Contains([]string{"", "context.Context"}, index.Spell(sig.Params()))
}

// wrapped returns the need that a use of a function as a value stays right once that has gained a parameter.
// Only wiring code's use of a script that gives nothing back does, by a function literal that passes the generator.
func (g *graph) wrapped(fn *index.Function, use index.Value) *need {
	if !isScript(fn) || !slices.Contains([]string{"", "error"}, index.Spell(fn.Obj.Signature().Results())) ||
		!use.AsFunction || !g.wires(use.File) || g.makesItsOwn(fn) {
		remedy := "wrap it there in a function literal that calls it"
		if g.FunctionAt(use.Place) == nil {
			remedy += ", and move that into a function"
		}
		return g.refusal(g.Because(use.Node(), "%s is used as a value", fn.Name).With(remedy)).need
	}
	return g.site(use.Place, nil, func(e *editor, generator string) {
		params, args, results := "()", generator, " { "
		if fn.Obj.Signature().Params().Len() > 0 {
			params, args = "(ctx "+e.qualifier(use.File, use.Node().Pos(), "context", "context")+"Context)", "ctx, "+generator
		}
		if fn.Obj.Signature().Results().Len() > 0 {
			results = " error { return "
		}
		e.replaceLast(use.File, use.Node().Pos(), "func"+params+results)
		e.replaceFirst(use.File, use.Node().End(), "("+args+") }")
	})
}

// table returns the choice that a package-level table in wiring code becomes a function of the generator, if it can.
//
//	var commands = []Command{{"seed", scripts.Seed}}
//	func commands(idGen ids.Generator) []Command { return []Command{…} }
func (g *graph) table(at index.Place) (choices []choice) {
	decl := at.Declaration()
	group := decl.Node().(*ast.GenDecl)
	spec, ok := group.Specs[0].(*ast.ValueSpec)
	if !ok || !g.wires(at.File) || group.Lparen.IsValid() || spec.Type != nil || len(spec.Names) != 1 || decl.VariableOf(spec.Names[0]) == nil {
		return nil
	}
	uses := g.Variable(decl.VariableOf(spec.Names[0])).Uses
	lit, ok := spec.Values[0].(*ast.CompositeLit)
	if !ok || len(uses) == 0 || !isConstantTable(decl.File, lit) || slices.ContainsFunc(uses, func(use index.Place) bool { return !onlyReads(use) }) {
		return nil
	}
	n := g.once(group, func(n *need) {
		n.refuse(g.whyNotDeclare(decl))
		for _, use := range uses {
			n.all = append(n.all, g.site(use, nil, func(e *editor, generator string) { e.replaceFirst(use.File, use.Node().End(), "("+generator+")") }))
		}
		n.edit = func(e *editor) {
			typ := decl.Text[lit.Type.Pos()-decl.Syntax.FileStart : lit.Type.End()-decl.Syntax.FileStart]
			e.replace(decl.File, group.Pos(), lit.Pos(), fmt.Sprintf("func %s(%s %s) %s {\nreturn ", spec.Names[0], e.variableName(decl), e.portType(decl.File, lit.Pos()), typ))
			e.replaceLast(decl.File, lit.End(), "\n}")
		}
	})
	return []choice{{n, func(e *editor) string { return e.variableName(decl) }}}
}

// isConstantTable reports whether a literal holds only constants, functions and structs of these, so that it is the same whenever it is built.
func isConstantTable(f *index.File, lit *ast.CompositeLit) bool {
	return !slices.ContainsFunc(lit.Elts, func(e ast.Expr) bool {
		if pair, keyed := e.(*ast.KeyValueExpr); keyed {
			if f.Types[pair.Key].Value == nil && syntax.StructOf(f.TypeOf(lit)) == nil {
				return true
			}
			e = pair.Value
		}
		if inner, ok := e.(*ast.CompositeLit); ok {
			return !syntax.Is[*types.Struct](f.TypeOf(inner).Underlying()) || !isConstantTable(f, inner)
		}
		selector, _ := e.(*ast.SelectorExpr)
		isFunction := syntax.Is[*types.Func](syntax.Resolver{Info: f.Info}.Referent(e)) && f.Selections[selector] == nil
		return f.Types[e].Value == nil && !syntax.Is[*ast.FuncLit](e) && !isFunction
	})
}

// onlyReads matches range table, len(table), entry := table[key] and table[key](…).
func onlyReads(use index.Place) bool {
	switch outer := use.Parent().Node().(type) {
	case *ast.RangeStmt:
		return outer.X == use.Node()
	case *ast.CallExpr:
		return syntax.Resolver{Info: use.Info}.Builtin(outer) == "len"
	case *ast.IndexExpr:
		stmt, ok := use.Up().Parent().Node().(*ast.AssignStmt)
		return use.Up().IsCalled() || ok && (stmt.Tok == token.DEFINE || !slices.Contains(stmt.Lhs, ast.Expr(outer)))
	}
	return false
}
