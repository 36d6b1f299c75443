package route

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A callback is a function of another package that is named here, and then called with a router: r.Route("/v1", users.Routes).
type callback struct {
	fn     *types.Func
	name   ast.Expr
	in     *flow.Function
	router func() value.Value
}

// isElsewhere reports whether a function, which may be nil, is the repository's, and has no body in this package.
func (m *Model) isElsewhere(fn *types.Func) bool {
	return fn != nil && m.Owns(fn.Pkg()) && m.Body(fn.Origin()) == nil
}

func (m *Model) handOver(fn *types.Func, name ast.Expr, in *flow.Function, router func() value.Value) {
	if m.isElsewhere(fn) {
		m.callbacks = append(m.callbacks, callback{fn, name, in, router})
	}
}

// orImported returns a handler's value, or a root if it comes from a function elsewhere whose router is out of sight: module.Handler().
func (m *Model) orImported(v value.Value, e ast.Expr) value.Value {
	if v.Has(model.Router) {
		return v
	}
	for _, origin := range m.Origins(e, 2) {
		if c := m.CallAt(origin); c != nil && m.isElsewhere(c.Func) && !slices.ContainsFunc(c.Args, m.isHandler) {
			v = value.Union(v, value.Of(value.Part{Kind: model.Router, Node: c.Expr}))
		}
	}
	return v
}

func (m *Model) isHandler(e ast.Expr) bool { return model.IsHandler(m.Info.TypeOf(e)) }

// imported gives a root to the router in another package's field or variable, so that it can be mounted here.
func (m *Model) imported(v value.Value, from *types.Var, at ast.Expr) value.Value {
	if at == nil || from.Pkg() == m.Pass.Pkg || !m.isServable(from.Type()) || !m.Owns(from.Pkg()) {
		return v
	}
	if from.IsField() && v.Has(model.Router) {
		return v // that of the struct around it
	}
	m.takenFrom[at] = variablePlace(from)
	if v.Has(model.Router) {
		return v
	}
	return m.Combine(at, []value.Value{value.Of(value.Part{Kind: model.Router, Node: at}), v})
}

// ownServer returns a root for a value of one of the repository's types that serves requests with a router inside it, or nil.
func (m *Model) ownServer(e ast.Expr) value.Value {
	typ := m.Info.TypeOf(e)
	if obj := syntax.NamedType(typ); obj == nil || syntax.StructOf(typ) == nil || !m.Owns(obj.Pkg()) {
		return nil
	}
	member, path, _ := types.LookupFieldOrMethod(typ, true, nil, "ServeHTTP")
	method, ok := member.(*types.Func)
	if !ok {
		return nil
	}
	m.takenFrom[e] = m.placeAt(method, result)
	if field := syntax.StructOf(typ); len(path) > 1 && m.isServable(field.Field(path[0]).Type()) {
		m.takenFrom[e] = variablePlace(field.Field(path[0]))
	}
	return value.Of(value.Part{Kind: model.Router, Node: e})
}

// Handovers returns where the package serves the routers of shared places. A use that cannot be followed
// counts as a mount with no prefix, so that it keeps the routes public. It must be called after [Model.Routes].
func (m *Model) Handovers() []record.Handover {
	served := map[string][]place{}
	pass := func(fn *types.Func, in *flow.Function, router func(i int) value.Value) {
		for i := range fn.Signature().Params().Len() {
			if m.passesRouter(fn.Signature().Params().At(i), fn.Pkg()) {
				served[m.placeAt(fn, i)] = append(served[m.placeAt(fn, i)], m.placesIn(in, router(i))...)
			}
		}
	}
	for _, c := range m.Calls {
		if !m.isElsewhere(c.Func) {
			continue
		}
		pass(c.Func, c.Caller, func(i int) value.Value { return c.Passes(i) })
		if m.isServable(c.ResultType(0)) {
			served[m.placeAt(c.Func, result)] = append(served[m.placeAt(c.Func, result)], m.placesOfImported(c)...)
		}
	}
	for _, cb := range m.callbacks {
		pass(cb.fn, cb.in, func(int) value.Value { return cb.router() })
	}
	for _, cur := range m.References {
		fn, _ := m.Referent(cur.Node().(ast.Expr)).(*types.Func)
		if m.isElsewhere(fn) && !m.isFollowed(fn, cur.Node()) {
			pass(fn, nil, func(int) value.Value { return value.Opaque })
			if results := fn.Signature().Results(); results.Len() > 0 && m.isServable(results.At(0).Type()) {
				served[m.placeAt(fn, result)] = append(served[m.placeAt(fn, result)], place{})
			}
		}
	}
	// Reading a field is no sign that its router is served, so only those that are mounted or passed on count.
	for _, root := range slices.SortedFunc(maps.Keys(m.takenFrom), m.CompareNodes) {
		if m.entrances[root] != nil || m.sharedAs[root] != nil {
			served[m.takenFrom[root]] = append(served[m.takenFrom[root]], m.places(value.Of(value.Part{Kind: model.Router, Node: root}), nil)...)
		}
	}
	var list []record.Handover
	for name, places := range served {
		if len(places) > 0 {
			list = append(list, record.Handover{Place: name, Mounts: mountsAt(places)})
		}
	}
	slices.SortFunc(list, func(a, b record.Handover) int { return cmp.Compare(a.Place, b.Place) })
	return list
}

// isFollowed reports whether the calls of a function that is named without being called are known.
func (m *Model) isFollowed(fn *types.Func, name ast.Node) bool {
	if !m.takesRouter(fn.Signature()) && (fn.Signature().Results().Len() == 0 || !m.isServable(fn.Signature().Results().At(0).Type())) {
		return true // they do not matter
	}
	return slices.ContainsFunc(m.callbacks, func(cb callback) bool { return cb.fn == fn && syntax.Contains(name, cb.name.Pos()) }) ||
		slices.ContainsFunc(m.Calls, func(c *model.Call) bool { return c.Fun == name })
}

// placesOfImported returns where the router is served that a call of another package's function gives.
// Where it comes out of a struct around a router, as from server.Handler(), that struct's root stands for it.
func (m *Model) placesOfImported(c *model.Call) (list []place) {
	roots := slices.DeleteFunc(m.rootsOf(m.Eval(c.Expr)), func(root ast.Node) bool { return root == nil })
	if len(roots) == 0 {
		roots = []ast.Node{c.Expr}
	}
	for _, root := range roots {
		list = append(list, m.placesOfResult(c, value.Of(value.Part{Kind: model.Router, Node: root}))...)
	}
	return list
}
