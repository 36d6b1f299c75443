package inject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// construct returns the choice of making the generator in the function that holds a place.
func (g *graph) construct(at index.Place) choice {
	if syntax.Is[*ast.FuncDecl](at.Declaration().Node()) {
		return g.constructIn(at, at.Declaration())
	}
	return choice{g.refusal(g.whyNotConstruct(at)).need, func(e *editor) string { return e.constructor(at.File, at.Node().Pos()) }}
}

func (g *graph) whyNotConstruct(at index.Place) *index.Reason {
	if g.port.constructor == "" {
		reason := g.Because(syntax.Span{From: g.port.Pos()}, "a generator would have to be made, and package %s has no constructor that never gives nil", g.port.Pkg().Name())
		return reason.With("add `func NewGenerator() " + g.port.Name() + "`")
	}
	return g.whyNotDeclare(at)
}

// A construction is a function that makes the generator.
type construction struct {
	index.Place
	need  *need
	sites int
	first token.Pos // of the uses that are made
	// own is the function's statement gen := ids.NewGenerator(), if it has one. That moves up to the first use.
	own *ast.AssignStmt
}

// use returns the generator's variable, for a use at a position.
func (c *construction) use(e *editor, at token.Pos) string {
	c.first = min(cmp.Or(c.first, at), at)
	if c.own != nil {
		return types.ExprString(c.own.Lhs[0])
	}
	return e.variableName(c.Place)
}

func (g *graph) constructIn(at, fn index.Place) choice {
	if g.constructions[fn.Node()] == nil {
		c := &construction{Place: fn}
		g.constructions[fn.Node()] = c
		c.need = g.add(func(n *need) { g.describeConstruction(n, c) })
	}
	c := g.constructions[fn.Node()]
	c.sites++
	return choice{c.need, func(e *editor) string {
		if c.isInline() {
			return e.constructor(at.File, at.Node().Pos())
		}
		return c.use(e, at.Node().Pos())
	}}
}

// isInline reports whether the generator needs no variable.
func (c *construction) isInline() bool { return c.sites == 1 && isTest(c.Place) }

// describeConstruction has the function's own constructions use the new variable, so that there is still one generator.
func (g *graph) describeConstruction(n *need, c *construction) {
	n.refuse(g.whyNotConstruct(c.Place))
	var existing []index.Place
	syntax.Walk(c.Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		if isTest(c.Place) || !syntax.Is[*ast.CallExpr](node) && !syntax.Is[*ast.CompositeLit](node) {
			return true
		}
		at := index.Place{File: c.File, Cursor: here()}
		if whole, ok := constructs(at, g.port); ok {
			if stmt, ok := whole.Parent().Node().(*ast.AssignStmt); ok && c.own == nil && c.canMove(stmt) {
				c.own = stmt
			} else {
				existing = append(existing, whole)
			}
		} else if fn := at.NamedFunction(); fn != nil && fn.Pkg().Path() == g.port.Pkg().Path() && fn.Signature().Results().Len() > 0 &&
			g.port.accepts(fn.Signature().Results().At(0).Type(), nil) {
			n.refuse(g.Because(node, "the program's generator is out of reach; keep it in a variable from the function's start"))
		}
		return true
	})
	n.edit = func(e *editor) {
		for _, at := range existing {
			e.replace(at.File, at.Node().Pos(), at.Node().End(), c.use(e, at.Node().Pos()))
		}
		if !c.isInline() {
			e.made = append(e.made, c)
		}
	}
}

func (c *construction) body() *ast.BlockStmt {
	if decl, ok := c.Node().(*ast.FuncDecl); ok {
		return decl.Body
	}
	return c.Node().(*ast.FuncLit).Body
}

// canMove reports whether a statement of the function's own block declares one variable, whose name means nothing else there.
func (c *construction) canMove(stmt *ast.AssignStmt) bool {
	if stmt.Tok != token.DEFINE || len(stmt.Lhs) != 1 || !slices.Contains(c.body().List, ast.Stmt(stmt)) {
		return false
	}
	v := c.VariableOf(stmt.Lhs[0])
	for node := range ast.Preorder(c.Node()) {
		if id, ok := node.(*ast.Ident); ok && id.Name == v.Name() && c.VariableOf(id) != v && (c.VariableOf(id) == nil || !c.VariableOf(id).IsField()) {
			return false
		}
	}
	return true
}

// declareGenerator puts the variable before the first statement that uses it, and that statement's comment.
// The constructor may depend on what comes earlier, such as settings that are loaded.
func (e *editor) declareGenerator(c *construction) {
	body := c.body()
	at := body.List[slices.IndexFunc(body.List, func(stmt ast.Stmt) bool { return syntax.Contains(stmt, c.first) })].Pos()
	if c.own != nil && c.own.Pos() < at {
		return
	}
	text := c.use(e, at) + " := " + e.constructor(c.File, at) + "\n"
	if c.own != nil {
		e.replace(c.File, c.own.Pos(), c.own.End(), "")
	}
	for _, comment := range slices.Backward(c.Syntax.Comments) {
		if e.line(comment.End()) == e.line(at)-1 && e.Fset.Position(comment.Pos()).Column == e.Fset.Position(at).Column && comment.Pos() > body.Lbrace {
			at = comment.Pos()
		}
	}
	if e.line(at) == e.line(body.Lbrace) {
		text = "\n" + text
	}
	e.replaceFirst(c.File, at, text)
}
