package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A Mint is a call of a catalogued or configured minter, or a reference to one.
type Mint struct {
	Ref    ast.Expr // names the minter
	Cursor *Cursor  // at the call, or at Ref if it is not called here
	Callee *Callee
	ID     Part // what it gives
	// Within is the function declaration that holds it, or nil.
	Within *Callee
	// Returned says that Within gives this ID, or a string that ends in it, to its callers.
	Returned bool
	// Destination is the name of the variable, field, key, parameter or result that it is put straight into.
	Destination string
	Secret      bool // it reaches a destination named as a secret
}

// A Middleware is a reference to a library's middleware.
type Middleware struct {
	Node   ast.Expr
	Symbol string
}

func (t *tracer) findMints() {
	for _, r := range t.references {
		cur, callee := r.cur, r.callee
		ref := cur.Node().(ast.Expr)
		t.ChecksInbound = t.ChecksInbound || hasRole[catalog.CheckInbound](callee)
		at, c := t.callOf(cur)
		if hasRole[catalog.TrustInbound](callee) && !t.switchesOff(c) {
			t.Trusting = append(t.Trusting, Middleware{ref, callee.Symbol})
		}
		if role, ok := roleOf[catalog.Mint](callee); ok && (c != nil && t.mints(c, role) || c == nil && role.When != catalog.IfEmpty) {
			t.Mints = append(t.Mints, t.describeMint(ref, at, c, callee))
		}
	}
	t.findGeneratorUses()
}

// callOf returns the call of the function that is named at cur, or cur and nil if it is not called there.
func (t *tracer) callOf(cur *Cursor) (*Cursor, *call) {
	outer := cur
	for uninstantiatedIs(outer.Parent(), cur.Node()) {
		outer = outer.Parent()
	}
	if !outer.IsCalled() {
		return cur, nil
	}
	return outer.Parent(), t.calls[outer.Parent().Node().(*ast.CallExpr)]
}

// uninstantiatedIs reports whether the node at cur is name, but for parentheses and type arguments.
func uninstantiatedIs(cur *Cursor, name ast.Node) bool {
	e, ok := cur.Node().(ast.Expr)
	return ok && uninstantiated(e) == name
}

// switchesOff reports whether a call of an option passes it the constant false.
func (t *tracer) switchesOff(c *call) bool {
	return c != nil && len(c.args) == 1 && t.info.Types[c.args[0]].Value != nil && t.info.Types[c.args[0]].Value.String() == "false"
}

func (t *tracer) describeMint(ref ast.Expr, at *Cursor, c *call, callee *Callee) Mint {
	var result types.Type
	if c != nil {
		result = t.resultType(c, 0)
	}
	m := Mint{Ref: ref, Cursor: at, Callee: callee, ID: t.fresh(callee, result, at.Node()), Destination: t.straightInto(at)}
	m.Secret = len(t.Reaches(at.Node(), SecretSink)) > 0
	for decl := range at.enclosing((*ast.FuncDecl)(nil)) {
		m.Within = t.callee(t.info.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func))
		if m.Within.sig.Results().Len() > 0 {
			returned := t.result(m.Within.local, 0).Parts(Fresh)
			m.Returned = slices.ContainsFunc(returned, func(p Part) bool { return p.node == at.Node() })
			m.Secret = m.Secret || m.Returned && slices.ContainsFunc(m.Within.local.calls, func(c *call) bool {
				return len(t.Reaches(c.expr, SecretSink)) > 0
			})
		}
	}
	return m
}

// straightInto returns the name of the destination that the expression at cur is put into,
// looking through whatever spells it or joins it to other text.
func (t *tracer) straightInto(cur *Cursor) string {
	for {
		e, _ := cur.Node().(ast.Expr)
		switch outer := cur.Parent().Node().(type) {
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.BinaryExpr, *ast.SliceExpr, *ast.UnaryExpr, *ast.StarExpr:
		case *ast.CallExpr:
			if c := t.calls[outer]; c != nil && c.callee != nil && !t.passesOn(c) {
				if at := slices.Index(c.args, e); at >= 0 {
					return c.callee.sig.Params().At(min(at, c.callee.sig.Params().Len()-1)).Name()
				}
			}
		case *ast.KeyValueExpr:
			return t.nameOf(outer.Key)
		case *ast.CompositeLit:
			if _, field := t.fieldAround(cur); field != nil {
				return field.Name()
			}
		case *ast.AssignStmt:
			return t.nameOf(outer.Lhs[max(slices.Index(outer.Rhs, e), 0)])
		case *ast.ValueSpec:
			return outer.Names[max(slices.Index(outer.Values, e), 0)].Name
		case *ast.ReturnStmt:
			for fn := range cur.enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
				if decl, ok := fn.Node().(*ast.FuncDecl); ok {
					return decl.Name.Name
				}
				break
			}
			return ""
		default:
			return ""
		}
		cur = cur.Parent()
	}
}

// passesOn reports whether a call is a library's that gives back text or an ID made from its arguments.
func (t *tracer) passesOn(c *call) bool {
	return len(c.callee.roles) > 0 && t.class(t.resultType(c, 0)).carries
}

func (t *tracer) nameOf(e ast.Expr) string {
	if key, ok := t.constantString(e); ok {
		return key
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return t.nameOf(e.X)
	case *ast.IndexExpr:
		if key, ok := t.constantString(e.Index); ok {
			return key
		}
		return t.nameOf(e.X)
	}
	return ""
}
