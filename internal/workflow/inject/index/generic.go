package index

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
)

// An instance gives type arguments to a generic function or type.
type instance struct {
	at      *ast.Ident
	generic types.Object
	args    *types.TypeList
}

// judgeInstances takes generic code to declare a zero of each type argument, and to hand it on as any, unless it only relays its values.
func (x *Index) judgeInstances() {
	var exposed []handover
	for _, in := range x.instances {
		for i := range in.args.Len() {
			if !x.relays(in.generic, i) {
				x.zero(in.at, in.args.At(i))
				exposed = append(exposed, handover{in.at, in.args.At(i), in.generic})
			}
		}
	}
	x.instances, x.handovers = nil, append(x.handovers, exposed...)
}

// A typeParameter is one of a generic function's.
type typeParameter struct {
	*Function
	index int
}

// relays reports whether generic code does nothing with values of its ith type parameter but take them and pass them on, as for T in
//
//	func InTx[R, T any](repo interface{ WithTx(Tx) T }, run func(T) R) R
func (x *Index) relays(generic types.Object, i int) bool {
	fn := x.FunctionOf(generic)
	if fn == nil {
		return types.IsInterface(generic.Type()) || syntax.Is[*types.TypeName](generic) && syntax.Is[*types.Signature](generic.Type().Underlying())
	}
	k := typeParameter{fn, i}
	if _, known := x.relayed[k]; !known {
		x.relayed[k] = false // until it is shown, for a function that calls itself
		x.relayed[k] = !slices.ContainsFunc(fn.Decls, func(decl Place) bool { return !x.relaysIn(decl, decl.Signature().TypeParams().At(i)) })
	}
	return x.relayed[k]
}

func (x *Index) relaysIn(decl Place, param *types.TypeParam) bool {
	mentions := func(typ types.Type) bool {
		return slices.Contains(strings.FieldsFunc(typ.String(), func(r rune) bool { return !token.IsIdentifier("_" + string(r)) }), param.Obj().Name())
	}
	relays := !slices.ContainsFunc(x.handovers, func(h handover) bool { return syntax.Contains(decl.Node(), h.at.Pos()) && mentions(h.typ) })
	syntax.Walk(decl.Cursor, func(node ast.Node, here func() *syntax.Cursor) bool {
		id, _ := node.(*ast.Ident)
		for i, args := 0, decl.Instances[id].TypeArgs; i < args.Len(); i++ {
			relays = relays && (!mentions(args.At(i)) || x.relays(decl.Uses[id], i))
		}
		relays = relays && (decl.Uses[id] != param.Obj() || isInSignature(here()))
		return relays
	})
	return relays
}

// isInSignature reports whether a node is part of the type of a parameter, or of a result that has no name.
func isInSignature(cur *syntax.Cursor) bool {
	for field := range cur.Enclosing((*ast.Field)(nil)) {
		sig, ok := field.Parent().Parent().Node().(*ast.FuncType)
		if ok {
			return field.Parent().Node() == sig.Params || field.Parent().Node() == sig.Results && field.Node().(*ast.Field).Names == nil
		}
	}
	return false
}
