package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// isUnknown reports whether a template ends in what is neither a constant nor a caller's: os.Getenv("PATH"), "/api/" + cfg.Path.
// In base + "/health", it is only a base path that is unknown.
func isUnknown(shape value.Shape) bool {
	if len(shape) == 0 {
		return false
	}
	last := shape[len(shape)-1]
	return !shape[len(shape)-1:].Has(value.Text, model.Router, model.Fresh, model.Entropy) && !last.IsInput() && !last.Has(value.Inherited)
}

// isWrappers reports whether all that is unknown in a sink was added by a wrapper, and so is not the call's to answer for.
func (m *Model) isWrappers(s *model.Sink) bool {
	e, ok := s.Node.(ast.Expr)
	return ok && s.Via != "" && !slices.ContainsFunc(m.Eval(e), isUnknown)
}

// isBasePath reports whether something follows a field in each template that its package makes of it: path.Join(c.Prefix, pattern).
func (m *Model) isBasePath(field *types.Var) bool {
	endsInField := func(shape value.Shape) bool {
		return len(shape) > 0 && shape[len(shape)-1].IsInput() && shape[len(shape)-1].Owner == 0
	}
	for _, sink := range m.ImportSummary(field.Origin()).ParamSinks {
		if sink.Detail.Kind == model.RouteSink && slices.ContainsFunc(sink.Value, endsInField) {
			return false
		}
	}
	return true
}
