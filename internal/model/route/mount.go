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

// A mount is where a router is put under other routers' paths.
type mount struct {
	cell  flow.Cell
	under []func() value.Value
}

// Effect notes which routers a call hands to the functions that it is given: r.Route("/v1", func(r chi.Router) {…}).
func (m *Model) Effect(c *model.Call) {
	if c.Callee == nil {
		m.bindRegistrar(c)
	}
	if c.Callee == nil {
		m.bindListed(c)
		return
	}
	role, nests := model.RoleOf[catalog.Route](c.Callee)
	if nests && (role.Nests || role.InPlace) {
		m.nestings = append(m.nestings, c)
	} else {
		role, nests = m.ownGroupRole(c.Callee)
	}
	for i := 0; nests && i < len(c.Args); i++ {
		if target, _ := m.TargetOf(c.Args[i]); target.Body != nil {
			m.give(target.Body, func() value.Value { return m.NestedPrefix(c, role) })
		}
	}
}

// give passes a router to each parameter of a function that takes one.
func (m *Model) give(fn *flow.Function, router func() value.Value) {
	for i := range fn.Sig.Params().Len() {
		if m.Class(fn.Sig.Params().At(i).Type()).Router {
			fn.Give(i, router)
		}
	}
}

// bindListed gives the router that a call passes to some function value to each function of that type which the caller names:
//
//	for _, register := range []func(chi.Router){users, orders} { register(r) }
func (m *Model) bindListed(c *model.Call) {
	i := slices.IndexFunc(c.Args, func(e ast.Expr) bool { return m.ClassOf(e).Router })
	if i < 0 || c.Caller == nil {
		return
	}
	for node := range ast.Preorder(c.Caller.TopLevel().Syntax) {
		id, _ := node.(*ast.Ident)
		fn, ok := m.Info.Uses[id].(*types.Func)
		if !ok {
			continue
		}
		if callee := m.CalleeOf(fn); callee.Body != nil && len(callee.Body.CalledAt) == 0 && types.Identical(callee.Sig, c.Signature()) {
			m.give(callee.Body, func() value.Value { return m.Eval(c.Args[i]) })
		}
	}
}

// Derived returns the router that a library call gives: its receiver, else the last one that it is given, else a new one.
func (m *Model) Derived(c *model.Call) value.Value {
	if c.Recv != nil && m.ClassOf(c.Recv).Router {
		return c.Value(catalog.Receiver)
	}
	for _, arg := range slices.Backward(c.Args) {
		if m.ClassOf(arg).Router {
			return m.Eval(arg)
		}
	}
	return value.Of(value.Part{Kind: model.Router, Node: c.Expr})
}

// Among returns the routers that any of the expressions is, or wraps as a handler.
func (m *Model) Among(exprs []ast.Expr) value.Value {
	var set value.Set
	for _, e := range exprs {
		if typ := m.Info.TypeOf(e); m.Class(typ).Router || model.IsHandler(typ) {
			set.AddAll(m.Eval(e).Filter(func(s value.Shape) bool { return s.Has(model.Router) }))
		}
	}
	return set.Value()
}

func (m *Model) findMounts() {
	put := func(routers value.Value, under func() value.Value) {
		for _, shape := range m.CloseOver(routers, nil) {
			if i := slices.IndexFunc(shape, func(p value.Part) bool { return p.Kind == model.Router }); i >= 0 {
				if m.mounts[shape[i].Node] == nil {
					m.mounts[shape[i].Node] = &mount{}
				}
				m.mounts[shape[i].Node].under = append(m.mounts[shape[i].Node].under, under)
			}
		}
	}
	for _, c := range m.nestings {
		if role, _ := model.RoleOf[catalog.Route](c.Callee); role.InPlace {
			put(c.Value(catalog.Receiver), func() value.Value { return c.Value(role.Template) })
		} else {
			mounted := slices.DeleteFunc(slices.Clone(c.Args), func(e ast.Expr) bool { return e == c.Arg(role.Router) })
			put(m.Among(mounted), func() value.Value { return m.NestedPrefix(c, role) })
		}
	}
	// Each call of a function that makes a router gives another one, which is mounted on its own.
	for _, c := range m.Calls {
		if made := m.MadeBy(c); len(made) > 0 {
			put(made, func() value.Value { return value.Of(value.Part{Kind: model.Router, Node: c.Expr}) })
		}
	}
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
		return len(s) > 0 && s[0].Kind == model.Router && syntax.Contains(c.Callee.Body.Syntax, s[0].Node.Pos())
	})
}

func (m *Model) prefixes(router value.Value, except *flow.Function) value.Value {
	var set value.Set
	for _, shape := range m.CloseOver(router, except) {
		if slices.ContainsFunc(shape, func(p value.Part) bool {
			return p.IsInput() && (p.Has(value.Passed) || except == nil || !except.Takes(p))
		}) {
			continue
		}
		under := value.Empty
		if i := slices.IndexFunc(shape, func(p value.Part) bool { return p.Kind == model.Router }); i >= 0 && m.mounts[shape[i].Node] != nil {
			mounted := m.mounts[shape[i].Node]
			under = m.Solve(&mounted.cell, func() value.Value {
				var paths value.Set
				for _, parent := range mounted.under {
					paths.AddAll(m.prefixes(parent(), nil))
				}
				return paths.Value()
			})
		}
		own := slices.DeleteFunc(slices.Clone(shape), func(p value.Part) bool { return p.Kind == model.Router })
		set.AddAll(m.Combine(nil, []value.Value{value.OrUnknown(under), {own}}))
	}
	return value.OrUnknown(set.Value())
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
