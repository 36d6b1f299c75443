package route

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// NestedPrefix returns the prefix of what a call nests: that of its router, then its own template.
func (m *Model) NestedPrefix(c *model.Call, role catalog.Route) value.Value {
	operands := []value.Value{m.routerOf(c, role)}
	for _, template := range m.templates(c, role) {
		operands = append(operands, m.Eval(template))
	}
	if role.Stride > 0 || len(operands) > 2 {
		operands = []value.Value{operands[0], value.Union(operands[1:]...)}
	}
	return m.Combine(c.Expr, operands)
}

func (m *Model) routerOf(c *model.Call, role catalog.Route) value.Value {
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
		operands[0] = m.NestedPrefix(m.CallAt(outer), group)
	}
	return m.Combine(c.Expr, operands)
}

// evalRouter is Eval, but also takes an option that stands for a prefix, whatever its type: rest.WithPrefix("/v1").
func (m *Model) evalRouter(e ast.Expr) value.Value {
	if role, ok := model.RoleOf[catalog.Route](m.CalleeAt(ast.Unparen(e))); ok && role.Nests && role.Router == catalog.None {
		return m.NestedPrefix(m.CallAt(ast.Unparen(e)), role)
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
		return !m.IsString(syntax.ElementOf(m.Info.TypeOf(e)))
	})
}

// RoleSinks emits a sink for each template that a call registers.
func (m *Model) RoleSinks(c *model.Call, role catalog.Route) {
	emit := func(template value.Value, at ast.Expr) {
		d := model.Detail{Kind: model.RouteSink, Name: c.Callee.Name(), Syntax: role.Syntax}
		// net/http's Handle and gorilla's Path can be a prefix too, but are mostly a route.
		if (role.Nests || role.InPlace) && !c.Callee.Words.Has("handle") && !slices.Equal(c.Callee.Words, names.Name{"path"}) {
			d.Flags = model.Group
		}
		m.Emit(model.Sink{Detail: d, Value: template, Context: m.routerOf(c, role), Node: at, Op: c.Expr})
	}
	for _, template := range m.templates(c, role) {
		emit(m.Eval(template), template)
	}
	if role.Field != "" {
		for _, e := range c.ArgsAt(role.Template) {
			emit(m.fieldOf(e, role.Field, 3), e)
		}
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

// Literal gives a struct around a router that router's prefix, followed by any that it keeps beside it:
//
//	Group{mux: r, prefix: "/v1"}
func (m *Model) Literal(lit *ast.CompositeLit, class *model.Class) value.Value {
	router, prefix := value.Of(value.Part{Kind: model.Router, Node: lit}), value.Empty
	for field, val := range m.FieldsOf(lit) {
		if class.Inner != nil && field.Origin() == class.Inner.Origin() {
			router = m.Eval(val)
		} else if m.Class(field.Type()).IsString && m.Words(field.Name()).Says(names.BasePath) {
			prefix = m.Eval(val)
		}
	}
	return m.Combine(lit, []value.Value{router, prefix})
}
