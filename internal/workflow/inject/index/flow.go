package index

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A flow is a value that is assigned, passed, returned, sent or put into a literal.
type flow struct {
	value   ast.Expr
	index   int // among the values that the expression has
	to      types.Type
	target  *types.Var   // the variable, parameter, result or field, if it is one
	callee  types.Object // if it is an argument of something with a name
	through *slot        // if it is an argument of an interface's method, or of a function value
	failure bool         // it is returned beside an error, and so is not for use
}

// nth returns the flow of the ith of some values, which may all be those of one call.
func nth(values []ast.Expr, i int) flow {
	if i < len(values) {
		return flow{value: values[i]}
	}
	return flow{value: values[0], index: i}
}

// eachFlow visits the flows that a node makes itself.
func eachFlow(f *File, node ast.Node, at func() Place, visit func(flow)) {
	assign := func(to ast.Expr, fl flow) {
		fl.to, fl.target = f.TypeOf(to), f.VariableOf(to)
		visit(fl)
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, to := range node.Lhs {
			assign(to, nth(node.Rhs, i))
		}
	case *ast.ValueSpec:
		for i := 0; i < len(node.Names) && node.Values != nil; i++ {
			assign(node.Names[i], nth(node.Values, i))
		}
	case *ast.CallExpr:
		eachArgument(f, node, visit)
	case *ast.CompositeLit:
		eachElement(f, node, visit)
	case *ast.SendStmt:
		visit(flow{value: node.Value, to: elementOf(f.TypeOf(node.Chan))})
	case *ast.ReturnStmt:
		sig := at().Signature()
		if sig == nil || len(node.Results) == 0 || sig.Results().Len() == 0 {
			return
		}
		last := sig.Results().Len() - 1
		failure := last < len(node.Results) && syntax.IsError(sig.Results().At(last).Type()) && !f.Types[node.Results[last]].IsNil()
		for i := range sig.Results().Len() {
			fl := nth(node.Results, i)
			fl.to, fl.target, fl.failure = sig.Results().At(i).Type(), sig.Results().At(i), failure
			visit(fl)
		}
	}
}

func eachArgument(f *File, call *ast.CallExpr, visit func(flow)) {
	fun := f.Types[call.Fun]
	if fun.IsType() && len(call.Args) == 1 {
		visit(flow{value: call.Args[0], to: fun.Type})
	}
	if fun.Type == nil || fun.IsType() {
		return
	}
	sig, ok := fun.Type.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() == 0 {
		return
	}
	callee, count, last := typeutil.Callee(f.Info, call), len(call.Args), sig.Params().Len()-1
	if count == 1 && syntax.Is[*types.Tuple](f.TypeOf(call.Args[0])) {
		count = f.TypeOf(call.Args[0]).(*types.Tuple).Len()
	}
	for i := range count {
		fl, param := nth(call.Args, i), sig.Params().At(min(i, last))
		fl.to, fl.target, fl.callee = param.Type(), param, callee
		if sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
			fl.to, fl.target = elementOf(param.Type()), nil
		} else if mayHoldGenerator(fl.to) && typeutil.StaticCallee(f.Info, call) == nil {
			fl.through = &slot{ShapeOf(sig), i}
		}
		visit(fl)
	}
}

func eachElement(f *File, lit *ast.CompositeLit, visit func(flow)) {
	typ := f.TypeOf(lit)
	if typ == nil {
		return
	}
	for field, value := range (syntax.Resolver{Info: f.Info}).FieldsOf(lit) {
		visit(flow{value: value, to: field.Type(), target: field})
	}
	for i := 0; i < len(lit.Elts) && syntax.StructOf(typ) == nil; i++ {
		value := lit.Elts[i]
		if pair, keyed := value.(*ast.KeyValueExpr); keyed {
			value = pair.Value
		}
		visit(flow{value: value, to: elementOf(typ)})
	}
}

// elementOf returns what a pointer, slice, array, map or channel holds, and nil for any other type.
func elementOf(typ types.Type) types.Type {
	if typ == nil {
		return nil
	}
	if container, ok := typ.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

func (x *Index) surveyFlow(f *File, fl flow) {
	from := f.TypeOf(fl.value)
	if tuple, ok := from.(*types.Tuple); ok && fl.index < tuple.Len() {
		from = tuple.At(fl.index).Type()
	}
	if fl.to == nil || from == nil {
		return
	}
	switch to := fl.to.Underlying().(type) {
	case *types.Pointer:
		if f.Types[fl.value].IsNil() && !fl.failure {
			x.nilPointer(to)
		}
	case *types.Interface:
		if to.Empty() && !syntax.Is[*types.TypeParam](fl.to) {
			x.handovers = append(x.handovers, handover{fl.value, from, fl.callee})
		}
	case *types.Struct:
		if syntax.Is[*types.Struct](from) {
			x.converted(fl.value, from, fl.to)
		}
	case *types.Signature:
		x.asFunction[fl.value] = true
	}
	x.surveyHolder(f, fl)
}
