package index

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// A flow is a value that is assigned, passed, returned, sent or put into a literal.
type flow struct {
	value   ast.Expr
	to      types.Type
	target  *types.Var   // the variable, parameter or field, if it is one
	callee  types.Object // if it is an argument of something with a name
	failure bool         // it is returned beside an error, and so is not for use
}

// eachFlow visits the flows that a node makes itself.
func eachFlow(f *File, node ast.Node, at func() Place, visit func(flow)) {
	assign := func(to, value ast.Expr) {
		visit(flow{value: value, to: f.TypeOf(to), target: f.VariableOf(to)})
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, value := range node.Rhs {
			if len(node.Lhs) == len(node.Rhs) {
				assign(node.Lhs[i], value)
			}
		}
	case *ast.ValueSpec:
		for i, value := range node.Values {
			if len(node.Names) == len(node.Values) {
				assign(node.Names[i], value)
			}
		}
	case *ast.CallExpr:
		eachArgument(f, node, visit)
	case *ast.CompositeLit:
		eachElement(f, node, visit)
	case *ast.SendStmt:
		visit(flow{value: node.Value, to: elementOf(f.TypeOf(node.Chan))})
	case *ast.ReturnStmt:
		sig := at().Signature()
		for i, value := range node.Results {
			if sig != nil && sig.Results().Len() == len(node.Results) {
				last := len(node.Results) - 1
				failure := syntax.IsError(sig.Results().At(last).Type()) && !f.Types[node.Results[last]].IsNil()
				visit(flow{value: value, to: sig.Results().At(i).Type(), failure: failure})
			}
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
	callee := typeutil.Callee(f.Info, call)
	for i, arg := range call.Args {
		last := sig.Params().Len() - 1
		param := sig.Params().At(min(i, last))
		if sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
			visit(flow{value: arg, to: elementOf(param.Type()), callee: callee})
		} else {
			visit(flow{arg, param.Type(), param, callee, false})
		}
	}
}

func eachElement(f *File, lit *ast.CompositeLit, visit func(flow)) {
	typ := f.TypeOf(lit)
	if typ == nil {
		return
	}
	fields := syntax.StructOf(typ)
	for i, value := range lit.Elts {
		var field *types.Var
		if pair, keyed := value.(*ast.KeyValueExpr); keyed {
			value, field = pair.Value, f.VariableOf(pair.Key)
		} else if fields != nil && i < fields.NumFields() {
			field = fields.Field(i)
		}
		if fields == nil {
			visit(flow{value: value, to: elementOf(typ)})
		} else if field != nil {
			visit(flow{value: value, to: field.Type(), target: field})
		}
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

// VariableOf returns the variable or field that an expression names, or nil.
func (f *File) VariableOf(e ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := f.ObjectOf(id).(*types.Var)
	return v
}

// Signature returns that of the innermost function around a place, or nil.
func (p Place) Signature() *types.Signature {
	for fn := range p.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		named := fn.Node()
		if decl, ok := named.(*ast.FuncDecl); ok {
			named = decl.Name
		}
		sig, _ := p.TypeOf(named.(ast.Expr)).(*types.Signature)
		return sig
	}
	return nil
}

func (x *Index) surveyFlow(f *File, fl flow) {
	from := f.Types[fl.value]
	if fl.to == nil || from.Type == nil {
		return
	}
	if from.IsNil() && !fl.failure {
		x.nilPointer(fl.to)
	}
	if iface, ok := fl.to.Underlying().(*types.Interface); ok && iface.Empty() && !types.IsInterface(from.Type) {
		x.handovers = append(x.handovers, handover{fl.value, from.Type, fl.callee})
	} else if syntax.Is[*types.Struct](from.Type) && syntax.Is[*types.Struct](fl.to.Underlying()) {
		x.converted(fl.value, from.Type, fl.to)
	}
	if fl.target == nil || !mayHoldGenerator(fl.to) {
		return
	}
	target := x.Variable(fl.target)
	if from.IsNil() {
		target.IsNil = x.Because(fl.value, "%s is given nil", fl.target.Name())
	} else if v := f.VariableOf(fl.value); v != nil {
		target.Sources = append(target.Sources, Holder{v, x.declarerOf(f, fl.value)})
	}
}

// declarerOf returns the struct that declares the field which an expression selects, or nil.
func (x *Index) declarerOf(f *File, e ast.Expr) *Structure {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	if selection := f.Selections[selector]; selection != nil {
		declarer, _ := syntax.FieldDeclaration(selection.Obj().(*types.Var), selection.Recv())
		if declarer != nil {
			return x.StructureOf(declarer.Type())
		}
	}
	return nil
}

// mayHoldGenerator reports whether a type is an interface or a pointer whose name or package is fit for a generator.
// Only variables of such a type are used as one, so only their values are followed.
func mayHoldGenerator(typ types.Type) bool {
	named := syntax.NamedType(typ)
	if named == nil || named.Pkg() == nil {
		return false
	}
	return types.IsInterface(typ) || syntax.Is[*types.Pointer](types.Unalias(typ)) && IsNamedForGenerator(named)
}

// IsNamedForGenerator reports whether a type, or its package, is named for IDs or as a generator.
func IsNamedForGenerator(obj types.Object) bool {
	words := names.Of(obj.Name())
	return words.SpeaksOfIDs() || words.Has("generator", "gen", "minter") || names.Of(obj.Pkg().Name()).SpeaksOfIDs()
}

// NamedFunction returns the function that a call calls, or that a name stands for, or nil.
func (p Place) NamedFunction() *types.Func {
	call, ok := p.Node().(*ast.CallExpr)
	if !ok {
		call = &ast.CallExpr{Fun: p.Node().(ast.Expr)}
	}
	fn, _ := typeutil.Callee(p.Info, call).(*types.Func)
	if fn == nil || fn.Pkg() == nil {
		return nil
	}
	return fn
}
