package syntax

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
)

// A Resolver says what a package's expressions stand for.
type Resolver struct{ Info *types.Info }

// Referent returns what an identifier or selector names, or nil.
func (r Resolver) Referent(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return r.Info.Uses[e]
	case *ast.SelectorExpr:
		return r.Info.Uses[e.Sel]
	}
	return nil
}

// VariableOf returns the variable or field that an expression names, or nil.
func (r Resolver) VariableOf(e ast.Expr) *types.Var {
	v, _ := r.Referent(e).(*types.Var)
	return v
}

// Builtin returns the name of the built-in function that is called, or "".
func (r Resolver) Builtin(e *ast.CallExpr) string {
	if b, ok := r.Referent(e.Fun).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

// ConstantString returns the text of an expression that is a constant string.
func (r Resolver) ConstantString(e ast.Expr) (string, bool) {
	if val := r.Info.Types[e].Value; val != nil && val.Kind() == constant.String {
		return constant.StringVal(val), true
	}
	return "", false
}

// IsZero reports whether an expression is the constant 0.
func (r Resolver) IsZero(e ast.Expr) bool {
	val := r.Info.Types[e].Value
	return val != nil && val.String() == "0"
}

// NameOf returns what an expression is called: c for c, a.b.c, *c, c[i], m["c"] and "c".
func (r Resolver) NameOf(e ast.Expr) string {
	if key, ok := r.ConstantString(e); ok {
		return key
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return r.NameOf(e.X)
	case *ast.IndexExpr:
		if key, ok := r.ConstantString(e.Index); ok {
			return key
		}
		return r.NameOf(e.X)
	}
	return ""
}

// Mentions reports whether a variable or field is named anywhere in a node.
func (r Resolver) Mentions(node ast.Node, v *types.Var) bool {
	for part := range ast.Preorder(node) {
		if id, ok := part.(*ast.Ident); ok && v != nil && r.Info.ObjectOf(id) == v {
			return true
		}
	}
	return false
}

// FieldsOf yields the fields that a struct literal sets, with their values. For other literals it yields nothing.
func (r Resolver) FieldsOf(lit *ast.CompositeLit) iter.Seq2[*types.Var, ast.Expr] {
	return func(yield func(*types.Var, ast.Expr) bool) {
		fields := StructOf(r.Info.TypeOf(lit))
		if fields == nil {
			return
		}
		for i, val := range lit.Elts {
			var field *types.Var
			if pair, ok := val.(*ast.KeyValueExpr); ok {
				field, val = r.VariableOf(pair.Key), pair.Value
			} else if i < fields.NumFields() {
				field = fields.Field(i)
			}
			if field != nil && !yield(field, val) {
				return
			}
		}
	}
}

// FieldAround returns the struct literal, and the field of it, whose value is the expression at cur or its address.
func (r Resolver) FieldAround(cur *Cursor) (*Cursor, *types.Var) {
	if _, ok := cur.Parent().Node().(*ast.UnaryExpr); ok {
		cur = cur.Parent()
	}
	outer := cur.Parent()
	if _, ok := outer.Node().(*ast.KeyValueExpr); ok {
		outer = outer.Parent()
	}
	if lit, ok := outer.Node().(*ast.CompositeLit); ok {
		for field, val := range r.FieldsOf(lit) {
			if val == cur.Node() {
				return outer, field
			}
		}
	}
	return cur, nil
}
