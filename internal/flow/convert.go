package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A Conversion says that some value of one type becomes one of an interface type with methods, explicitly or not.
type Conversion struct{ To, From types.Type }

func (t *Tracer) convert(to, from types.Type) {
	if to == nil || from == nil || to == from || isInert(to) {
		return
	}
	if iface, ok := to.Underlying().(*types.Interface); ok && iface.NumMethods() > 0 {
		t.Conversions = append(t.Conversions, Conversion{to, from})
	}
}

func (t *Tracer) convertValue(to types.Type, from rvalue) {
	if from.expr == nil || to == nil || !types.IsInterface(to) {
		return
	}
	typ := t.Info.TypeOf(from.expr)
	if tuple, ok := typ.(*types.Tuple); ok && from.result < tuple.Len() {
		typ = tuple.At(from.result).Type()
	}
	t.convert(to, typ)
}

// convertArguments notes the conversions of a call: of a function, of append, or to a type.
func (t *Tracer) convertArguments(e *ast.CallExpr) {
	fun := t.Info.Types[e.Fun]
	if fun.IsType() && len(e.Args) == 1 {
		t.convert(fun.Type, t.Info.TypeOf(e.Args[0]))
	}
	if fun.Type == nil || fun.IsType() {
		return
	}
	sig, ok := fun.Type.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() == 0 {
		return
	}
	for i, arg := range e.Args {
		last := sig.Params().Len() - 1
		to := sig.Params().At(min(i, last)).Type()
		if sig.Variadic() && i >= last && !e.Ellipsis.IsValid() {
			to = syntax.ElementOf(to)
		}
		t.convertValue(to, rvalue{expr: arg})
	}
}

// convertElements notes the conversions in the literal of a slice, array or map.
func (t *Tracer) convertElements(lit *ast.CompositeLit, typ types.Type) {
	list, ok := typ.Underlying().(interface{ Elem() types.Type })
	if !ok || !types.IsInterface(list.Elem()) {
		return
	}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		t.convert(list.Elem(), t.Info.TypeOf(element))
	}
}
