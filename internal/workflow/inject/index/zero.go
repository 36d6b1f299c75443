package index

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
)

// surveyZeros records how a node makes zero values where no literal stands.
func (x *Index) surveyZeros(f *File, node ast.Node, at func() Place) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		for _, name := range node.Names {
			if len(node.Values) == 0 && name.Name != "_" {
				x.declaredZero(name, f.VariableOf(name))
			}
		}
	case *ast.RangeStmt:
		for _, name := range []ast.Expr{node.Key, node.Value} {
			if v := f.VariableOf(name); v != nil && mayHoldGenerator(v.Type()) {
				x.Variable(v).IsNil = x.Because(name, "%s is given a value that may be nil", v.Name())
			}
		}
	case *ast.CaseClause: // of switch gen := value.(type), which a nil passes too
		if v, ok := f.Implicits[node].(*types.Var); ok && mayHoldGenerator(v.Type()) {
			x.Variable(v).IsNil = x.Because(node, "%s is given a value that may be nil", v.Name())
		}
	case *ast.DeferStmt:
		if x.recovers(f, node.Call) {
			x.returnsZeros(at())
		}
	case *ast.ReturnStmt:
		if node.Results == nil {
			x.returnsZeros(at())
		}
	case *ast.FuncType:
		for _, result := range cmp.Or(node.Results, &ast.FieldList{}).List {
			for _, name := range result.Names {
				if name.Name != "_" {
					x.declaredZero(name, f.VariableOf(name))
				}
			}
		}
	case *ast.MapType: // a key that is missing gives a zero
		x.zero(node, f.TypeOf(node.Value))
	case *ast.ChanType: // and so does a channel that is closed
		x.zero(node, f.TypeOf(node.Value))
	case *ast.SliceExpr:
		if node.High != nil && !staysWithin(node) {
			x.zero(node, elementOf(f.TypeOf(node.X)))
		}
	case *ast.TypeAssertExpr:
		if typ := f.TypeOf(node); node.Type != nil && syntax.Is[*types.Tuple](typ) {
			x.zero(node, f.TypeOf(node.Type))
		}
	}
}

// staysWithin matches l[:0], l[:len(l)] and l[:len(l)-n]. Any other bound may pass the length, where zeros lie.
func staysWithin(slice *ast.SliceExpr) bool {
	high := slice.High
	if less, ok := high.(*ast.BinaryExpr); ok && less.Op == token.SUB {
		high = less.X
	}
	return slices.Contains([]string{"0", "len(" + types.ExprString(slice.X) + ")"}, types.ExprString(high))
}

func (x *Index) declaredZero(at ast.Node, v *types.Var) {
	if v != nil {
		x.zero(at, v.Type())
		if mayHoldGenerator(v.Type()) {
			x.Variable(v).IsNil = x.Because(at, "%s starts as nil", nameOf(v))
		}
	}
}

// returnsZeros records that a function may end with its results as they started, also those that have no name.
func (x *Index) returnsZeros(at Place) {
	if sig := at.Signature(); sig != nil {
		for result := range sig.Results().Variables() {
			x.declaredZero(at.Node(), result)
		}
	}
}

// recovers reports whether a deferred call is of a literal, or of one of the repository's functions, that calls recover.
func (x *Index) recovers(f *File, call *ast.CallExpr) bool {
	var body ast.Node = call.Fun
	if fn := x.FunctionOf(typeutil.Callee(f.Info, call)); fn != nil {
		body = fn.Decls[0].Node()
	}
	for node := range ast.Preorder(body) {
		if id, ok := node.(*ast.Ident); ok && id.Name == "recover" {
			return true
		}
	}
	return false
}

// zero records that a type's zero value is made where no literal stands.
func (x *Index) zero(at ast.Node, typ types.Type) {
	x.nilPointer(typ)
	for _, c := range x.ContentsOf(typ) {
		x.madeAsZero(at, c.Structure)
	}
}

func (x *Index) madeAsZero(at ast.Node, s *Structure) {
	if s.Unseen == nil {
		s.Unseen = x.Because(at, "%s is made as a zero value", s.Name).With("build it there with a literal, or hold a pointer to it")
	}
}

// nilPointer records that the pointers which a type is, or holds by value, may be nil.
func (x *Index) nilPointer(typ types.Type) {
	if typ == nil || x.zeroed[typ] {
		return
	}
	x.zeroed[typ] = true
	switch under := typ.Underlying().(type) {
	case *types.Pointer:
		if s := x.StructureOf(under); s != nil {
			s.mayBeNil = true
		}
	case *types.Struct:
		for field := range under.Fields() {
			x.nilPointer(field.Type())
		}
	case *types.Array:
		x.nilPointer(under.Elem())
	}
}
