package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// origins returns the expressions that e may be a plain copy of, looking through variables
// and fields a few steps deep. Unlike eval it can be used while the index is built.
func (t *tracer) origins(e ast.Expr, steps int) []ast.Expr {
	e = ast.Unparen(e)
	v := t.variableOf(e)
	if v == nil || steps == 0 {
		return []ast.Expr{e}
	}
	var copied []ast.Expr
	if l := t.locals[v]; l != nil {
		for _, d := range l.defs {
			if d.expr != nil {
				copied = append(copied, d.expr)
			}
		}
	} else if p := t.places[v.Origin()]; p != nil && (!v.IsField() || t.Owns(v.Pkg())) {
		copied = p.exprs
	}
	all := []ast.Expr{e}
	for _, from := range copied[:min(len(copied), freeShapes)] {
		all = append(all, t.origins(from, steps-1)...)
	}
	return all
}

// objectOf returns what an identifier or selector names, or nil.
func (t *tracer) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return t.info.Uses[e]
	case *ast.SelectorExpr:
		return t.info.Uses[e.Sel]
	}
	return nil
}

func (t *tracer) variableOf(e ast.Expr) *types.Var {
	v, _ := t.objectOf(e).(*types.Var)
	return v
}

// pointee returns x for &x, and any other expression as it is, without parentheses.
func pointee(e ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	return ast.Unparen(e)
}
