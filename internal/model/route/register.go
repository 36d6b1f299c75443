package route

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// routerOf returns the router that a call registers on.
func (m *Model) routerOf(c *model.Call, role catalog.Route) value.Value {
	if prefix := m.design.prefixAt(c, role); prefix != nil {
		return prefix
	}
	operands := []value.Value{value.Empty}
	if role.Router == catalog.Receiver {
		operands = append(operands, value.OrUnknown(c.Value(catalog.Receiver)))
	} else {
		for _, e := range c.ArgsAt(role.Router) {
			operands = append(operands, value.OrUnknown(m.evalRouter(e)))
		}
	}
	// A registration that is an argument of a group lies in it: web.NSNamespace("/v1", web.NSGet("/:id", h)).
	outer := c.Cur.Parent().Node()
	if group, ok := model.RoleOf[catalog.Route](m.CalleeAt(outer)); ok && group.Nests && role.Router == catalog.None {
		operands[0] = m.group(m.CallAt(outer), group)
	}
	return m.Combine(c.Expr, operands)
}

// evalRouter is Eval, but also takes an option that stands for a prefix, whatever its type: rest.WithPrefix("/v1").
func (m *Model) evalRouter(e ast.Expr) value.Value {
	if role, ok := model.RoleOf[catalog.Route](m.CalleeAt(ast.Unparen(e))); ok && role.Nests && role.Router == catalog.None {
		return m.group(m.CallAt(ast.Unparen(e)), role)
	}
	return m.Eval(e)
}

// templates returns the arguments that are a call's own templates.
func (m *Model) templates(c *model.Call, role catalog.Route) []ast.Expr {
	if role.Field != "" {
		return nil
	}
	candidates := c.ArgsAt(role.Template)
	if role.Stride > 0 {
		candidates = nil
		for i := int(role.Template); i < len(c.Args); i += role.Stride {
			candidates = append(candidates, c.Args[i])
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(e ast.Expr) bool {
		return !m.IsString(syntax.ElementOf(m.Info.TypeOf(e))) && !syntax.IsMap(m.Info.TypeOf(e))
	})
}

// RoleSinks emits a sink for each template that a call registers.
func (m *Model) RoleSinks(c *model.Call, role catalog.Route) {
	emit := func(template value.Value, at ast.Expr) {
		d := model.Detail{Kind: model.RouteSink, Name: c.Callee.Name(), Syntax: role.Syntax}
		if role.IsGroup() {
			d.Flags = model.Group
		}
		router := m.routerOf(c, role)
		if role.Syntax&catalog.NoPath != 0 {
			router = value.OrUnknown(m.Eval(m.endOfChain(c).Expr))
		}
		m.Emit(model.Sink{Detail: d, Value: template, Context: router, Node: at, Op: c.Expr})
	}
	for _, template := range m.templates(c, role) {
		if syntax.IsMap(m.Info.TypeOf(template)) {
			emit(value.OrUnknown(value.TakeMarked(m.Eval(template), value.MapKey)), template)
		} else {
			emit(m.Eval(template), template)
		}
	}
	if role.Field != "" {
		for _, e := range c.ArgsAt(role.Template) {
			emit(m.fieldOf(e, role.Field, 3), e)
		}
	}
}

// endOfChain returns the last call of a chain that builds one route, which has all of its path:
//
//	r.Queries("id", "{id}").Path("/orders").HandlerFunc(h)
func (m *Model) endOfChain(c *model.Call) *model.Call {
	for {
		next := m.CallAt(c.Cur.Parent().Parent().Node())
		if next == nil || next.Recv != c.Expr || !m.ClassOf(next.Expr).Router {
			return c
		}
		c = next
	}
}

// fieldOf returns the value of a field of the struct, or the structs, that e is: from the literals that it was made by
// if they can be found, as in huma.Operation{Path: "/a/{id}"}, else from all that the package stores in that field.
func (m *Model) fieldOf(e ast.Expr, name string, depth int) value.Value {
	var set value.Set
	for _, origin := range m.Origins(e, 3) {
		switch origin := syntax.Pointee(origin).(type) {
		case *ast.CompositeLit:
			for field, val := range m.FieldsOf(origin) {
				if field.Name() == name {
					set.AddAll(m.Eval(val).Mark(value.Row, value.Text))
				}
			}
			if syntax.StructOf(m.Info.TypeOf(origin)) == nil && depth > 0 {
				for _, element := range origin.Elts {
					set.AddAll(m.fieldOf(element, name, depth-1))
				}
			}
		case *ast.CallExpr:
			if pass, ok := model.RoleOf[catalog.Pass](m.CalleeAt(origin)); ok && depth > 0 {
				for _, arg := range m.CallAt(origin).ArgsAt(pass.Arg) {
					set.AddAll(m.fieldOf(arg, name, depth-1))
				}
			}
		}
	}
	if len(set.Value()) > 0 {
		return set.Value()
	}
	member, _, _ := types.LookupFieldOrMethod(syntax.ElementOf(m.Info.TypeOf(e)), true, nil, name)
	if field, ok := member.(*types.Var); ok {
		return m.Contents(m.Place(field))
	}
	return value.Opaque
}

// routersGivenTo returns the routers that a function passes to a package beside a list or a struct,
// and on which that package therefore registers the function's tables: web.Register(api, routes).
func (m *Model) routersGivenTo(pkg *types.Package, fn *flow.Function) value.Value {
	if fn == nil {
		return value.Empty
	}
	var set value.Set
	for _, c := range m.CallsIn(fn, token.NoPos) {
		if c.Callee == nil || c.Callee.Func == nil || c.Callee.Func.Pkg() != pkg {
			continue
		}
		isTable := func(e ast.Expr) bool {
			typ := syntax.ElementOf(m.Info.TypeOf(e))
			return syntax.StructOf(typ) != nil && !m.Class(typ).Router
		}
		for _, e := range append(slices.Clip(c.Args), c.Recv) {
			if e != nil && m.ClassOf(e).Router && slices.ContainsFunc(c.Args, isTable) {
				set.AddAll(m.Eval(e))
			}
		}
	}
	return value.OrUnknown(set.Value())
}
