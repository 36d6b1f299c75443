package inject

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A function is a declared function or method.
type function struct {
	name   string // as reasons give it
	obj    *types.Func
	decls  []place // one for each variant
	calls  []place
	fx     bool    // fx calls it, with whatever its parameters ask for
	frozen *Reason // why its signature cannot change
}

func (x *index) declareFunction(at place, decl *ast.FuncDecl) {
	obj, ok := at.Defs[decl.Name].(*types.Func)
	if !ok {
		return
	}
	k := x.keyOf(obj)
	if x.functions[k] == nil {
		name, _, _ := strings.Cut(k.name, " ")
		x.functions[k] = &function{name: k.pkg + "." + name, obj: obj}
	}
	fn := x.functions[k]
	fn.decls = append(fn.decls, at)
	linked := func(c *ast.Comment) bool {
		return strings.HasPrefix(c.Text, "//export ") || strings.HasPrefix(c.Text, "//go:linkname ")
	}
	switch {
	case decl.Recv == nil && decl.Name.Name == "init":
		fn.frozen = x.because(decl, "it runs in init, which takes no parameter")
	case decl.Body == nil || decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, linked):
		fn.frozen = x.because(decl, "%s is linked by its name", fn.name)
	}
}

// functionAt returns the declared function that holds a place, or nil in a package-level initialiser.
func (x *index) functionAt(at place) *function {
	if decl, ok := at.declaration().Node().(*ast.FuncDecl); ok {
		return x.functions[x.keyOf(at.Defs[decl.Name])]
	}
	return nil
}

func (x *index) surveyName(f *file, id *ast.Ident, at func() place) {
	obj := f.Uses[id]
	if _, defines := f.Defs[id]; obj == nil && !defines && id.Name != "_" {
		x.unresolved[unresolvedName(at())] = at()
	}
	if instance, ok := f.Instances[id]; ok && obj != nil {
		x.surveyInstance(id, obj, instance)
	}
	if used, ok := obj.(*types.Func); ok && x.functions[x.keyOf(used)] != nil {
		x.surveyUse(x.functions[x.keyOf(used)], at())
	}
}

// unresolvedName gives what [nameOf] would for the object that a name fails to resolve to.
func unresolvedName(at place) string {
	id := at.Node().(*ast.Ident)
	selector, ok := at.Parent().Node().(*ast.SelectorExpr)
	if !ok || selector.Sel != id {
		return at.pkg.Path() + "." + id.Name
	}
	first, _ := selector.X.(*ast.Ident)
	if imported, ok := at.Uses[first].(*types.PkgName); ok {
		return imported.Imported().Path() + "." + id.Name
	}
	return id.Name
}

// nameOf gives a method's bare name, and any other with its import path.
func nameOf(obj types.Object) string {
	if obj.Parent() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// surveyUse records a call of a function, or why a use of its name is none that can take a further argument.
func (x *index) surveyUse(fn *function, at place) {
	byType := false // as in (*T).Method(t)
	if selector, ok := at.Parent().Node().(*ast.SelectorExpr); ok {
		at = at.parent()
		byType = at.Selections[selector] != nil && at.Selections[selector].Kind() == types.MethodExpr
	}
	if outer, ok := at.Parent().Node().(ast.Expr); ok && syntax.Uninstantiated(outer) == at.Node() {
		at = at.parent()
	}
	at = at.outside()
	call, _ := at.Parent().Node().(*ast.CallExpr)
	switch {
	case isForFx(at):
		fn.fx = true
	case fn.frozen != nil:
	case !at.IsCalled() || byType:
		fn.frozen = x.because(at.Node(), "%s is used as a value", fn.name)
	case len(call.Args) == 1 && is[*types.Tuple](at.TypeOf(call.Args[0])):
		fn.frozen = x.because(call, "%s takes all its arguments from another call", fn.name)
	}
	if at.IsCalled() {
		fn.calls = append(fn.calls, at.parent())
	}
}

// collectInterfaces finds the named interfaces of all that the program imports, at any depth.
func (x *index) collectInterfaces() {
	seen := map[*types.Package]bool{}
	var visit func(*types.Package)
	visit = func(pkg *types.Package) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, name := range pkg.Scope().Names() {
			if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
				x.addInterface(obj.Type())
			}
		}
		for _, imported := range pkg.Imports() {
			visit(imported)
		}
	}
	for _, pkg := range x.packages {
		visit(pkg.Types)
	}
	x.addInterface(types.Universe.Lookup("error").Type())
}

func (x *index) addInterface(typ types.Type) {
	if typ == nil {
		return
	}
	if iface, ok := typ.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			x.interfaces[method.Name()] = append(x.interfaces[method.Name()], iface)
		}
	}
}

// whyFixed says why a function cannot take another parameter, or returns nil.
func (x *index) whyFixed(fn *function) *Reason {
	decl := fn.decls[0].Node()
	if fn.frozen != nil {
		return fn.frozen
	}
	if at, ok := x.unresolved[nameOf(fn.obj)]; ok {
		return x.because(at.Node(), "code that does not compile may call %s", fn.name)
	}
	recv := fn.obj.Signature().Recv()
	if recv == nil {
		return nil
	}
	// A type assertion can ask for any interface, so it is enough that the type, or one that embeds it, has all its methods.
	holders := []types.Type{recv.Type()}
	owner := x.structureOf(recv.Type())
	if owner != nil {
		holders = append(holders, owner.embedders()...)
	}
	for _, iface := range x.interfaces[fn.obj.Name()] {
		if slices.ContainsFunc(holders, func(typ types.Type) bool { return mayImplement(typ, iface) }) {
			return x.because(decl, "%s is an interface's method", fn.name)
		}
	}
	if fn.obj.Exported() && (len(fn.calls) == 0 || owner != nil && owner.reflected) {
		return x.because(decl, "%s may be called by reflection, or through an interface that idlint does not see", fn.name)
	}
	return nil
}

// mayImplement compares methods by their text, since two packages need not share their view of a type.
// With type parameters on either side, it compares only their names.
func mayImplement(typ types.Type, iface *types.Interface) bool {
	for wanted := range iface.Methods() {
		found := methodOf(typ, wanted.Name())
		if found == nil || shapeOf(found.Signature()) != shapeOf(wanted.Signature()) && !isGeneric(found) && !isGeneric(wanted) {
			return false
		}
	}
	return true
}

func isGeneric(method *types.Func) bool {
	owner := syntax.NamedType(method.Origin().Signature().Recv().Type())
	return owner != nil && owner.Type().(*types.Named).TypeParams().Len() > 0
}

// methodOf returns the method that a type, or a pointer to it, has under a name.
func methodOf(typ types.Type, name string) *types.Func {
	var pkg *types.Package
	if named := syntax.NamedType(typ); named != nil {
		pkg = named.Pkg()
	}
	found, _, _ := types.LookupFieldOrMethod(typ, true, pkg, name)
	method, _ := found.(*types.Func)
	return method
}

// shapeOf spells a signature without its names.
func shapeOf(sig *types.Signature) string {
	variadic := ""
	if sig.Variadic() {
		variadic = "..."
	}
	return "(" + spell(sig.Params()) + variadic + ")" + spell(sig.Results())
}

// spell gives a type with whole import paths, and with its aliases resolved. Equal types have equal text, whichever package sees them.
func spell(typ types.Type) string {
	switch typ := types.Unalias(typ).(type) {
	case *types.Tuple:
		var list []string
		for v := range typ.Variables() {
			list = append(list, spell(v.Type()))
		}
		return strings.Join(list, ", ")
	case *types.Signature:
		return "func" + shapeOf(typ)
	case *types.Pointer:
		return "*" + spell(typ.Elem())
	case *types.Slice:
		return "[]" + spell(typ.Elem())
	case *types.Map:
		return "map[" + spell(typ.Key()) + "]" + spell(typ.Elem())
	case *types.Basic:
		return types.Typ[typ.Kind()].Name()
	default:
		return strings.ReplaceAll(types.TypeString(typ, nil), "interface{}", "any")
	}
}
