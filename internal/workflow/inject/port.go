package inject

import (
	"cmp"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A port is the interface through which code gets IDs from a generator package.
type port struct {
	*types.TypeName
	dir string
	// constructor is the package's expression that gives the real generator, such as NewGenerator() or ULIDs{}.
	// It is empty if each needs arguments.
	constructor  string
	origin       string // of what the constructor gives
	address      bool   // it needs & in front
	ways         []way
	importableIn func(dir string) bool
}

func (p *port) symbol() string { return p.Pkg().Path() + "." + p.Name() }
func (p *port) String() string { return p.Pkg().Name() + "." + p.Name() }

// A way is a method of the port that mints, or a generator package's function that takes only the port.
type way struct {
	*types.Func
	takesPort bool
	yield
}

// shape is that of the way without the generator.
func (w way) shape() string {
	if w.takesPort {
		return "()" + index.Spell(w.Signature().Results())
	}
	return index.ShapeOf(w.Signature())
}

// portsOf returns the ports of a policy's generator packages, and that of idlint's own if the program imports it.
func (x *planner) portsOf(pol *policy.Policy) []*port {
	var own []*types.Package
	var ports []*port
	for _, g := range generators.Of(pol).Packages {
		for _, pkg := range x.Packages {
			if pkg.Types.Path() == g.Path && x.Files[pkg.Files[0].Path].Dir == pol.Abs(g.Dir) {
				own, ports = append(own, pkg.Types), append(ports, x.portsIn(pkg.Types)...)
				break
			}
		}
	}
	// Where two interfaces fit, the one that the constructor gives comes first.
	slices.SortStableFunc(ports, func(a, b *port) int { return cmp.Compare(x.rank(a), x.rank(b)) })
	for _, pkg := range x.Packages {
		if i := slices.IndexFunc(pkg.Types.Imports(), func(p *types.Package) bool { return p.Path() == catalog.Generator }); i >= 0 {
			if obj, ok := pkg.Types.Imports()[i].Scope().Lookup("Generator").(*types.TypeName); ok {
				ports = append(ports, &port{TypeName: obj, dir: filepath.Dir(x.Fset.File(obj.Pos()).Name()), constructor: "NewGenerator()"})
			}
			break
		}
	}
	for _, p := range ports {
		for _, fn := range exported[*types.Func](x, own...) {
			if params := fn.Signature().Params(); params.Len() == 1 && index.Spell(params) == p.symbol() && fn.Signature().TypeParams() == nil {
				p.ways = append(p.ways, way{fn, true, x.yieldOf(callOf(fn, ""))})
			}
		}
	}
	return ports
}

func (x *planner) rank(p *port) int {
	fn, ok := p.Pkg().Scope().Lookup(strings.TrimSuffix(p.constructor, "()")).(*types.Func)
	switch {
	case ok && index.Spell(fn.Signature().Results()) == p.symbol():
		return 0
	case p.constructor != "":
		return 1
	}
	return 2
}

// exported returns what some packages export of one kind, tests aside.
func exported[T types.Object](x *planner, packages ...*types.Package) (list []T) {
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if obj, ok := pkg.Scope().Lookup(name).(T); ok && obj.Exported() && !x.FileOf(obj).IsTest() {
				list = append(list, obj)
			}
		}
	}
	return list
}

func (x *planner) portsIn(pkg *types.Package) (ports []*port) {
	for _, obj := range exported[*types.TypeName](x, pkg) {
		named, ok := obj.Type().(*types.Named)
		iface, isInterface := obj.Type().Underlying().(*types.Interface)
		if !ok || !isInterface || named.TypeParams() != nil || iface.NumMethods() == 0 || !iface.IsMethodSet() {
			continue
		}
		p := &port{TypeName: obj, dir: filepath.Dir(x.Fset.File(obj.Pos()).Name())}
		real := x.findConstructor(p, iface)
		for method := range iface.Methods() {
			w := way{Func: method, yield: x.yieldOf(callOf(method, p.origin))}
			if real != nil && index.MethodOf(real, method.Name()) != nil {
				w.yield = x.yieldOf(callOf(index.MethodOf(real, method.Name()), p.origin))
			}
			if method.Exported() && method.Signature().Results().Len() > 0 {
				p.ways = append(p.ways, w)
			}
		}
		if index.IsNamedForGenerator(obj) || slices.ContainsFunc(p.ways, func(w way) bool { return w.minter.Scheme != "" }) {
			ports = append(ports, p)
		}
	}
	return ports
}

// findConstructor sets a port's constructor, and returns the type that implements the port in production, if that is clear.
func (x *planner) findConstructor(p *port, iface *types.Interface) types.Type {
	var implementations []types.Type
	for _, name := range p.Pkg().Scope().Names() {
		obj, ok := p.Pkg().Scope().Lookup(name).(*types.TypeName)
		if ok && !obj.IsAlias() && !types.IsInterface(obj.Type()) && !generators.IsDouble(name) && !x.FileOf(obj).Test &&
			types.Implements(types.NewPointer(obj.Type()), iface) {
			implementations = append(implementations, obj.Type())
		}
	}
	var real types.Type
	if len(implementations) == 1 {
		real = implementations[0]
	}
	makers := slices.DeleteFunc(exported[*types.Func](x, p.Pkg()), func(fn *types.Func) bool {
		return generators.IsDouble(fn.Name()) || fn.Signature().Results().Len() == 0 || !types.Implements(fn.Signature().Results().At(0).Type(), iface)
	})
	slices.SortStableFunc(makers, func(a, b *types.Func) int { return cmp.Compare(len(a.Name()), len(b.Name())) })
	for _, fn := range makers {
		if sig := fn.Signature(); sig.Results().Len() == 1 && sig.TypeParams() == nil && required(sig) == 0 && x.whyNil(index.Holder{Var: sig.Results().At(0)}) == nil {
			p.constructor, p.origin = fn.Name()+"()", x.originOfResult(x.FunctionOf(fn), 0)
			return cmp.Or(x.concreteResult(fn), real)
		}
	}
	// A struct with fields may need them filled.
	if s := x.StructureOf(real); s != nil && s.Obj.Exported() && syntax.StructOf(real).NumFields() == 0 {
		p.constructor, p.address = s.Obj.Name()+"{}", !types.Implements(real, iface)
		p.origin = index.Spell(real)
	}
	return real
}

// required returns how many arguments a call must have.
func required(sig *types.Signature) int {
	if sig.Variadic() {
		return sig.Params().Len() - 1
	}
	return sig.Params().Len()
}

// concreteResult returns the type of what a constructor returns, or nil if it is known only as an interface.
func (x *planner) concreteResult(constructor *types.Func) types.Type {
	decl := x.FunctionOf(constructor).Decls[0]
	if result := soleResult(decl); result != nil && !types.IsInterface(decl.TypeOf(result)) {
		return decl.TypeOf(result)
	}
	return nil
}

// accepts reports whether a value of a type can stand for the port. If only one method is wanted, an interface that has that will do.
func (p *port) accepts(typ types.Type, wanted *way) bool {
	named := syntax.NamedType(typ)
	if named == nil || named.Pkg() == nil {
		return false
	}
	if index.Spell(typ) == p.symbol() {
		return true
	}
	if !index.IsNamedForGenerator(named) || !types.IsInterface(typ) && named.Pkg().Path() != p.Pkg().Path() {
		return false
	}
	methods := slices.Collect(p.Type().Underlying().(*types.Interface).Methods())
	if wanted != nil && !wanted.takesPort {
		methods = []*types.Func{wanted.Func}
	}
	return !slices.ContainsFunc(methods, func(method *types.Func) bool {
		found := types.NewMethodSet(typ).Lookup(nil, method.Name())
		return !token.IsExported(method.Name()) || found == nil || index.Spell(found.Type()) != index.Spell(method.Type())
	})
}
