package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"golang.org/x/tools/go/cfg"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A graph is a function's control flow, to be walked backwards.
// It is built only where order matters: for a variable that is assigned twice, or checked.
type graph struct {
	blocks []block
	nodes  []placedNode // in source order
}

// A block is a basic block. Within it, things happen in the order of their positions.
type block struct {
	*cfg.Block
	fn    *Function
	preds []*block
}

type placedNode struct {
	pos   token.Pos
	block *block
}

func (t *Tracer) graphOf(fn *Function) *graph {
	if fn.graph != nil {
		return fn.graph
	}
	blocks := cfg.New(fn.body(), t.mayReturn).Blocks
	g := &graph{blocks: make([]block, len(blocks))}
	for i, from := range blocks {
		b := &g.blocks[i]
		b.Block, b.fn = from, fn
		for _, to := range b.Succs {
			if b.Live || !to.Live {
				g.blocks[to.Index].preds = append(g.blocks[to.Index].preds, b)
			}
		}
		for _, node := range b.Nodes {
			g.nodes = append(g.nodes, placedNode{node.Pos(), b})
		}
		// Package cfg puts what a range or a select assigns before the branch. It happens only if the body is entered.
		if b.Kind == cfg.KindRangeBody || b.Kind == cfg.KindSelectCaseBody {
			g.nodes = append(g.nodes, placedNode{bodyStart(b.Stmt), b})
		}
	}
	slices.SortStableFunc(g.nodes, func(a, b placedNode) int { return cmp.Compare(a.pos, b.pos) })
	g.nodes = slices.CompactFunc(g.nodes, func(a, b placedNode) bool { return a.pos == b.pos })
	fn.graph = g
	return g
}

// bodyStart returns the position that opens the body of a range statement or of a select's clause.
func bodyStart(stmt ast.Node) token.Pos {
	if loop, ok := stmt.(*ast.RangeStmt); ok {
		return loop.Body.Lbrace
	}
	return stmt.(*ast.CommClause).Colon
}

// blockAt returns the block in which fn runs the code at pos.
func (t *Tracer) blockAt(fn *Function, pos token.Pos) *block {
	g := t.graphOf(fn)
	after := sort.Search(len(g.nodes), func(i int) bool { return g.nodes[i].pos > pos })
	if after == 0 {
		return &g.blocks[0]
	}
	return g.nodes[after-1].block
}

// condition returns the expression that sends control to the block's first successor if it is true,
// and else to the second. It is nil if there is none, as for a case of a switch that has a tag.
func (t *Tracer) condition(b *block) ast.Expr {
	if len(b.Succs) != 2 || len(b.Nodes) == 0 {
		return nil
	}
	last, _ := b.Nodes[len(b.Nodes)-1].(ast.Expr)
	switch then := b.Succs[0]; then.Kind {
	case cfg.KindIfThen, cfg.KindForBody:
		return last
	case cfg.KindSwitchCaseBody:
		if slices.Contains(then.Stmt.(*ast.CaseClause).List, last) && syntax.IsBool(t.Info.TypeOf(last)) {
			return last
		}
	}
	return nil
}

func (t *Tracer) mayReturn(call *ast.CallExpr) bool {
	switch target := t.named(call.Fun); {
	case target.Body != nil:
		return !t.NeverReturns(target.Body)
	case target.Func != nil:
		return !t.model.Exits(target.Func, call)
	}
	return t.Builtin(call) != "panic"
}

// NeverReturns reports whether a function has no return statement, and ends in a call that never returns:
//
//	func die(err error) { log.Print(err); os.Exit(1) }
func (t *Tracer) NeverReturns(fn *Function) bool {
	last, ok := syntax.LastOf(fn.body().List).(*ast.ExprStmt)
	if !ok || len(fn.returns) > 0 || fn.defers {
		return false
	}
	if call, ok := last.X.(*ast.CallExpr); ok && !fn.exitKnown {
		fn.exitKnown = true // first, since the function may call itself
		fn.exits = !t.mayReturn(call)
	}
	return fn.exits
}
