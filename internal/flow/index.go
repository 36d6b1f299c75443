package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/know/catalog"
)

// An index is what one walk over the followed files learns, before any value is worked out.
// Its lists are in source order.
type index struct {
	followed  []*ast.File
	functions []*function
	literals  map[*ast.FuncLit]*Callee
	locals    map[*types.Var]*local
	places    map[*types.Var]*place
	placeList []*place
	calls     map[*ast.CallExpr]*call
	callList  []*call
	keyed     map[string]*place // what is stored under each context key

	assignments []assignment
	operators   []*Cursor // comparisons, joins, slices and indexes of text
	references  []reference
	composites  []*Cursor  // literals of a generator package's types
	nestings    []*call    // that make a group or mount a router
	checks      []ast.Expr // arguments of validating calls, other than variables

	definedOn    map[*types.TypeName]types.Type // for type A B, where B is named
	definedTypes []*types.TypeName

	// During the walk:
	current        *function
	bareMinters    bool
	calledSelector *ast.SelectorExpr
}

// A function is a function declaration or literal. A field that other packages may fill has one too, with only leads.
type function struct {
	obj     *types.Func // nil for a literal
	sig     *types.Signature
	syntax  ast.Node
	outer   *function
	returns []*ast.ReturnStmt
	results []cell

	made     []*call        // by a declaration and the literals in it
	calls    []*call        // of it
	bindings []func() Value // the routers that libraries pass to it
	inputs   []cell         // what this package passes, from the receiver on
	leads    []*lead
}

// declared returns the top-level function that fn is or lies in.
func (fn *function) declared() *function {
	for fn != nil && fn.outer != nil {
		fn = fn.outer
	}
	return fn
}

func (t *tracer) buildIndex() {
	t.index = index{
		literals:  map[*ast.FuncLit]*Callee{},
		locals:    map[*types.Var]*local{},
		places:    map[*types.Var]*place{},
		calls:     map[*ast.CallExpr]*call{},
		keyed:     map[string]*place{},
		definedOn: map[*types.TypeName]types.Type{},
	}
	for _, file := range t.scope.Files {
		if file.LeftOut != scope.TestCode {
			t.indexTypes(file.Syntax)
		}
		if file.Followed() {
			t.followed = append(t.followed, file.Syntax)
		}
	}
	for _, file := range t.followed {
		t.current, t.bareMinters = nil, t.namesMintersBare(file)
		walk(&Cursor{node: file}, t.visit)
	}
	t.current = nil
	t.resolveCalls()
	for _, v := range t.locals {
		v.sort()
	}
}

// namesMintersBare reports whether a file can name a minter without a selector. Only then is each identifier worth a look.
func (t *tracer) namesMintersBare(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }) ||
		slices.ContainsFunc(t.policy.Minters, func(m policy.Minter) bool { return strings.HasPrefix(m.Func, t.scope.Path+".") })
}

func (t *tracer) indexTypes(file *ast.File) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				obj, _ := t.info.Defs[spec.Name].(*types.TypeName)
				if origin := t.info.TypeOf(spec.Type); obj != nil && !obj.IsAlias() && NamedType(origin) != nil {
					t.definedOn[obj] = origin
					t.definedTypes = append(t.definedTypes, obj)
				}
			}
		}
	}
}

func (t *tracer) visit(node ast.Node, here func() *Cursor) (descend bool) {
	switch node := node.(type) {
	case *ast.Ident:
		if t.bareMinters {
			if selector, ok := here().Parent().Node().(*ast.SelectorExpr); !ok || selector.Sel != node {
				t.indexReference(here, node)
			}
		}
		return false
	case *ast.SelectorExpr:
		if node != t.calledSelector { // else indexCall had the callee at hand
			t.indexReference(here, node.Sel)
		}
		return true
	case *ast.BasicLit, *ast.CommentGroup, *ast.StructType, *ast.InterfaceType, *ast.FuncType:
		return false
	}
	for t.current != nil && t.current.syntax.End() <= node.Pos() {
		t.current = t.current.outer
	}
	return t.indexNode(node, here)
}

func (t *tracer) indexNode(node ast.Node, here func() *Cursor) (descend bool) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		obj, _ := t.info.Defs[node.Name].(*types.Func)
		if obj == nil || node.Body == nil || scope.TakesTesting(t.info, node.Type) {
			return false
		}
		t.callee(obj).local = t.enter(here(), obj, obj.Signature())
	case *ast.FuncLit:
		sig, _ := t.info.TypeOf(node).(*types.Signature)
		if sig == nil || scope.TakesTesting(t.info, node.Type) {
			return false
		}
		c := &Callee{sig: sig, prefixArg: catalog.None, local: t.enter(here(), nil, sig)}
		c.validates, t.literals[node] = c.isValidator(), c
	case *ast.ReturnStmt:
		t.current.returns = append(t.current.returns, node)
		t.indexReturn(here(), node)
	case *ast.AssignStmt:
		t.indexAssign(here(), node)
	case *ast.ValueSpec:
		t.indexValueSpec(here(), node)
	case *ast.RangeStmt:
		t.indexRange(here(), node)
	case *ast.TypeSwitchStmt:
		t.indexTypeSwitch(here(), node)
	case *ast.CompositeLit:
		t.indexLiteral(here(), node)
	case *ast.CallExpr:
		t.calledSelector, _ = node.Fun.(*ast.SelectorExpr)
		t.indexCall(here(), node)
	case *ast.BinaryExpr:
		t.indexBinary(here, node)
	case *ast.SliceExpr:
		t.indexIndexing(here(), node.X)
	case *ast.IndexExpr:
		t.indexIndexing(here(), node.X)
	}
	return true
}

func (t *tracer) enter(cur *Cursor, obj *types.Func, sig *types.Signature) *function {
	fn := &function{obj: obj, sig: sig, syntax: cur.Node(), outer: t.current}
	t.functions = append(t.functions, fn)
	t.current = fn
	declare := func(v *types.Var, i catalog.Operand) {
		if isInert(v.Type()) {
			return
		}
		t.define(v, &def{at: fn.syntax.Pos(), cur: cur, block: fn.syntax, compute: func() Value {
			return single(Part{Kind: Input, Param: i, owner: fn})
		}})
	}
	if sig.Recv() != nil {
		declare(sig.Recv(), catalog.Receiver)
	}
	for i := range sig.Params().Len() {
		declare(sig.Params().At(i), catalog.Operand(i))
	}
	return fn
}

// A reference names a function that mints or treats request IDs, by an identifier or a selector.
type reference struct {
	cur    *Cursor
	callee *Callee
}

func (t *tracer) indexReference(here func() *Cursor, id *ast.Ident) {
	if fn, ok := t.info.Uses[id].(*types.Func); ok {
		t.noteReference(here(), t.callee(fn))
	}
}

func (t *tracer) noteReference(cur *Cursor, c *Callee) {
	if len(c.roles) > 0 && (hasRole[catalog.Mint](c) || hasRole[catalog.TrustInbound](c) || hasRole[catalog.CheckInbound](c)) {
		t.references = append(t.references, reference{cur, c})
	}
}

func (t *tracer) indexBinary(here func() *Cursor, e *ast.BinaryExpr) {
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
	if t.classOf(e.X).isString && t.info.Types[e].Value == nil {
		t.operators = append(t.operators, here())
	}
}

func (t *tracer) indexIndexing(cur *Cursor, operand ast.Expr) {
	assign, _ := cur.Parent().Node().(*ast.AssignStmt)
	written := assign != nil && cur.Node().Pos() < assign.TokPos
	if tv := t.info.Types[operand]; !written && tv.IsValue() && tv.Value == nil && isText(tv.Type) {
		t.operators = append(t.operators, cur)
	}
}
