package inject

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A rewrite turns the code of one finding into a use of a port.
type rewrite struct {
	index.Place
	way  *way // nil where the generator itself is wanted
	edit func(e *editor, generator string)
}

// locate returns the call that a finding is about, or else the name or the literal.
func (x *planner) locate(t Target) (at index.Place, found bool) {
	f := x.Files[t.Path]
	if f == nil {
		return at, false
	}
	lines := x.Fset.File(f.Syntax.FileStart)
	if t.EndLine > lines.LineCount() {
		return at, false
	}
	start, end := lines.LineStart(t.Line)+token.Pos(t.Column-1), lines.LineStart(t.EndLine)+token.Pos(t.EndColumn-1)
	syntax.Walk(syntax.Root(f.Syntax), func(node ast.Node, here func() *syntax.Cursor) bool {
		if syntax.Is[ast.Expr](node) && node.Pos() == start && node.End() == end {
			at, found = index.Place{File: f, Cursor: here()}, true
		}
		return !found && syntax.Contains(node, start)
	})
	if found && at.Outside().IsCalled() {
		at = at.Outside().Up()
	}
	return at, found
}

// rewriteFor returns how the code at a place can use a port and give the IDs that it gave, or nil.
func (x *planner) rewriteFor(at index.Place, p *port) *rewrite {
	if whole, ok := constructs(at, p); ok {
		return &rewrite{whole, nil, func(e *editor, generator string) {
			e.replace(at.File, whole.Node().Pos(), whole.Node().End(), generator)
		}}
	}
	fn := at.NamedFunction()
	if fn == nil {
		return nil
	}
	call, called := at.Node().(*ast.CallExpr)
	fun := at.Node().(ast.Expr)
	if called {
		fun = call.Fun
	}
	y := x.yieldOf(callOf(fn, x.subjectOf(at.File, fun, "")))
	if y.swapped {
		return nil
	}
	if minterOf(fn).IsPlain(0) && fn.Signature().Recv() == nil && (!called || len(call.Args) == 0) {
		y.minter = minterOf(fn)
	}
	ways := fitting(p, fn, y)
	if called && len(call.Args) == 0 {
		return rewriteCall(at, ways)
	}
	for _, w := range ways {
		if "func"+w.shape() == index.Spell(at.TypeOf(fun)) && !w.takesPort {
			return &rewrite{at, &w, func(e *editor, generator string) { e.replace(at.File, fun.Pos(), fun.End(), generator+"."+w.Name()) }}
		}
	}
	return nil
}

// constructs matches the expression that gives a port's real generator, and returns its place with any & before it.
func constructs(at index.Place, p *port) (index.Place, bool) {
	var name types.Object
	suffix := "()"
	switch node := at.Node().(type) {
	case *ast.CallExpr:
		if len(node.Args) == 0 {
			name = typeutil.Callee(at.Info, node)
		}
	case *ast.CompositeLit:
		if named := syntax.NamedType(at.TypeOf(node)); named != nil {
			name, suffix = named, "{}"
		}
		if syntax.Is[*ast.UnaryExpr](at.Parent().Node()) {
			at = at.Up()
		}
	}
	return at, name != nil && name.Pkg() != nil && name.Pkg().Path() == p.Pkg().Path() && name.Name()+suffix == p.constructor
}

// fitting returns the ways that give what a function does, with those first that run the very same code.
func fitting(p *port, fn *types.Func, y yield) []way {
	var same, alike []way
	isPlain := fn.Pkg().Path() == p.Pkg().Path() && fn.Signature().Recv() == nil && fn.Signature().TypeParams() == nil
	for _, w := range p.ways {
		bothKnown := w.minter.Scheme != "" && y.minter.Scheme != ""
		switch {
		case slices.ContainsFunc(w.forms, func(form string) bool { return slices.Contains(y.forms, form) }):
			same = append(same, w)
		case bothKnown && strings.HasPrefix(w.shape(), "()") && w.minter.Replaces(y.minter):
			alike = append(alike, w)
		case w.minter.Scheme+y.minter.Scheme == "" && isPlain && fn.Name() == w.Name() && w.shape() == index.ShapeOf(fn.Signature()):
			alike = append(alike, w) // the package's own twin of the function
		}
	}
	return append(same, alike...)
}

// rewriteCall replaces a call without arguments, with as much of Must and String around it as a way does itself.
func rewriteCall(at index.Place, ways []way) *rewrite {
	spellings := generators.Spellings(at.Info, at.Cursor)
	with := func(w way, old ast.Node, suffix string) func(*editor, string) {
		return func(e *editor, generator string) {
			text := generator + "." + w.Name() + "()"
			if w.takesPort {
				text = e.qualifier(at.File, old.Pos(), w.Pkg().Path(), w.Pkg().Name()) + w.Name() + "(" + generator + ")"
			}
			e.replace(at.File, old.Pos(), old.End(), text+suffix)
		}
	}
	for _, old := range slices.Backward(spellings) {
		for _, w := range ways {
			if w.shape() == "()"+index.Spell(at.TypeOf(old)) {
				return &rewrite{at, &w, with(w, old, "")}
			}
		}
	}
	last := spellings[len(spellings)-1]
	for _, w := range ways {
		results := w.Signature().Results()
		if results.Len() != 1 || w.minter.Scheme == "" || !strings.HasPrefix(w.shape(), "()") {
			continue
		}
		if index.Spell(at.TypeOf(last)) == "string" && index.MethodOf(results.At(0).Type(), "String") != nil {
			return &rewrite{at, &w, with(w, last, ".String()")}
		}
		if drop := dropError(at); drop != nil && index.Spell(at.TypeOf(at.Node().(ast.Expr))) == index.Spell(results)+", error" {
			return &rewrite{at, &w, func(e *editor, generator string) {
				with(w, at.Node(), "")(e, generator)
				drop(e)
			}}
		}
	}
	return nil
}

// dropError returns the edits that take the error away from a call that can no longer fail, or nil. It matches
//
//	id, _ := uuid.NewV4()
//
//	id, err := uuid.NewV4()
//	if err != nil { … }
func dropError(call index.Place) func(*editor) {
	stmt, ok := call.Parent().Node().(*ast.AssignStmt)
	if !ok || len(stmt.Lhs) != 2 {
		return nil
	}
	id, isName := stmt.Lhs[0].(*ast.Ident)
	err, ok := stmt.Lhs[1].(*ast.Ident)
	if !ok || stmt.Tok == token.DEFINE && isName && call.Defs[id] == nil {
		return nil
	}
	dropName := func(e *editor) { e.replace(call.File, stmt.Lhs[0].End(), err.End(), "") }
	if err.Name == "_" {
		return dropName
	}
	_, after := call.Parent().Siblings()
	if len(after) == 0 {
		return nil
	}
	check, ok := after[0].(*ast.IfStmt)
	if !ok || check.Init != nil || check.Else != nil || types.ExprString(check.Cond) != err.Name+" != nil" {
		return nil
	}
	// The call also set the variable to nil, so whatever mentions it next must not read an older error.
	mentioned, assigned := nextMention(call.Declaration(), call.VariableOf(err), check.End())
	declares := call.Defs[err] != nil
	if !declares && (mentioned && !assigned || call.VariableOf(err).Kind() != types.LocalVar) {
		return nil
	}
	return func(e *editor) {
		dropName(e)
		kept := ""
		if declares && mentioned {
			kept = "\nvar " + err.Name + " error"
		}
		e.replace(call.File, stmt.End(), check.End(), kept)
	}
}

// nextMention reports whether a declaration names a variable after a position, and whether it first does so to assign to it.
func nextMention(decl index.Place, v *types.Var, after token.Pos) (mentioned, assigned bool) {
	syntax.Walk(decl.Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		if id, ok := node.(*ast.Ident); ok && !mentioned && id.Pos() > after && decl.Uses[id] == v {
			stmt, ok := here().Parent().Node().(*ast.AssignStmt)
			mentioned, assigned = true, ok && slices.Contains(stmt.Lhs, ast.Expr(id))
		}
		return !mentioned
	})
	return mentioned, assigned
}
