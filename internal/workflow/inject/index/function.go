package index

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A Function is a declared function or method.
type Function struct {
	Name   string // as reasons give it
	Obj    *types.Func
	Decls  []Place // one for each variant
	Calls  []Place
	Values []Value
	Fx     bool     // fx calls it, with whatever its parameters ask for
	Wired  ast.Node // where it is given to wire as a provider, if it is
	Frozen *Reason  // why its signature cannot change
}

// A Value is a use of a function's name that does not call it.
type Value struct {
	Place
	AsFunction bool // it goes where a function of its type is wanted, so no reflection learns its name
}

// HasUnseenCallers reports whether anything but its Calls, fx and wire runs the function.
func (fn *Function) HasUnseenCallers() bool { return fn.Frozen != nil || len(fn.Values) > 0 }

func (x *Index) declareFunction(at Place, decl *ast.FuncDecl) {
	obj, ok := at.Defs[decl.Name].(*types.Func)
	if !ok {
		return
	}
	k := x.keyOf(obj)
	if x.functions[k] == nil {
		name, _, _ := strings.Cut(k.name, " ")
		x.functions[k] = &Function{Name: k.pkg + "." + name, Obj: obj}
	}
	fn := x.functions[k]
	fn.Decls = append(fn.Decls, at)
	exported := func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//export ") }
	switch {
	case decl.Recv == nil && decl.Name.Name == "init":
		fn.Frozen = x.Because(decl, "it runs in init, which takes no parameter").With("make it a function that main calls")
	case decl.Body == nil || decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, exported):
		fn.Frozen = x.Because(decl, "%s is linked by its name", fn.Name)
	}
}

// surveyLinknames freezes the functions at both ends of each //go:linkname local importpath.name.
func (x *Index) surveyLinknames(f *File) {
	for _, group := range f.Syntax.Comments {
		for _, comment := range group.List {
			rest, ok := strings.CutPrefix(comment.Text, "//go:linkname ")
			if !ok {
				continue
			}
			symbols := strings.Fields(f.Pkg.Path() + "." + strings.NewReplacer("(*", "", ")", "").Replace(rest))
			for _, fn := range x.functions {
				if slices.Contains(symbols, syntax.SymbolOf(fn.Obj)) {
					fn.Frozen = x.Because(comment, "%s is linked by its name", fn.Name)
				}
			}
		}
	}
}

// FunctionAt returns the declared function that holds a place, or nil in a package-level initialiser.
func (x *Index) FunctionAt(at Place) *Function {
	if decl, ok := at.Declaration().Node().(*ast.FuncDecl); ok {
		return x.functions[x.keyOf(at.Defs[decl.Name])]
	}
	return nil
}

func (x *Index) surveyName(f *File, id *ast.Ident, at func() Place) {
	obj := f.Uses[id]
	if _, defines := f.Defs[id]; obj == nil && !defines && id.Name != "_" {
		x.Unresolved[unresolvedName(at())] = at()
	}
	if in, ok := f.Instances[id]; ok && obj != nil {
		x.instances = append(x.instances, instance{id, obj, in.TypeArgs})
	}
	if v, ok := obj.(*types.Var); ok && v.Kind() == types.PackageVar && (syntax.IsMap(v.Type()) || syntax.Is[*types.Slice](v.Type())) {
		x.Variable(v).Uses = append(x.Variable(v).Uses, at().whole())
	}
	if used, ok := obj.(*types.Func); ok && x.functions[x.keyOf(used)] != nil {
		x.surveyUse(x.functions[x.keyOf(used)], at())
	}
}

// unresolvedName gives what [NameOf] would for the object that a name fails to resolve to.
func unresolvedName(at Place) string {
	id := at.Node().(*ast.Ident)
	selector, ok := at.Parent().Node().(*ast.SelectorExpr)
	if !ok || selector.Sel != id {
		return at.Pkg.Path() + "." + id.Name
	}
	first, _ := selector.X.(*ast.Ident)
	if imported, ok := at.Uses[first].(*types.PkgName); ok {
		return imported.Imported().Path() + "." + id.Name
	}
	return id.Name
}

// NameOf gives a method's bare name, and any other with its import path.
func NameOf(obj types.Object) string {
	if obj.Parent() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// surveyUse records a call of a function, or why a use of its name is none that can take a further argument.
func (x *Index) surveyUse(fn *Function, at Place) {
	at = at.whole()
	selector, _ := at.Node().(*ast.SelectorExpr)
	byType := at.Selections[selector] != nil && at.Selections[selector].Kind() == types.MethodExpr // as in (*T).Method(t)
	if outer, ok := at.Parent().Node().(ast.Expr); ok && syntax.Uninstantiated(outer) == at.Node() {
		at = at.Up()
	}
	at = at.Outside()
	call, _ := at.Parent().Node().(*ast.CallExpr)
	switch {
	case isForFx(at):
		fn.Fx = true
	case isForWire(at):
		fn.Wired = at.Node()
	case !at.IsCalled() || byType:
		fn.Values = append(fn.Values, Value{at, x.asFunction[at.Node().(ast.Expr)]})
	case len(call.Args) == 1 && syntax.Is[*types.Tuple](at.TypeOf(call.Args[0])):
		fn.Frozen = x.Because(call, "%s takes all its arguments from another call", fn.Name).With("put those in variables first")
	}
	if at.IsCalled() {
		fn.Calls = append(fn.Calls, at.Up())
	}
}

// collectInterfaces finds the named interfaces of all that the program imports, at any depth.
func (x *Index) collectInterfaces() {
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
	for _, pkg := range x.Packages {
		visit(pkg.Types)
	}
	x.addInterface(types.Universe.Lookup("error").Type())
}

func (x *Index) addInterface(typ types.Type) {
	if typ == nil {
		return
	}
	if iface, ok := typ.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			x.interfaces[method.Name()] = append(x.interfaces[method.Name()], iface)
		}
	}
}

// WhyFixed says why a function cannot take another parameter, or returns nil.
func (x *Index) WhyFixed(fn *Function) *Reason {
	decl := fn.Decls[0].Node()
	if fn.Frozen != nil {
		return fn.Frozen
	}
	if at, ok := x.Unresolved[NameOf(fn.Obj)]; ok {
		return x.Because(at.Node(), "code that does not compile may call %s", fn.Name)
	}
	recv := fn.Obj.Signature().Recv()
	if recv == nil {
		return nil
	}
	// A type assertion can ask for any interface, so it is enough that the type, or one that embeds it, has all its methods.
	holders := []types.Type{recv.Type()}
	owner := x.StructureOf(recv.Type())
	if owner != nil {
		holders = append(holders, owner.Embedders()...)
	}
	for _, iface := range x.interfaces[fn.Obj.Name()] {
		if slices.ContainsFunc(holders, func(typ types.Type) bool { return MayImplement(typ, iface) }) {
			return x.Because(decl, "%s is an interface's method", fn.Name)
		}
	}
	byName := owner != nil && (owner.callable == anyMethod || owner.callable == getters && fn.Obj.Signature().Params().Len() == 0)
	if fn.Obj.Exported() && (len(fn.Calls)+len(fn.Values) == 0 || byName) {
		return x.Because(decl, "%s may be called by reflection, or through an interface that idlint does not see", fn.Name)
	}
	return nil
}
