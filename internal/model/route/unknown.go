package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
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

// takesNoParameter reports whether what a registration serves is in sight, and reads no parameter of the route.
// Wherever a setting then puts it, its path holds no ID.
//
//	mux.HandleFunc(cfg.WebhookPath, s.receive)
//	e.Static(cfg.UploadsPath, dir)
func (m *Model) takesNoParameter(s *model.Sink) bool {
	c := m.CallAt(s.Op)
	if c == nil || c.Callee == nil || s.Via != "" || len(c.Args) == 0 {
		return false
	}
	if c.Callee.Words.Has("static", "file") {
		return true
	}
	handler := c.Args[m.handlerIndex(c)]
	if conversion, ok := handler.(*ast.CallExpr); ok && m.Info.Types[conversion.Fun].IsType() {
		handler = conversion.Args[0]
	}
	// A framework's context has too many ways to read a parameter, such as binding a struct.
	target, _ := m.TargetOf(handler)
	return target.Body != nil && model.IsHandler(target.Body.Sig) && len(m.callsOf(target.Body)) > 0 &&
		!m.mayReadParameter(target.Body, map[*flow.Function]bool{})
}

// callsOf returns the calls in a function's own text.
func (m *Model) callsOf(fn *flow.Function) []*model.Call {
	calls := m.CallsIn(fn, fn.Syntax.Pos())
	return slices.DeleteFunc(slices.Clone(calls), func(c *model.Call) bool { return !syntax.Contains(fn.Syntax, c.Expr.Pos()) })
}

// mayReadParameter reports whether a function reads a route's parameter, or hands the request to code that may.
func (m *Model) mayReadParameter(fn *flow.Function, seen map[*flow.Function]bool) bool {
	if seen[fn] {
		return false
	}
	seen[fn] = true
	return slices.ContainsFunc(m.callsOf(fn), func(c *model.Call) bool {
		takes := func(pkg, name string) bool {
			return slices.ContainsFunc(c.Args, func(e ast.Expr) bool { return syntax.IsType(m.Info.TypeOf(e), pkg, name) })
		}
		switch {
		case model.HasRole[catalog.PathParam](c.Callee):
			return true
		case c.Callee != nil && c.Callee.Body != nil:
			return m.mayReadParameter(c.Callee.Body, seen)
		case c.Callee == nil || c.Callee.IsAbstract():
			return takes("net/http", "Request")
		case m.Owns(c.Callee.Func.Pkg()):
			return m.Inherited.ReadsRoutes && (takes("net/http", "Request") || takes("context", "Context"))
		}
		return takes("net/http", "Request") && (!source.Within(library(c), "net/http") || c.Callee.Func.Name() == "ServeHTTP")
	})
}

var taggedDefault = lazy.Regexp(`(?i)default(?:=|:")(/[^",]*)`)

// defaultOf returns the path that the tag of a setting's field gives it by default, or "":
//
//	Endpoint string `env:"ENDPOINT" envDefault:"/graphql"`
func (m *Model) defaultOf(node ast.Node) string {
	selector, _ := node.(*ast.SelectorExpr)
	selection := m.Info.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal {
		return ""
	}
	_, tag := syntax.FieldDeclaration(selection.Obj().(*types.Var), selection.Recv())
	if found := taggedDefault().FindStringSubmatch(string(tag)); found != nil {
		return found[1]
	}
	return ""
}
