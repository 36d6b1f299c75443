package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// isUnknown reports whether a template ends in what is neither a constant nor a caller's: os.Getenv("PATH"), "GET " + cfg.Path.
// In base + "/health", it is only a base path that is unknown.
func isUnknown(shape value.Shape) bool {
	if len(shape) == 0 || shape.Has(value.Input, value.Formatted) {
		return false
	}
	last := shape[len(shape)-1]
	return last.Kind != value.Text && last.Kind != model.Router && !last.Has(value.Inherited)
}

// isWrappers reports whether all that is unknown in a sink was added by a wrapper, and so is not the call's to answer for.
func (m *Model) isWrappers(s *model.Sink) bool {
	e, ok := s.Node.(ast.Expr)
	return ok && s.Via != "" && !slices.ContainsFunc(m.Eval(e), isUnknown)
}

// isImporters reports whether a template is a field that other packages fill, and is judged there:
// Route.Path, in a package that registers a []Route. A field with a tag is filled from settings instead.
func (m *Model) isImporters(s *model.Sink) bool {
	for node := range ast.Preorder(s.Node) {
		selector, _ := node.(*ast.SelectorExpr)
		if selection := m.Info.Selections[selector]; selection != nil && selection.Kind() == types.FieldVal {
			field := selection.Obj().(*types.Var)
			_, tag := syntax.FieldDeclaration(field, selection.Recv())
			return tag == "" && field.Exported() && field.Pkg() == m.Pass.Pkg && field.Pkg().Name() != "main"
		}
	}
	return false
}
