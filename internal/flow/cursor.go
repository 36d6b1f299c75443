package flow

import (
	"go/ast"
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

// Node returns the cursor's node.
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

func (c *Cursor) child(node ast.Node) *Cursor { return &Cursor{node, c} }

// enclosing yields the cursor and those above it, innermost first: all, or those whose nodes have the type of one of like.
func (c *Cursor) enclosing(like ...ast.Node) iter.Seq[*Cursor] {
	return func(yield func(*Cursor) bool) {
		for at := c; at != nil; at = at.parent {
			wanted := len(like) == 0 || slices.ContainsFunc(like, func(n ast.Node) bool { return reflect.TypeOf(n) == reflect.TypeOf(at.node) })
			if wanted && !yield(at) {
				return
			}
		}
	}
}

// siblings returns the statements of the block before and after the one at c.
func (c *Cursor) siblings() (before, after []ast.Stmt) {
	list := statementsOf(c.parent.Node())
	if i := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == c.node }); i >= 0 {
		return list[:i], list[i+1:]
	}
	return nil, nil
}

// walk visits the node at root and, where visit returns true, those below it. During a visit, here gives that node's cursor.
func walk(root *Cursor, visit func(node ast.Node, here func() *Cursor) bool) {
	var path []ast.Node
	cursors := []*Cursor{root} // of a prefix of path
	here := func() *Cursor {
		for len(cursors) < len(path) {
			cursors = append(cursors, cursors[len(cursors)-1].child(path[len(cursors)]))
		}
		return cursors[len(path)-1]
	}
	ast.Inspect(root.node, func(node ast.Node) bool {
		if node != nil {
			if path = append(path, node); visit(node, here) {
				return true
			}
		}
		path = path[:len(path)-1]
		cursors = cursors[:min(len(cursors), len(path))]
		return false
	})
}
