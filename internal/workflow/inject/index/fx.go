package index

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// FxPath is that of fx, which calls a provider with whatever its parameters ask for. So a provider can gain one, if every application provides the generator.
const FxPath = "go.uber.org/fx"

// calls reports whether a node is a call of one of a package's functions.
func (f *File) calls(node ast.Node, path string, names ...string) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(f.Info, call).(*types.Func)
	return ok && fn.Pkg() != nil && fn.Pkg().Path() == path && slices.Contains(names, fn.Name())
}

// isForFx matches the function in fx.Provide(NewService), and in fx.Invoke(fx.Annotate(start, …)).
func isForFx(at Place) bool {
	if !at.IsCalled() && at.calls(at.Parent().Node(), FxPath, "Annotate") {
		at = at.Up()
	}
	return !at.IsCalled() && at.calls(at.Parent().Node(), FxPath, "Provide", "Invoke", "Decorate")
}

func (x *Index) surveyContainer(f *File, call *ast.CallExpr, at func() Place) {
	switch {
	case f.calls(call, FxPath, "New", "ValidateApp"), f.calls(call, FxPath+"/fxtest", "New"):
		x.Containers = append(x.Containers, at())
	case f.calls(call, FxPath, "Provide"):
		for _, arg := range call.Args {
			x.Providers = append(x.Providers, Place{f, at().Child(arg)})
		}
	}
}
