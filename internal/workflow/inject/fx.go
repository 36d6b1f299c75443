package inject

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// container returns the need that every fx application provides the generator.
func (g *graph) container() *need {
	return g.once(index.FxPath, func(n *need) {
		providers := slices.DeleteFunc(slices.Clone(g.FxProvides), func(p index.Provision) bool { return p.Type != g.port.symbol() })
		if len(g.Containers) == 0 {
			n.refuse(&index.Reason{Text: "fx calls the constructor, and no fx.New is in sight that could provide a generator"})
		}
		for _, app := range g.Containers {
			// One that is annotated may have a name, and so provide nothing to a plain parameter.
			serves := func(p index.Provision) bool {
				return p.Plain && (len(g.Containers) == 1 || syntax.Contains(app.Declaration().Node(), p.Node().Pos()))
			}
			switch {
			case len(providers) == 0:
				n.all = append(n.all, g.site(app, nil, func(e *editor, generator string) { e.provide(app, generator) }))
			case !slices.ContainsFunc(providers, serves):
				n.refuse(g.Because(app.Node(), "it is not clear whether this fx application provides the generator"))
			}
		}
	})
}

// provide adds the generator to the options of an fx application.
func (e *editor) provide(app index.Place, generator string) {
	call := app.Node().(*ast.CallExpr)
	fx := e.qualifier(app.File, call.Pos(), index.FxPath, "fx")
	option := fx + "Provide(func() " + e.portType(app.File, call.Pos()) + " { return " + generator + " })"
	if call.Ellipsis.IsValid() {
		spread := call.Args[len(call.Args)-1]
		e.replace(app.File, spread.Pos(), spread.Pos(), fx+"Options(")
		e.replace(app.File, call.Ellipsis, call.Ellipsis+3, "...), "+option)
	} else {
		e.addArgument(app, len(call.Args), option)
	}
}
