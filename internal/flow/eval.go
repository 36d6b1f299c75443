package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// eval returns the value of an expression, or of its first result.
func (t *tracer) eval(e ast.Expr) Value {
	tv := t.info.Types[e]
	switch {
	case tv.Value != nil && tv.Value.Kind() == constant.String:
		return text(constant.StringVal(tv.Value), e)
	case tv.Value != nil:
		return unknown
	case tv.IsNil():
		return nil
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.eval(e.X)
	case *ast.StarExpr:
		return t.eval(e.X)
	case *ast.UnaryExpr:
		if e.Op != token.ARROW {
			return t.eval(e.X)
		}
	case *ast.TypeAssertExpr:
		return t.typed(t.eval(e.X), t.info.TypeOf(e.Type))
	case *ast.Ident:
		return t.evalName(e, e)
	case *ast.SelectorExpr:
		selection, ok := t.info.Selections[e]
		if ok && selection.Kind() == types.FieldVal {
			return t.readField(selection.Obj().(*types.Var), t.holderOf(e), e.X)
		}
		if ok && selection.Kind() == types.MethodVal && hasRole[catalog.Route](t.callee(selection.Obj().(*types.Func))) {
			return t.eval(e.X) // r.GET stands for r
		}
		return t.evalName(e.Sel, e)
	case *ast.CallExpr:
		return t.evalCall(e)
	case *ast.BinaryExpr:
		if e.Op == token.ADD && t.class(tv.Type).isString {
			return concat(e, t.addends(e)...)
		}
		return entropyOf(t.eval(e.X), t.eval(e.Y))
	case *ast.IndexExpr:
		return t.evalIndex(e)
	case *ast.SliceExpr:
		return t.evalSlice(e)
	case *ast.CompositeLit:
		return t.evalLiteral(e, tv.Type)
	case *ast.FuncLit:
		if c := t.literals[e]; c != nil {
			return t.evalFunc(c, e)
		}
	}
	return unknown
}

// addends returns the values of the operands of a chain of +.
func (t *tracer) addends(e ast.Expr) []Value {
	var values []Value
	for {
		sum, ok := ast.Unparen(e).(*ast.BinaryExpr)
		if !ok || sum.Op != token.ADD || t.info.Types[sum].Value != nil {
			values = append(values, t.eval(e))
			slices.Reverse(values)
			return values
		}
		values, e = append(values, t.eval(sum.Y)), sum.X
	}
}

func (t *tracer) evalName(id *ast.Ident, whole ast.Expr) Value {
	switch obj := t.info.ObjectOf(id).(type) {
	case *types.Func:
		return t.evalFunc(t.callee(obj), whole)
	case *types.Var:
		class := t.class(obj.Type())
		if !class.carries {
			return unknown
		}
		if obj.Kind() == types.PackageVar {
			return t.named(t.typed(t.readGlobal(obj, whole), obj.Type()), id.Name, class)
		}
		return t.named(t.typed(t.readLocal(obj, id.Pos()), obj.Type()), id.Name, class)
	}
	return unknown
}

func (t *tracer) readGlobal(v *types.Var, at ast.Expr) Value {
	for _, role := range rolesOf(v, "") {
		switch role := role.(type) {
		case catalog.HeaderName:
			return text(role.Default, at)
		case catalog.Random:
			return entropy(v.Pkg().Name() + "." + v.Name())
		}
	}
	if s := t.importSummary(v); s != nil {
		return s.Results[0].enter(at)
	}
	if v.Pkg() != t.pass.Pkg {
		return unknown
	}
	return orUnknown(t.stored(v))
}

// evalFunc returns the value of a function that is not called here: the fresh IDs that a call would give.
func (t *tracer) evalFunc(c *Callee, at ast.Expr) Value {
	if c.sig.Results().Len() == 0 || !t.class(c.sig.Results().At(0).Type()).carries {
		return unknown
	}
	value := t.declaredResult(c, 0, at)
	if mint, ok := roleOf[catalog.Mint](c); ok && mint.When != catalog.IfEmpty || c.port {
		value = single(t.fresh(c, c.sig.Results().At(0).Type(), at))
	}
	return orUnknown(value.filter(func(s Shape) bool { return s.has(Fresh) && !s.has(Input, Formatted) }).markFirst(callable))
}

// markFirst gives a trait to the first part of each shape.
func (v Value) markFirst(trait Traits) Value {
	var marked Value
	for _, shape := range v {
		if len(shape) > 0 {
			shape = slices.Clone(shape)
			shape[0].Traits |= trait
			marked = append(marked, shape)
		}
	}
	return marked
}

// takeMarked returns the shapes that markFirst marked, without the mark.
func takeMarked(v Value, trait Traits) Value {
	return v.filter(func(s Shape) bool { return len(s) > 0 && s[0].Has(trait) }).edit(func(p Part) Part {
		p.Traits &^= trait
		return p
	})
}

func asKeys(v Value) Value { return v.mark(Row, Text).markFirst(mapKey) }

func orUnknown(v Value) Value {
	if len(v) == 0 {
		return unknown
	}
	return v
}

func entropy(origin string) Value { return single(Part{Kind: Entropy, Text: origin}) }

// entropyOf returns the value of something computed from values in a way that keeps nothing but their unpredictability.
func entropyOf(values ...Value) Value {
	var set shapeSet
	for _, v := range values {
		for _, part := range v.Parts(Entropy) {
			set.add(Shape{part})
		}
	}
	return orUnknown(set.shapes)
}

func (t *tracer) evalIndex(e *ast.IndexExpr) Value {
	over := t.info.TypeOf(e.X)
	if over == nil {
		return unknown
	}
	if obj := NamedType(over); obj != nil {
		for _, role := range rolesOf(obj, "") {
			switch role := role.(type) {
			case catalog.GetHeader:
				return t.readHeader(e, e.X, t.eval(e.Index), role.Side)
			case catalog.QueryValue:
				return single(Part{Kind: URLValue})
			}
		}
	}
	switch _, generic := over.(*types.Signature); {
	case generic:
		return t.eval(e.X)
	case isText(over):
		return entropyOf(t.eval(e.X), t.eval(e.Index))
	case isMap(over):
		if t.eval(e.X).has(URLValue) {
			return t.pathParam(t.eval(e.Index))
		}
		if t.info.Types[e.Index].Value != nil {
			return unknown
		}
		// A table of constants, looked up by any key.
		return union(unknown, t.eval(e.X).filter(func(s Shape) bool { return len(s) == 1 && s[0].Kind == Text && !s[0].Has(mapKey) }))
	}
	return t.typed(t.eval(e.X).mark(Merged, Fresh), t.info.TypeOf(e))
}

func (t *tracer) builtin(e *ast.CallExpr) string {
	if b, ok := t.objectOf(e.Fun).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}
