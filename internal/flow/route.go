package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A Route is a registration or group whose own template may have a parameter.
type Route struct {
	Node   ast.Node // the template argument, or the template in the row of a table
	Syntax catalog.Syntax
	// Before, Own and After are the outlines of what a wrapper puts before the template, the template
	// as written at Node, and what a wrapper puts after it. A prefix that is an argument has several Befores.
	Before     []string
	Own, After string
	Prefixes   []string // the outlines of the paths that the router may have; one at least
}

// nestedPrefix returns the prefix of what a call nests: that of its router, then its own template.
func (t *tracer) nestedPrefix(c *call, role catalog.Route) Value {
	operands := []Value{t.routerOf(c, role)}
	for _, template := range t.templates(c, role) {
		operands = append(operands, t.eval(template))
	}
	if role.Stride > 0 || len(operands) > 2 {
		operands = []Value{operands[0], union(operands[1:]...)}
	}
	return combine(c.expr, operands)
}

func (t *tracer) routerOf(c *call, role catalog.Route) Value {
	operands := []Value{emptyString}
	if role.Router == catalog.Receiver {
		operands = append(operands, orUnknown(t.operand(c, catalog.Receiver)))
	} else {
		for _, e := range c.operands(role.Router) {
			operands = append(operands, orUnknown(t.evalRouter(e)))
		}
	}
	// A registration that is an argument of a group lies in it.
	if outer, ok := c.cur.Parent().Node().(*ast.CallExpr); ok && t.calls[outer] != nil && t.calls[outer].callee != nil {
		if group, ok := roleOf[catalog.Route](t.calls[outer].callee); ok && group.Nests && role.Router == catalog.None {
			operands[0] = t.nestedPrefix(t.calls[outer], group)
		}
	}
	return combine(c.expr, operands)
}

// evalRouter is eval, but also takes an option that stands for a prefix, whatever its type.
func (t *tracer) evalRouter(e ast.Expr) Value {
	if option, ok := ast.Unparen(e).(*ast.CallExpr); ok && t.calls[option] != nil && t.calls[option].callee != nil {
		if role, ok := roleOf[catalog.Route](t.calls[option].callee); ok && role.Nests && role.Router == catalog.None {
			return t.nestedPrefix(t.calls[option], role)
		}
	}
	return t.eval(e)
}

// templates returns the arguments that are a call's own templates.
func (t *tracer) templates(c *call, role catalog.Route) []ast.Expr {
	if role.Field != "" {
		return nil
	}
	candidates := c.operands(role.Template)
	if role.Stride > 0 {
		candidates = nil
		for i := int(role.Template); i < len(c.args); i += role.Stride {
			candidates = append(candidates, c.args[i])
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(e ast.Expr) bool {
		typ := t.info.TypeOf(e)
		list, isList := typ.Underlying().(*types.Slice)
		return !t.class(typ).isString && (!isList || !t.class(list.Elem()).isString)
	})
}

func (t *tracer) routeSinks(c *call, role catalog.Route) {
	emit := func(template Value, at ast.Expr) {
		d := Detail{Kind: RouteSink, Name: c.callee.Name(), Syntax: role.Syntax}
		t.emit(Sink{Detail: d, Value: template, Context: t.routerOf(c, role), Node: at, Op: c.expr}, nil)
	}
	for _, template := range t.templates(c, role) {
		emit(t.eval(template), template)
	}
	if role.Field != "" {
		for _, e := range c.operands(role.Template) {
			emit(t.fieldOf(e, role.Field, 3), e)
		}
	}
}

// fieldOf returns the value of a field of the struct, or the structs, that e is: from the literals
// that it was made by if they can be found, else from all that the package stores in that field.
func (t *tracer) fieldOf(e ast.Expr, name string, depth int) Value {
	var set shapeSet
	for _, origin := range t.origins(e, 3) {
		switch origin := pointee(origin).(type) {
		case *ast.CompositeLit:
			for field, value := range t.fieldsOf(origin) {
				if field.Name() == name {
					set.addAll(t.eval(value).mark(Row, Text))
				}
			}
			if structOf(t.info.TypeOf(origin)) == nil && depth > 0 {
				for _, element := range origin.Elts {
					set.addAll(t.fieldOf(element, name, depth-1))
				}
			}
		case *ast.CallExpr:
			if c := t.calls[origin]; c != nil && c.callee != nil && depth > 0 {
				if pass, ok := roleOf[catalog.Pass](c.callee); ok {
					for _, arg := range c.operands(pass.Arg) {
						set.addAll(t.fieldOf(arg, name, depth-1))
					}
				}
			}
		}
	}
	if len(set.shapes) > 0 {
		return set.shapes
	}
	typ := t.info.TypeOf(e)
	if list, ok := typ.Underlying().(*types.Slice); ok {
		typ = list.Elem()
	}
	if field, _, _ := types.LookupFieldOrMethod(typ, true, nil, name); field != nil {
		if field, ok := field.(*types.Var); ok {
			return t.stored(field)
		}
	}
	return unknown
}

func outlines(v Value) []string {
	var list []string
	for _, shape := range v {
		list = append(list, shape.Outline())
	}
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

func (t *tracer) findRoutes() {
	t.findMounts()
	for _, s := range t.sinks[RouteSink] {
		var prefixes []string
		for _, shape := range s.Value {
			first := slices.IndexFunc(shape, func(p Part) bool { return p.Kind == Text && !p.Has(Inherited) && p.hasParameter() })
			if first < 0 {
				continue
			}
			if prefixes == nil {
				prefixes = outlines(t.prefixes(s.Context, nil))
			}
			route := Route{Node: s.Node, Syntax: s.Syntax, Prefixes: prefixes}
			if part := shape[first]; part.Has(Row | Passed) {
				route.Node = part.node
			}
			own := func(p Part) bool { return !p.Has(Inherited) && !p.isInput() }
			from, to := first, first+1
			for from > 0 && own(shape[from-1]) && shape[from-1].Has(Passed) == shape[first].Has(Passed) {
				from--
			}
			for to < len(shape) && (own(shape[to]) || slices.ContainsFunc(shape[to:], func(p Part) bool { return p.Kind == Text && own(p) })) {
				to++
			}
			route.Before = outlines(t.prefixes(Value{shape[:from]}, nil))
			route.Own, route.After = shape[from:to].Outline(), shape[to:].Outline()
			t.Routes = append(t.Routes, route)
		}
	}
}
