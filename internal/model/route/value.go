package route

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// A router's value begins with its root: a part for the place that made it, whose Text is the import path of its library.
// The prefixes of its groups follow, with any signs that it is the operators' among them.

func isRoot(p value.Part) bool { return p.Kind == model.Router && p.Variant == "" }

// root returns the value of a new router. One of the repository's own types belongs to no library.
func (m *Model) root(at ast.Expr) value.Value {
	part := value.Part{Kind: model.Router, Node: at}
	if obj := syntax.NamedType(m.Info.TypeOf(at)); obj != nil && m.ClassOf(at).Router && !m.Owns(obj.Pkg()) {
		part.Text = obj.Pkg().Path()
	}
	return value.Of(part)
}

// Result returns the router that a call gives, if its role says which.
func (m *Model) Result(c *model.Call) (value.Value, bool) {
	if role, ok := model.RoleOf[catalog.Route](c.Callee); ok && role.Nests {
		return m.group(c, role), true
	}
	switch {
	case c.Callee.Body != nil || c.Callee.Summary != nil:
	case m.isServerEntry(c.Callee) && !slices.ContainsFunc(c.Args, m.isHandler): // no middleware
		return m.serverRouter(c), true
	case c.Recv != nil && len(c.Args) == 0 && m.ClassOf(c.Recv).Router && model.IsHandler(c.ResultType(0)): // engine.Handler()
		return c.Value(catalog.Receiver), true
	case model.HasRole[catalog.StripPrefix](c.Callee):
		return m.root(c.Expr), true
	case model.HasRole[catalog.Configured](c.Callee):
		return m.signed(m.Combine(c.Expr, []value.Value{m.root(c.Expr), m.optionsPrefix(c.Args)}), m.signsAt(c)...), true
	}
	return nil, false
}

// group returns the router that a call nests: its own router, and then its template.
func (m *Model) group(c *model.Call, role catalog.Route) value.Value {
	router, prefix := m.routerOf(c, role), m.templateOf(c, role)
	if role.Router == catalog.None && !router.Has(model.Router) {
		router = value.Of(value.Part{Kind: model.Router, Node: c.Expr, Text: library(c)})
	}
	if role.Syntax&catalog.Glued == 0 {
		prefix = slashed(prefix)
	}
	return m.signed(m.Combine(c.Expr, []value.Value{router, prefix}), m.signsAt(c)...)
}

// templateOf returns the value that any of a call's templates may have.
func (m *Model) templateOf(c *model.Call, role catalog.Route) value.Value {
	var set value.Set
	for _, template := range m.templates(c, role) {
		set.AddAll(m.Eval(template))
	}
	return orEmpty(set.Value())
}

func orEmpty(v value.Value) value.Value {
	if len(v) == 0 {
		return value.Empty
	}
	return v
}

// slashed puts a slash before each prefix that may lack one. In base + "api", the base brings it.
func slashed(prefixes value.Value) value.Value {
	prefixes = slices.Clone(prefixes)
	for i, shape := range prefixes {
		outline := shape.Outline()
		if rest, unknown := strings.CutPrefix(outline, value.Hole); outline != "" && outline[0] != '/' && (!unknown || rest == "" || rest[0] == '/') {
			prefixes[i] = slices.Concat(value.Shape{{Kind: value.Text, Text: "/"}}, shape)
		}
	}
	return prefixes
}

// library returns the import path of the function that is called, or "".
func library(c *model.Call) string {
	if c.Callee.Func == nil {
		return ""
	}
	return c.Callee.Func.Pkg().Path()
}

// optionsPrefix returns the prefix that a list of options sets, however the list was put together:
//
//	opts = append(opts, http.PathPrefix("/v1"))
func (m *Model) optionsPrefix(options []ast.Expr) value.Value {
	var set value.Set
	for _, e := range m.elements(options) {
		if c := m.CallAt(e); c != nil && c.Callee != nil && len(c.Args) == 1 {
			if role, _ := model.RoleOf[catalog.Route](c.Callee); role.Nests && role.Router == catalog.None || isOgenPrefix(c.Callee) {
				set.AddAll(c.Value(0))
			}
		}
	}
	return orEmpty(set.Value())
}

// elements returns the expressions, with those that they are copies of and, for lists, what was put into them.
func (m *Model) elements(exprs []ast.Expr) []ast.Expr {
	var all []ast.Expr
	seen := map[ast.Expr]bool{}
	for queue := slices.Clone(exprs); len(queue) > 0; queue = queue[1:] {
		for _, origin := range m.Origins(queue[0], 2) {
			if seen[origin] {
				continue
			}
			seen[origin], all = true, append(all, origin)
			if list, ok := origin.(*ast.CompositeLit); ok && syntax.StructOf(m.Info.TypeOf(list)) == nil {
				queue = append(queue, list.Elts...)
			} else if call, ok := origin.(*ast.CallExpr); ok && m.Builtin(call) == "append" {
				queue = append(queue, call.Args...)
			}
		}
	}
	return all
}

// Derived returns the router that a library call gives: its receiver, else the last one that it is given, else a new one.
func (m *Model) Derived(c *model.Call) value.Value {
	if c.Recv != nil && m.ClassOf(c.Recv).Router {
		if model.HasRole[catalog.Route](c.Callee) { // which returns its receiver, for chaining
			return c.Value(catalog.Receiver)
		}
		return m.signed(c.Value(catalog.Receiver), m.checksOf(c)...)
	}
	for _, arg := range slices.Backward(c.Args) {
		if m.ClassOf(arg).Router {
			return m.Eval(arg)
		}
	}
	return m.signed(m.root(c.Expr), m.signsOf(c.Caller)...)
}

// Among returns the routers that any of the expressions is, or wraps as a handler.
func (m *Model) Among(exprs []ast.Expr) value.Value {
	// An application that holds a router is given to handlers for all else that it holds.
	exprs = slices.DeleteFunc(slices.Clone(exprs), func(e ast.Expr) bool {
		if m.ClassOf(e).Inner == nil {
			return false
		}
		serves, _, _ := types.LookupFieldOrMethod(m.Info.TypeOf(e), true, nil, "ServeHTTP")
		return serves == nil
	})
	return m.handlers(exprs).Filter(func(s value.Shape) bool { return s.Has(model.Router) })
}

// handlers returns the value of those expressions that could be a router. So could its method ServeHTTP.
func (m *Model) handlers(exprs []ast.Expr) value.Value {
	var set value.Set
	for _, e := range exprs {
		if method, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && method.Sel.Name == "ServeHTTP" {
			e = method.X
		}
		switch typ := m.Info.TypeOf(e); {
		case !m.Class(typ).Router && !model.IsHandler(typ):
			set.AddAll(m.ownServer(e))
		case m.Follows(typ):
			set.AddAll(m.orImported(m.Eval(e), e))
		default: // a framework's own kind of handler, whose values are not followed: gin.WrapH(router)
			if c := m.CallAt(ast.Unparen(e)); c != nil {
				set.AddAll(m.handlers(c.Args))
			}
		}
	}
	return set.Value()
}

// MadeBy returns the routers that a callee of this package makes and returns.
func (m *Model) MadeBy(c *model.Call) value.Value {
	if c.Callee == nil || c.Callee.Body == nil {
		return nil
	}
	if typ := c.ResultType(0); !m.Class(typ).Router && !model.IsHandler(typ) {
		return nil
	}
	return m.Tracer.Result(c.Callee.Body, 0).Filter(func(s value.Shape) bool {
		return len(s) > 0 && isRoot(s[0]) && syntax.Contains(c.Callee.Body.Syntax, s[0].Node.Pos())
	})
}

// Literal gives a struct around a router that router's prefix, followed by any that it keeps beside it:
//
//	Group{mux: r, prefix: "/v1"}
func (m *Model) Literal(lit *ast.CompositeLit, class *model.Class) value.Value {
	router, prefix := m.root(lit), value.Empty
	for field, val := range m.FieldsOf(lit) {
		if class.Inner != nil && field.Origin() == class.Inner.Origin() {
			router = m.Eval(val)
		} else if m.Class(field.Type()).IsString && m.Words(field.Name()).Says(names.BasePath) {
			prefix = m.Eval(val)
		}
	}
	return m.Combine(lit, []value.Value{router, prefix})
}
