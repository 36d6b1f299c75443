package ident

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// functionAt returns the declared function that holds a node, or nil.
func (m *Model) functionAt(node ast.Node) *types.Func {
	decl, ok := m.DeclarationAt(node.Pos()).(*ast.FuncDecl)
	if !ok {
		return nil
	}
	fn, _ := m.Info.Defs[decl.Name].(*types.Func)
	return fn
}

// implementsPort reports whether a mint is the result of a method that an interface of this package, or of one that it imports, calls for:
//
//	func (live) New(prefix string) string { return ids.New(prefix) }
func (m *Model) implementsPort(mint ast.Node) bool {
	fn := m.functionAt(mint)
	if fn == nil || fn.Signature().Recv() == nil || m.Body(fn) == nil || !m.hasMintingShape(m.CalleeOf(fn)) ||
		!slices.ContainsFunc(m.Tracer.Result(m.Body(fn), 0).Parts(model.Fresh), func(p value.Part) bool { return p.Node == mint }) {
		return false
	}
	if m.Words(m.CalleeOf(fn).Owner()).SpeaksOfIDs() {
		return true
	}
	for _, pkg := range append([]*types.Package{m.Pass.Pkg}, m.Pass.Pkg.Imports()...) {
		for _, name := range pkg.Scope().Names() {
			iface, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Interface)
			if !ok || !m.Owns(pkg) || pkg != m.Pass.Pkg && !m.mentions(pkg.Scope().Lookup(name)) {
				continue
			}
			method, _, _ := types.LookupFieldOrMethod(iface, false, fn.Pkg(), fn.Name())
			if method, ok := method.(*types.Func); ok && generators.Signature(method) == generators.Signature(fn) && m.mayBePort(m.CalleeOf(method)) {
				return true
			}
		}
	}
	return false
}

// mentions reports whether the package names an object. Hosts differ in which others they have loaded.
func (m *Model) mentions(obj types.Object) bool {
	for _, used := range m.Info.Uses {
		if used == obj {
			return true
		}
	}
	return false
}

// injectors are the libraries that call providers to wire a program.
var injectors = []string{"github.com/google/wire", "go.uber.org/fx", "go.uber.org/dig"}

// isProvider reports whether a function outside the generator package is there to give other packages a generator.
// No package sees who imports it, so such a function is spared, and a call of it constructs the generator.
//
//	func ProvideIDs() ids.Source { return ids.NewSource() }
func (m *Model) isProvider(fn *types.Func) bool {
	if fn == nil || !fn.Exported() || fn.Signature().Recv() != nil || fn.Signature().Results().Len() == 0 ||
		!m.Words(fn.Name()).Has("new", "provide", "provider", "make") || !m.Owns(fn.Pkg()) {
		return false
	}
	result := fn.Signature().Results().At(0).Type()
	if m.isGeneratorType(result) {
		return true
	}
	port, ok := result.Underlying().(*types.Interface)
	return ok && port.NumMethods() > 0 && !slices.ContainsFunc(slices.Collect(port.Methods()), func(method *types.Func) bool { return !m.CalleeOf(method).Port })
}

// isProvided reports whether a node lies in a provider, in what the package hands to an injector, or in a function that it hands over:
//
//	fx.Provide(newGenerator)
func (m *Model) isProvided(node ast.Node) bool {
	fn := m.functionAt(node)
	if m.isProvider(fn) {
		return true
	}
	return slices.ContainsFunc(m.Calls, func(c *model.Call) bool {
		if c.Func == nil || c.Func.Pkg() == nil || !slices.Contains(injectors, c.Func.Pkg().Path()) {
			return false
		}
		return syntax.Contains(c.Expr, node.Pos()) || fn != nil && slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return m.Referent(e) == fn })
	})
}

// IsCommandAction reports whether a signature, which may be nil, takes a command of cobra or urfave/cli. Such a function is a program's way in, as main is.
func IsCommandAction(sig *types.Signature) bool {
	return sig != nil && slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(param *types.Var) bool {
		named := syntax.NamedType(param.Type())
		return named != nil && named.Pkg() != nil && slices.Contains([]string{"cobra.Command", "cli.Command", "cli.Context"}, named.Pkg().Name()+"."+named.Name())
	})
}

// isInCommandAction reports whether a node lies in such a function, or in such a literal.
func (m *Model) isInCommandAction(node ast.Node) (found bool) {
	if fn := m.functionAt(node); fn != nil && IsCommandAction(fn.Signature()) {
		return true
	}
	ast.Inspect(m.DeclarationAt(node.Pos()), func(outer ast.Node) bool {
		if outer == nil || !syntax.Contains(outer, node.Pos()) {
			return false
		}
		if lit, ok := outer.(*ast.FuncLit); ok {
			sig, _ := m.Info.TypeOf(lit).(*types.Signature)
			found = found || IsCommandAction(sig)
		}
		return true
	})
	return found
}
