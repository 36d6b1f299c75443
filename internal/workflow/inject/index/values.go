package index

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// surveyValues records how a node makes values of structs, or depends on which fields they have.
func (x *Index) surveyValues(f *File, node ast.Node, at func() Place) {
	switch node := node.(type) {
	case *ast.CompositeLit:
		x.surveyLiteral(at(), node)
	case *ast.CallExpr:
		x.surveyBuiltin(f, node, at)
	case *ast.TypeSpec:
		if s := x.StructureOf(f.TypeOf(node.Type)); s != nil && !node.Assign.IsValid() {
			s.Frozen = x.Because(node, "%s shares its fields with %s", s.Name, node.Name.Name)
			s.Unseen = cmp.Or(s.Unseen, s.Frozen)
		}
	case *ast.StructType:
		x.surveyEmbedding(at(), node)
	case *ast.MapType:
		x.compared(node, f.TypeOf(node.Key))
	case *ast.TypeAssertExpr:
		if node.Type != nil && x.StructureOf(f.TypeOf(node.Type)) != nil {
			x.StructureOf(f.TypeOf(node.Type)).asserted = true
		}
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			x.compared(node, f.TypeOf(node.X))
			x.compared(node, f.TypeOf(node.Y))
		}
	case *ast.SwitchStmt:
		if node.Tag != nil {
			x.compared(node, f.TypeOf(node.Tag))
		}
	}
}

func (x *Index) surveyEmbedding(at Place, body *ast.StructType) {
	outer := embedder{typ: at.TypeOf(body)}
	if spec, ok := at.Parent().Node().(*ast.TypeSpec); ok && at.Defs[spec.Name] != nil {
		outer = embedder{at.Defs[spec.Name].Type(), x.StructureOf(at.Defs[spec.Name].Type())}
	}
	for _, field := range body.Fields.List {
		if s := x.StructureOf(at.TypeOf(field.Type)); s != nil && field.Names == nil && outer.typ != nil {
			s.outer = append(s.outer, outer)
		}
	}
}

func (x *Index) surveyLiteral(at Place, lit *ast.CompositeLit) {
	typ := at.TypeOf(lit)
	if typ == nil {
		return
	}
	keyed := len(lit.Elts) > 0 && syntax.Is[*ast.KeyValueExpr](lit.Elts[0])
	switch under := typ.Underlying().(type) {
	case *types.Slice:
		if keyed {
			x.zero(lit, under.Elem())
		}
	case *types.Array:
		if int64(len(lit.Elts)) < under.Len() {
			x.zero(lit, under.Elem())
		}
	case *types.Pointer: // an element of []*T{{…}}
		x.built(at, under.Elem())
	case *types.Struct:
		x.built(at, typ)
	}
}

// Sets reports whether a literal gives a value to one of its fields. A call of new gives none.
func Sets(node ast.Node, field string) bool {
	lit, ok := node.(*ast.CompositeLit)
	return ok && slices.ContainsFunc(lit.Elts, func(e ast.Expr) bool {
		pair, keyed := e.(*ast.KeyValueExpr)
		return !keyed || types.ExprString(pair.Key) == field
	})
}

// built records a literal, or a call of new, for its own type and for the structs in the fields that it leaves out.
func (x *Index) built(at Place, typ types.Type) {
	for _, c := range x.ContentsOf(typ) {
		switch {
		case len(c.Path) > 0 && Sets(at.Node(), c.Path[0].Name()):
		case c.InArray || !canFill(at.Pkg, c.Path):
			x.madeAsZero(at.Node(), c.Structure)
		default:
			c.Builds = append(c.Builds, Build{at, c.Path})
		}
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if !Sets(at.Node(), field.Name()) {
				x.nilPointer(field.Type())
			}
		}
	}
}

// canFill reports whether a package can write a literal for each of some fields.
func canFill(pkg *types.Package, path []*types.Var) bool {
	visible := func(obj types.Object) bool { return obj.Exported() || obj.Pkg().Path() == pkg.Path() }
	return !slices.ContainsFunc(path, func(field *types.Var) bool {
		named, ok := types.Unalias(field.Type()).(*types.Named)
		return !ok || !visible(field) || field.Name() == "_" || !visible(named.Obj()) || named.TypeArgs().Len() > 0
	})
}

// surveyBuiltin records what new, make, clear and conversions make.
func (x *Index) surveyBuiltin(f *File, call *ast.CallExpr, at func() Place) {
	fun := f.Types[call.Fun]
	if len(call.Args) == 0 || f.TypeOf(call.Args[0]) == nil {
		return
	}
	first := f.TypeOf(call.Args[0])
	if fun.IsType() {
		x.converted(call, first, fun.Type)
	}
	if !fun.IsBuiltin() {
		return
	}
	switch name := types.ExprString(ast.Unparen(call.Fun)); {
	case name == "new" && f.Types[call.Args[0]].IsType() && !namesTypeForWire(at()):
		x.built(at(), first)
	case name == "make" && len(call.Args) > 1 && f.Types[call.Args[1]].Value != nil && constant.Sign(f.Types[call.Args[1]].Value) == 0:
	case name == "make" || name == "clear":
		if list, ok := first.Underlying().(*types.Slice); ok {
			x.zero(call, list.Elem())
		}
	}
}

func (x *Index) converted(at ast.Node, from, to types.Type) {
	if types.IsInterface(to) || types.Identical(from, to) || types.Identical(from, types.Typ[types.UntypedNil]) {
		return
	}
	for _, s := range []*Structure{x.StructureOf(from), x.StructureOf(to)} {
		if s != nil {
			s.Unseen = cmp.Or(s.Unseen, x.Because(at, "%s is converted to or from another type", s.Name))
		}
	}
}

func (x *Index) compared(at ast.Node, typ types.Type) {
	for _, c := range x.ContentsOf(typ) {
		c.Frozen = cmp.Or(c.Frozen, x.Because(at, "values of %s are compared", c.Name))
	}
}
