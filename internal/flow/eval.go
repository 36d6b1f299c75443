package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// Eval returns the value of an expression, or of its first result.
func (t *Tracer) Eval(e ast.Expr) value.Value {
	tv := t.Info.Types[e]
	switch {
	case tv.Value != nil && tv.Value.Kind() == constant.String:
		return value.Constant(constant.StringVal(tv.Value), e)
	case tv.Value != nil:
		return value.Opaque
	case tv.IsNil():
		return nil
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.Eval(e.X)
	case *ast.StarExpr:
		return t.Eval(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return value.OrUnknown(t.Eval(e.X))
		}
		return t.Eval(e.X)
	case *ast.TypeAssertExpr:
		return t.model.Converted(t.Eval(e.X), t.Info.TypeOf(e.Type), e)
	case *ast.Ident:
		return t.evalName(e, e)
	case *ast.SelectorExpr:
		if selection, ok := t.Info.Selections[e]; ok && selection.Kind() == types.FieldVal {
			return t.model.Field(selection.Obj().(*types.Var), t.holderOf(e), e.X)
		}
		return t.evalName(e.Sel, e)
	case *ast.CallExpr:
		return t.evalCall(e)
	case *ast.BinaryExpr:
		if e.Op == token.ADD && t.model.IsString(tv.Type) {
			return t.model.Concat(e, t.Addends(e)...)
		}
		return t.model.Derive(t.Eval(e.X), t.Eval(e.Y))
	case *ast.IndexExpr:
		if syntax.IsMap(t.Info.TypeOf(e.X)) {
			return t.afterRead(t.model.Refine(t.evalIndex(e), e), e)
		}
		return t.model.Refine(t.evalIndex(e), e)
	case *ast.SliceExpr:
		return t.model.Refine(t.Eval(e.X), e)
	case *ast.CompositeLit:
		return t.model.Refine(t.evalLiteral(e, tv.Type), e)
	case *ast.FuncLit:
		return t.model.Refine(value.Opaque, e)
	}
	return value.Opaque
}

// evalAny returns the value that may be that of any of the expressions.
func (t *Tracer) evalAny(exprs []ast.Expr) value.Value {
	return value.Union(lists.Map(exprs, t.Eval)...)
}

// Addends returns the values of the operands of a chain of +.
func (t *Tracer) Addends(e ast.Expr) []value.Value {
	var values []value.Value
	for {
		sum, ok := ast.Unparen(e).(*ast.BinaryExpr)
		if !ok || sum.Op != token.ADD || t.Info.Types[sum].Value != nil {
			values = append(values, t.Eval(e))
			slices.Reverse(values)
			return values
		}
		values, e = append(values, t.Eval(sum.Y)), sum.X
	}
}

func (t *Tracer) evalName(id *ast.Ident, whole ast.Expr) value.Value {
	v, ok := t.Info.ObjectOf(id).(*types.Var)
	switch {
	case !ok:
		return t.model.Refine(value.Opaque, whole)
	case !t.model.Follows(v.Type()):
		return value.Opaque
	case v.Kind() != types.PackageVar:
		return t.model.Read(t.readLocal(v, id.Pos()), v, whole)
	case v.Pkg() == t.pkg:
		return t.model.Read(value.OrUnknown(t.Contents(t.Place(v))), v, whole)
	}
	return t.model.Read(value.Opaque, v, whole)
}

// holderOf returns the struct whose field a selector reads. One of the repository's own
// stands in for a dependency's that it embeds: in user.Model.ID, the holder is user's type.
func (t *Tracer) holderOf(e *ast.SelectorExpr) types.Type {
	holder := t.Info.Selections[e].Recv()
	outer, ok := e.X.(*ast.SelectorExpr)
	if obj := syntax.NamedType(holder); ok && obj != nil && !t.model.Owns(obj.Pkg()) {
		if field := t.VariableOf(outer); field != nil && field.Embedded() {
			return t.Info.TypeOf(outer.X)
		}
	}
	return holder
}

func (t *Tracer) evalCall(e *ast.CallExpr) value.Value {
	if c := t.calls[e]; c != nil {
		return c.Result(0)
	}
	if t.Info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return t.model.Converted(t.Eval(e.Args[0]), t.Info.TypeOf(e.Fun), e)
	}
	switch t.Builtin(e) {
	case "append":
		return t.evalAny(e.Args)
	case "make":
		return nil
	case "new":
		if t.Info.Types[e.Args[0]].IsValue() {
			return t.Eval(e.Args[0])
		}
		return t.model.Refine(value.OrUnknown(t.model.Zero(t.Info.TypeOf(e.Args[0]))), e)
	}
	return value.Opaque
}

func (t *Tracer) evalIndex(e *ast.IndexExpr) value.Value {
	over := t.Info.TypeOf(e.X)
	switch _, generic := over.(*types.Signature); {
	case over == nil:
		return value.Opaque
	case generic:
		return t.Eval(e.X)
	case syntax.IsText(over):
		return t.model.Derive(t.Eval(e.X), t.Eval(e.Index))
	case !syntax.IsMap(over):
		return t.Eval(e.X)
	}
	return t.lookUp(e)
}

func (t *Tracer) evalLiteral(lit *ast.CompositeLit, typ types.Type) value.Value {
	switch {
	case !t.model.Follows(typ), syntax.StructOf(typ) != nil && len(lit.Elts) > 0:
		return value.Opaque
	case syntax.StructOf(typ) != nil:
		return value.Empty
	}
	var set value.Set
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
			if syntax.IsMap(typ) {
				set.AddAll(asKeys(t.Eval(pair.Key)))
			}
		}
		set.AddAll(t.Eval(element).Mark(value.Row, value.Text))
	}
	return set.Value()
}

func asKeys(v value.Value) value.Value { return v.Mark(value.Row, value.Text).MarkFirst(value.MapKey) }
