package inject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// construct returns the choice of making the generator in the function that holds a place.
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
	return e.variableName(c.place)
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
		return c.use(e, at.Node().Pos())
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
			if stmt, ok := whole.Parent().Node().(*ast.AssignStmt); ok && c.own == nil && c.canMove(stmt) {
				c.own = stmt
			} else {
				existing = append(existing, whole)
			}
		} else if fn := at.namedFunction(); fn != nil && fn.Pkg().Path() == g.port.Pkg().Path() && fn.Signature().Results().Len() > 0 &&
			g.port.accepts(fn.Signature().Results().At(0).Type(), nil) {
			n.refuse(g.because(node, "the program's generator is out of reach; keep it in a variable from the function's start"))
		}
		return true
	})
	n.edit = func(e *editor) {
		for _, at := range existing {
			e.replace(at.file, at.Node().Pos(), at.Node().End(), c.use(e, at.Node().Pos()))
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
	v := c.variableOf(stmt.Lhs[0])
	for node := range ast.Preorder(c.Node()) {
		if id, ok := node.(*ast.Ident); ok && id.Name == v.Name() && c.variableOf(id) != v && (c.variableOf(id) == nil || !c.variableOf(id).IsField()) {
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
	text := c.use(e, at) + " := " + e.constructor(c.file, at) + "\n"
	if c.own != nil {
		e.replace(c.file, c.own.Pos(), c.own.End(), "")
	}
	for _, comment := range slices.Backward(c.syntax.Comments) {
		if e.line(comment.End()) == e.line(at)-1 && e.fset.Position(comment.Pos()).Column == e.fset.Position(at).Column && comment.Pos() > body.Lbrace {
			at = comment.Pos()
		}
	}
	if e.line(at) == e.line(body.Lbrace) {
		text = "\n" + text
	}
	e.replaceFirst(c.file, at, text)
}
