package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A mount is where a router is put under other routers' paths.
type mount struct {
	cell
	under []func() Value
}

// indexNesting binds the router that a group passes to a function argument.
func (t *tracer) indexNesting(c *call) {
	if c.callee == nil {
		t.bindListed(c)
		return
	}
	role, ok := roleOf[catalog.Route](c.callee)
	if ok && (role.Nests || role.InPlace) {
		t.nestings = append(t.nestings, c)
	} else if role, ok = t.ownGroupRole(c.callee); !ok {
		return
	}
	for _, arg := range c.args {
		if callee, _ := t.functionIn(arg); callee != nil && callee.local != nil {
			t.bindPrefix(callee.local, c, role)
		}
	}
}

func (t *tracer) bindPrefix(fn *function, group *call, role catalog.Route) {
	fn.bindings = append(fn.bindings, func() Value { return t.nestedPrefix(group, role) })
}

// bindListed binds the router that a call passes to some function value to each function
// of that type which the caller names, as in a list of functions that register routes.
func (t *tracer) bindListed(c *call) {
	i := slices.IndexFunc(c.args, func(e ast.Expr) bool { return t.classOf(e).router })
	if i < 0 || c.fn == nil {
		return
	}
	for node := range ast.Preorder(c.fn.declared().syntax) {
		id, _ := node.(*ast.Ident)
		fn, ok := t.info.Uses[id].(*types.Func)
		if !ok {
			continue
		}
		if callee := t.callee(fn); callee.local != nil && len(callee.local.calls) == 0 && types.Identical(callee.sig, t.info.TypeOf(c.expr.Fun).Underlying()) {
			callee.local.bindings = append(callee.local.bindings, func() Value { return t.eval(c.args[i]) })
		}
	}
}

// derivedRouter returns the router that a library call gives: its receiver, else the last one that it is given, else a new one.
func (t *tracer) derivedRouter(c *call) Value {
	if c.recv != nil && t.classOf(c.recv).router {
		return t.operand(c, catalog.Receiver)
	}
	for _, arg := range slices.Backward(c.args) {
		if t.classOf(arg).router {
			return t.eval(arg)
		}
	}
	return single(Part{Kind: Router, node: c.expr})
}

// routersAmong returns the routers that any of the expressions is, or wraps as a handler.
func (t *tracer) routersAmong(exprs []ast.Expr) Value {
	var set shapeSet
	for _, e := range exprs {
		if typ := t.info.TypeOf(e); t.class(typ).router || isHandler(typ) {
			set.addAll(t.eval(e).filter(func(s Shape) bool { return s.has(Router) }))
		}
	}
	return set.shapes
}

// findMounts notes, for each router made in this package, the paths that it is put under.
func (t *tracer) findMounts() {
	put := func(routers Value, under func() Value) {
		for _, shape := range t.closeOver(routers, nil) {
			if i := slices.IndexFunc(shape, func(p Part) bool { return p.Kind == Router }); i >= 0 {
				if t.mounts[shape[i].node] == nil {
					t.mounts[shape[i].node] = &mount{}
				}
				t.mounts[shape[i].node].under = append(t.mounts[shape[i].node].under, under)
			}
		}
	}
	for _, c := range t.nestings {
		if role, _ := roleOf[catalog.Route](c.callee); role.InPlace {
			put(t.operand(c, catalog.Receiver), func() Value { return t.operand(c, role.Template) })
		} else {
			mounted := slices.DeleteFunc(slices.Clone(c.args), func(e ast.Expr) bool { return e == c.operand(role.Router) })
			put(t.routersAmong(mounted), func() Value { return t.nestedPrefix(c, role) })
		}
	}
	// Each call of a function that makes a router gives another one, which is mounted on its own.
	for _, c := range t.callList {
		if made := t.routersMadeBy(c); len(made) > 0 {
			put(made, func() Value { return single(Part{Kind: Router, node: c.expr}) })
		}
	}
}

// routersMadeBy returns the routers that a callee of this package makes and returns.
func (t *tracer) routersMadeBy(c *call) Value {
	if c.callee == nil || c.callee.local == nil {
		return nil
	}
	if typ := t.resultType(c, 0); !t.class(typ).router && !isHandler(typ) {
		return nil
	}
	return t.result(c.callee.local, 0).filter(func(s Shape) bool {
		return len(s) > 0 && s[0].Kind == Router && contains(c.callee.local.syntax, s[0].node.Pos())
	})
}

// prefixes resolves a router's value to the paths that it may have: parameters of functions but one
// to what this package passes, and routers to where they are mounted.
func (t *tracer) prefixes(router Value, except *function) Value {
	var set shapeSet
	for _, shape := range t.closeOver(router, except) {
		if slices.ContainsFunc(shape, func(p Part) bool { return p.isInput() && (p.Has(Passed) || p.owner != except) }) {
			continue
		}
		under := emptyString
		if i := slices.IndexFunc(shape, func(p Part) bool { return p.Kind == Router }); i >= 0 && t.mounts[shape[i].node] != nil {
			m := t.mounts[shape[i].node]
			under = t.solve(&m.cell, func() Value {
				var paths shapeSet
				for _, parent := range m.under {
					paths.addAll(t.prefixes(parent(), nil))
				}
				return paths.shapes
			})
		}
		own := slices.DeleteFunc(slices.Clone(shape), func(p Part) bool { return p.Kind == Router })
		set.addAll(combine(nil, []Value{orUnknown(under), {own}}))
	}
	return orUnknown(set.shapes)
}

// routersGivenTo returns the routers that a function passes to a package beside a list or a struct,
// and on which that package therefore registers the function's tables.
func (t *tracer) routersGivenTo(pkg *types.Package, fn *function) Value {
	if fn == nil {
		return emptyString
	}
	var set shapeSet
	for _, c := range fn.declared().made {
		if c.callee == nil || c.callee.Func == nil || c.callee.Func.Pkg() != pkg {
			continue
		}
		isTable := func(e ast.Expr) bool {
			typ := t.info.TypeOf(e)
			if list, ok := typ.Underlying().(*types.Slice); ok {
				typ = list.Elem()
			}
			return structOf(typ) != nil && !t.class(typ).router
		}
		for _, e := range append(slices.Clip(c.args), c.recv) {
			if e != nil && t.classOf(e).router && slices.ContainsFunc(c.args, isTable) {
				set.addAll(t.eval(e))
			}
		}
	}
	return orUnknown(set.shapes)
}
