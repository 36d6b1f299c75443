package inject

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
)

// fx calls a provider with whatever its parameters ask for. So a provider can gain one, if every application provides the generator.
const fxPath = "go.uber.org/fx"

// calls reports whether a node is a call of one of a package's functions.
func (f *file) calls(node ast.Node, path string, names ...string) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(f.Info, call).(*types.Func)
	return ok && fn.Pkg() != nil && fn.Pkg().Path() == path && slices.Contains(names, fn.Name())
}

// isForFx matches the function in fx.Provide(NewService), and in fx.Invoke(fx.Annotate(start, …)).
func isForFx(at place) bool {
	if !at.IsCalled() && at.calls(at.Parent().Node(), fxPath, "Annotate") {
		at = at.parent()
	}
	return !at.IsCalled() && at.calls(at.Parent().Node(), fxPath, "Provide", "Invoke", "Decorate")
}

func (x *index) surveyContainer(f *file, call *ast.CallExpr, at func() place) {
	switch {
	case f.calls(call, fxPath, "New", "ValidateApp"), f.calls(call, fxPath+"/fxtest", "New"):
		x.containers = append(x.containers, at())
	case f.calls(call, fxPath, "Provide"):
		for _, arg := range call.Args {
			x.providers = append(x.providers, place{f, at().Child(arg)})
		}
	}
}

// container returns the need that every fx application provides the generator.
func (g *graph) container() *need {
	return g.once(fxPath, func(n *need) {
		providers := slices.DeleteFunc(slices.Clone(g.providers), func(p place) bool {
			sig, ok := p.TypeOf(p.Node().(ast.Expr)).(*types.Signature)
			return !ok || sig.Results().Len() == 0 || spell(sig.Results().At(0).Type()) != g.port.symbol()
		})
		if len(g.containers) == 0 {
			n.refuse(&Reason{Text: "fx calls the constructor, and no fx.New is in sight that could provide a generator"})
		}
		for _, app := range g.containers {
			isOwn := func(p place) bool { return syntax.Contains(app.declaration().Node(), p.Node().Pos()) }
			switch {
			case len(providers) == 0:
				n.all = append(n.all, g.site(app, nil, func(e *editor, generator string) { e.provide(app, generator) }))
			case len(g.containers) > 1 && !slices.ContainsFunc(providers, isOwn):
				n.refuse(g.because(app.Node(), "it is not clear whether this fx application provides the generator"))
			}
		}
	})
}

// provide adds the generator to the options of an fx application.
func (e *editor) provide(app place, generator string) {
	call := app.Node().(*ast.CallExpr)
	fx := e.qualifier(app.file, call.Pos(), fxPath, "fx")
	option := fx + "Provide(func() " + e.portType(app.file, call.Pos()) + " { return " + generator + " })"
	if call.Ellipsis.IsValid() {
		spread := call.Args[len(call.Args)-1]
		e.replace(app.file, spread.Pos(), spread.Pos(), fx+"Options(")
		e.replace(app.file, call.Ellipsis, call.Ellipsis+3, "...), "+option)
	} else {
		e.addArgument(app, len(call.Args), option)
	}
}
