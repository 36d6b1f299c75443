// Package syntax answers plain questions about Go code: where a node stands, what it names, and what a type is.
package syntax

import (
	"go/ast"
	"go/token"
	"iter"
	"reflect"
	"slices"
)

// A Cursor is a node, with the way up to its file. The nil Cursor lies above every file.
//
// It stands in for inspector.Cursor, whose index of every node was half of all that the
// analysis allocated. Here only the nodes that a walk asks for get one, with those above them.
type Cursor struct {
	node   ast.Node
	parent *Cursor
}

func (c *Cursor) Node() ast.Node {
	if c == nil {
		return nil
	}
	return c.node
}

// Parent returns the cursor of the node that holds this one.
func (c *Cursor) Parent() *Cursor { return c.parent }

// IsCalled reports whether the node is the function of a call.
func (c *Cursor) IsCalled() bool {
	call, ok := c.parent.Node().(*ast.CallExpr)
	return ok && call.Fun == c.node
}

// Child returns the cursor of a node that this one holds.
func (c *Cursor) Child(node ast.Node) *Cursor { return &Cursor{node, c} }

// Root returns the cursor of a file.
func Root(file *ast.File) *Cursor { return &Cursor{node: file} }

// Enclosing yields the cursor and those above it, innermost first: all, or those whose nodes have the type of one of like.
func (c *Cursor) Enclosing(like ...ast.Node) iter.Seq[*Cursor] {
	return func(yield func(*Cursor) bool) {
		for at := c; at != nil; at = at.parent {
			wanted := len(like) == 0 || slices.ContainsFunc(like, func(n ast.Node) bool { return reflect.TypeOf(n) == reflect.TypeOf(at.node) })
			if wanted && !yield(at) {
				return
			}
		}
	}
}

func (c *Cursor) Siblings() (before, after []ast.Stmt) {
	list := StatementsOf(c.parent.Node())
	if i := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == c.node }); i >= 0 {
		return list[:i], list[i+1:]
	}
	return nil, nil
}

// Walk visits the node at root and, where visit returns true, those below it. During a visit, here gives that node's cursor.
func Walk(root *Cursor, visit func(node ast.Node, here func() *Cursor) bool) {
	var path []ast.Node
	cursors := []*Cursor{root} // of a prefix of path
	here := func() *Cursor {
		for len(cursors) < len(path) {
			cursors = append(cursors, cursors[len(cursors)-1].Child(path[len(cursors)]))
		}
		return cursors[len(path)-1]
	}
	ast.Inspect(root.node, func(node ast.Node) bool {
		if node != nil {
			path = append(path, node)
			if visit(node, here) {
				return true
			}
		}
		path = path[:len(path)-1]
		cursors = cursors[:min(len(cursors), len(path))]
		return false
	})
}

// Innermost returns the first cursor that [Cursor.Enclosing] yields, or nil.
func (c *Cursor) Innermost(like ...ast.Node) *Cursor {
	for at := range c.Enclosing(like...) {
		return at
	}
	return nil
}

// InnermostLoop returns the loop around cur, or nil.
func InnermostLoop(cur *Cursor) ast.Node {
	return cur.Innermost((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)).Node()
}

// Contains reports whether pos lies in a node, which may be nil.
func Contains(node ast.Node, pos token.Pos) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}

// StatementsOf returns the statements of a block or of a switch's clause.
func StatementsOf(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	}
	return nil
}

// LastOf returns the last statement, or nil.
func LastOf(list []ast.Stmt) ast.Stmt {
	if len(list) == 0 {
		return nil
	}
	return list[len(list)-1]
}

// Pointee returns x for &x, and any other expression as it is, without parentheses.
func Pointee(e ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	return ast.Unparen(e)
}

// Uninstantiated returns f for f[T], without parentheses.
func Uninstantiated(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return Uninstantiated(e.X)
	case *ast.IndexListExpr:
		return Uninstantiated(e.X)
	default:
		return e
	}
}
