package index

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// A Variable is a parameter, a result, a variable or a field that may hold a generator.
type Variable struct {
	// Of one at package level: its initialiser, the declarations that assign to it, and its uses if it is a table.
	Initial   ast.Expr
	Assigners []*ast.FuncDecl // nil for another initialiser
	Uses      []Place

	Sources []Holder // the variables, results and fields whose values it is given
	IsNil   *Reason  // why it may be nil, whatever they hold
}

// A Holder is a variable, or a field with the struct that declares it. That is nil unless it is one of the repository's, at package level.
type Holder struct {
	*types.Var
	Owner *Structure
}

// Variable returns what is known of the values of a parameter, a result, a variable or a field.
func (x *Index) Variable(v *types.Var) *Variable {
	if x.variables[v.Pos()] == nil {
		x.variables[v.Pos()] = &Variable{}
	}
	return x.variables[v.Pos()]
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

// A slot is a parameter of all functions of one shape, any of which a call through an interface or a function value may reach.
type slot struct {
	shape string
	index int
}

// surveyHolder records what a flow gives to a variable that may hold a generator.
func (x *Index) surveyHolder(f *File, fl flow) {
	if fl.target == nil || fl.failure || !mayHoldGenerator(fl.to) {
		return
	}
	target := x.Variable(fl.target)
	if fl.through != nil {
		if x.slots[*fl.through] == nil {
			x.slots[*fl.through] = &Variable{}
		}
		target = x.slots[*fl.through]
	}
	source, known := x.sourceOf(f, fl.value, fl.index)
	switch {
	case f.Types[fl.value].IsNil():
		target.IsNil = x.Because(fl.value, "%s is given nil", nameOf(fl.target))
	case !known:
		target.IsNil = cmp.Or(target.IsNil, x.Because(fl.value, "%s is given a value that may be nil", nameOf(fl.target)))
	case source.Var != nil:
		target.Sources = append(target.Sources, source)
	}
}

// nameOf names a variable in a reason.
func nameOf(v *types.Var) string {
	if v.Kind() == types.ResultVar {
		return cmp.Or(v.Name(), "a result")
	}
	return cmp.Or(v.Name(), "a parameter")
}

// sourceOf returns the holder that the ith value of an expression is taken from, or the zero Holder for a value that is never nil.
// It reports false for any other, such as an element of a map or what an interface's method returns.
func (x *Index) sourceOf(f *File, e ast.Expr, i int) (_ Holder, known bool) {
	typ := f.TypeOf(e)
	if typ == nil || syntax.Is[*types.Struct](typ.Underlying()) {
		return Holder{}, true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return Holder{}, e.Op == token.AND
	case *ast.TypeAssertExpr:
		return Holder{}, !syntax.Is[*types.Tuple](typ)
	case *ast.CallExpr:
		if f.Types[e.Fun].IsType() {
			return x.sourceOf(f, e.Args[0], 0)
		}
		if fn := typeutil.StaticCallee(f.Info, e); fn != nil && i < fn.Signature().Results().Len() {
			result := fn.Signature().Results().At(i)
			return Holder{Var: result}, !syntax.Is[*types.TypeParam](result.Type())
		}
		return Holder{}, f.Types[e.Fun].IsBuiltin() // new
	}
	v := f.VariableOf(e)
	return Holder{v, x.declarerOf(f, e)}, v != nil
}

// declarerOf returns the struct that declares the field which an expression selects, or nil.
func (x *Index) declarerOf(f *File, e ast.Expr) *Structure {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	if selection := f.Selections[selector]; selection != nil && selection.Kind() == types.FieldVal {
		declarer, _ := syntax.FieldDeclaration(selection.Obj().(*types.Var), selection.Recv())
		if declarer != nil {
			return x.StructureOf(declarer.Type())
		}
	}
	return nil
}

// surveyParameters notes those of a function that may hold a generator, for [Index.joinSlots].
func (x *Index) surveyParameters(sig *types.Signature) {
	for i := 0; sig != nil && i < sig.Params().Len(); i++ {
		if param := sig.Params().At(i); mayHoldGenerator(param.Type()) {
			x.parameters[x.Variable(param)] = slot{ShapeOf(sig), i}
		}
	}
}

// joinSlots gives each parameter what the calls that may reach its function pass.
func (x *Index) joinSlots() {
	for param, s := range x.parameters {
		if passed := x.slots[s]; passed != nil {
			param.Sources, param.IsNil = append(param.Sources, passed.Sources...), cmp.Or(param.IsNil, passed.IsNil)
		}
	}
}

// joinVariants lets the variables, fields, parameters and results of a declaration's variants share their values.
// A file of several builds is read in one, and so shows only what it gives to, or takes from, the variant of that build.
func (x *Index) joinVariants(files []*File) {
	type member struct {
		key
		name string
	}
	first := map[member]Holder{}
	join := func(of types.Object, name string, h Holder) {
		if !mayHoldGenerator(h.Type()) {
			return
		}
		m := member{x.keyOf(of), name}
		if other, known := first[m]; !known {
			first[m] = h
		} else {
			x.Variable(h.Var).Sources = append(x.Variable(h.Var).Sources, other)
			x.Variable(other.Var).Sources = append(x.Variable(other.Var).Sources, h)
		}
	}
	for _, f := range files {
		for _, obj := range f.declared {
			switch obj := obj.(type) {
			case *types.Var:
				join(obj, "", Holder{Var: obj})
			case *types.Func:
				sig := obj.Signature()
				for i, v := range slices.AppendSeq(slices.Collect(sig.Params().Variables()), sig.Results().Variables()) {
					join(obj, strconv.Itoa(i), Holder{Var: v})
				}
			case *types.TypeName:
				for i, fields := 0, syntax.StructOf(obj.Type()); fields != nil && i < fields.NumFields(); i++ {
					join(obj, fields.Field(i).Name(), Holder{fields.Field(i), x.StructureOf(obj.Type())})
				}
			}
		}
	}
}

// IsSetBefore reports whether a package-level variable is assigned by init, or by the function that a result belongs to:
//
//	func Default() Generator { once.Do(func() { shared = … }); return shared }
func (x *Index) IsSetBefore(v, result *types.Var) bool {
	return v.Kind() == types.PackageVar && result.Kind() == types.ResultVar && slices.ContainsFunc(x.Variable(v).Assigners, func(decl *ast.FuncDecl) bool {
		return decl != nil && (decl.Recv == nil && decl.Name.Name == "init" || syntax.Contains(decl, result.Pos()))
	})
}
