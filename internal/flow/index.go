package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// An Index is what one walk over the files learns, before any value is worked out. Its lists are in source order.
type Index struct {
	Functions   []*Function
	Calls       []*Call
	Assignments []Assignment
	Places      []*Place
	// Operators are the comparisons, joins, slices and indexes of text.
	Operators []*syntax.Cursor
	// References are the names of functions that are not called where they stand, as in f := uuid.New.
	References []*syntax.Cursor
	// Constructions are the expressions that make a value of a type: T{}, new(T), and the T of var v T.
	Constructions []*syntax.Cursor
	Conversions   []Conversion

	owners    []*Function // by Owner, less one
	bodies    map[*types.Func]*Function
	literals  map[*ast.FuncLit]*Function
	calls     map[*ast.CallExpr]*Call
	locals    map[*types.Var]*local
	places    map[*types.Var]*Place
	changes   map[*types.Var][]change
	members   map[memberKey]*Cell
	tracing   bool
	traceWork int
	sends     []send
	topLevel  []*Function // in the order of their positions
}

// A File is a file to index.
type File struct {
	Syntax *ast.File
	// BareReferences asks for the References that have no selector too. That costs a look at every identifier.
	BareReferences bool
}

// A walker indexes one file.
type walker struct {
	*Tracer
	File
	skip    func(*ast.FuncType) bool
	current *Function
	called  ast.Expr // names the function of the latest call
}

// Walk indexes files, without the functions that skip accepts.
func (t *Tracer) Walk(files []File, skip func(*ast.FuncType) bool) {
	for _, file := range files {
		w := &walker{Tracer: t, File: file, skip: skip}
		syntax.Walk(syntax.Root(file.Syntax), w.visit)
	}
	slices.SortFunc(t.topLevel, func(a, b *Function) int { return cmp.Compare(a.Syntax.Pos(), b.Syntax.Pos()) })
	t.resolveCalls()
	t.deliverSends()
}

func (w *walker) visit(node ast.Node, here func() *syntax.Cursor) (descend bool) {
	switch node := node.(type) {
	case *ast.Ident:
		if w.BareReferences {
			if selector, ok := here().Parent().Node().(*ast.SelectorExpr); !ok || selector.Sel != node {
				w.indexReference(here, node)
			}
		}
		return false
	case *ast.SelectorExpr:
		w.indexReference(here, node)
		return true
	case *ast.BasicLit, *ast.CommentGroup, *ast.StructType, *ast.InterfaceType, *ast.FuncType:
		return false
	}
	for w.current != nil && w.current.Syntax.End() <= node.Pos() {
		w.current = w.current.Outer
	}
	return w.indexNode(node, here)
}

func (w *walker) indexNode(node ast.Node, here func() *syntax.Cursor) (descend bool) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		obj, _ := w.Info.Defs[node.Name].(*types.Func)
		if obj == nil || node.Body == nil || w.skip(node.Type) {
			return false
		}
		w.bodies[obj] = w.enter(here(), obj, obj.Signature())
	case *ast.FuncLit:
		sig, _ := w.Info.TypeOf(node).(*types.Signature)
		if sig == nil || w.skip(node.Type) {
			return false
		}
		w.literals[node] = w.enter(here(), nil, sig)
	case *ast.ReturnStmt:
		w.indexReturn(here(), node)
	case *ast.AssignStmt:
		w.indexAssign(here(), node)
	case *ast.ValueSpec:
		w.indexValueSpec(here(), node)
	case *ast.RangeStmt:
		w.indexRange(here(), node)
	case *ast.TypeSwitchStmt:
		w.indexTypeSwitch(here(), node)
	case *ast.CompositeLit:
		w.indexLiteral(here(), node)
	case *ast.CallExpr:
		w.indexCall(here(), node)
	case *ast.SendStmt:
		w.indexSend(here(), node)
	case *ast.TypeAssertExpr:
		w.convert(w.Info.TypeOf(node.Type), w.Info.TypeOf(node.X))
	case *ast.DeferStmt:
		w.current.defers = true
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			w.indexAddress(here(), node)
		}
	case *ast.BinaryExpr:
		w.indexBinary(here, node)
	case *ast.SliceExpr:
		w.indexIndexing(here(), node.X)
	case *ast.IndexExpr:
		w.indexIndexing(here(), node.X)
	}
	return true
}

func (w *walker) indexReference(here func() *syntax.Cursor, name ast.Expr) {
	if name == w.called {
		return
	}
	if _, ok := w.Referent(name).(*types.Func); ok {
		w.References = append(w.References, here())
	}
}

func (w *walker) indexBinary(here func() *syntax.Cursor, e *ast.BinaryExpr) {
	switch e.Op {
	case token.ADD:
		// A chain of + is one join.
		if outer, ok := here().Parent().Node().(*ast.BinaryExpr); ok && outer.Op == token.ADD {
			return
		}
	case token.LSS, token.GTR, token.LEQ, token.GEQ:
	default:
		return
	}
	if w.model.IsString(w.Info.TypeOf(e.X)) && w.Info.Types[e].Value == nil {
		w.Operators = append(w.Operators, here())
	}
}

func (w *walker) indexIndexing(cur *syntax.Cursor, operand ast.Expr) {
	assign, _ := cur.Parent().Node().(*ast.AssignStmt)
	written := assign != nil && cur.Node().Pos() < assign.TokPos
	if tv := w.Info.Types[operand]; !written && tv.IsValue() && tv.Value == nil && syntax.IsText(tv.Type) {
		w.Operators = append(w.Operators, cur)
	}
}
