package ident

import (
	"cmp"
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

// A Draw is a call that makes an ID from state: a source of entropy, or a node's counter.
type Draw struct {
	*model.Call
	State ast.Expr
}

// Draws returns the calls of minters that are given their state,
// and the first use of a generator of math/rand in each function that mints by hand.
func (m *Model) Draws() (draws []Draw) {
	byHand := map[*flow.Function]bool{}
	for _, c := range m.Calls {
		if c.Caller == nil {
			continue
		}
		if role, ok := model.RoleOf[catalog.Draws](c.Callee); ok && c.Arg(role.From) != nil {
			draws = append(draws, Draw{c, c.Arg(role.From)})
		} else if c.Recv != nil && model.IsMathRand(c.Callee) && len(c.Callee.Roles) > 0 && !byHand[c.Caller] && m.makesID(c.Caller, 1) {
			byHand[c.Caller] = true
			draws = append(draws, Draw{c, c.Recv})
		}
	}
	return draws
}

// makesID reports whether a function mints by hand, or returns random data to one that does.
func (m *Model) makesID(fn *flow.Function, depth int) bool {
	if !m.Scope.Generator || fn == nil || fn.Obj == nil || fn.Sig.Results().Len() == 0 {
		return false
	}
	result := m.Tracer.Result(fn, 0)
	return m.made[fn] != nil && model.HasFresh(result) ||
		depth > 0 && result.Has(model.Entropy) && slices.ContainsFunc(fn.CalledAt, func(c *flow.Call) bool { return m.makesID(c.Caller, depth-1) })
}

// Rebuilt returns the call that builds a draw's state anew for each ID, so that it repeats itself, or nil.
// That is a node, or a source whose seed is a constant or the clock.
func (m *Model) Rebuilt(d Draw) *model.Call {
	if runsOnce(d.Caller) {
		return nil
	}
	within := d.Caller.Syntax
	// A loop around math/rand is over the characters of one ID, and a loop around a minter is over IDs.
	if loop := syntax.InnermostLoop(d.Cur); loop != nil && syntax.Contains(within, loop.Pos()) && !model.IsMathRand(d.Callee) {
		within = loop
	}
	return m.builtIn(within, d.State, model.SourceSteps)
}

func (m *Model) builtIn(within ast.Node, state ast.Expr, steps int) *model.Call {
	if state == nil || steps == 0 || !syntax.Contains(within, state.Pos()) {
		return nil
	}
	var from []ast.Expr
	if c := m.CallAt(ast.Unparen(state)); c != nil {
		switch kind, ok := model.RoleOf[catalog.Source](c.Callee); {
		case ok && (kind == catalog.Node || kind == catalog.Seeded && !slices.ContainsFunc(c.Args, m.varies)):
			return c
		case ok && (kind == catalog.Wrapping || kind == catalog.Counting):
			from = c.Args[:1]
		case c.Body != nil:
			within = c.Body.Syntax
			for _, returned := range m.Returns(c.Body) {
				from = append(from, returned.From)
			}
		}
	} else if v := m.VariableOf(state); v != nil && v.Kind() == types.LocalVar && syntax.Contains(within, v.Pos()) && !m.isKept(v, within) {
		for _, assigned := range m.Reaching(v, state.Pos()) {
			from = append(from, assigned.Expr)
		}
	} else if v != nil {
		from = m.overwritten(v, within, state.Pos())
	}
	for _, e := range from {
		if built := m.builtIn(within, e, steps-1); built != nil {
			return built
		}
	}
	return nil
}

// overwritten returns what a function always assigns to a field or a package-level variable before a place:
//
//	g.node, err = snowflake.NewNode(1)
//	return g.node.Generate()
func (m *Model) overwritten(v *types.Var, within ast.Node, before token.Pos) (from []ast.Expr) {
	if fn, ok := within.(*ast.FuncDecl); ok && (v.Kind() == types.PackageVar || v.IsField() && fn.Recv != nil) {
		for _, s := range fn.Body.List {
			if syntax.Is[*ast.IfStmt](s) && len(from) == 0 {
				break // which may return early, once the state is built
			} else if assign, ok := s.(*ast.AssignStmt); ok && s.End() < before && m.VariableOf(assign.Lhs[0]) == v {
				from = assign.Rhs[:1]
			}
		}
	}
	return from
}

// isKept reports whether a local is put where a later call can find it, as state that is built on first use is:
//
//	g.node = node
//	nodes.Store(shard, node)
//	return &Generator{node: node}
func (m *Model) isKept(v *types.Var, within ast.Node) (kept bool) {
	isLocal := func(e ast.Expr) bool { return m.VariableOf(e) == v }
	ast.Inspect(within, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if i := slices.IndexFunc(node.Rhs, isLocal); i >= 0 {
				target := m.VariableOf(node.Lhs[i])
				kept = kept || target == nil || target.Kind() != types.LocalVar
			}
		case *ast.CompositeLit:
			for _, val := range m.FieldsOf(node) {
				kept = kept || isLocal(val)
			}
		case *ast.CallExpr:
			callee := m.CalleeAt(node)
			kept = kept || callee != nil && callee.Words.Has("store", "put", "set", "swap") && slices.ContainsFunc(node.Args, isLocal)
		}
		return !kept
	})
	return kept
}

// varies reports whether a seed may be anything but a constant or the clock.
func (m *Model) varies(seed ast.Expr) bool {
	if m.Info.Types[seed].Value != nil {
		return false
	}
	switch e := ast.Unparen(seed).(type) {
	case *ast.Ident:
		if v := m.VariableOf(e); v != nil && v.Kind() == types.LocalVar {
			if from := m.Reaching(v, e.Pos()); len(from) == 1 && from[0].Expr != nil && m.Info.Types[from[0].Expr].Value != nil {
				return false
			}
		}
	case *ast.CompositeLit:
		return slices.ContainsFunc(e.Elts, m.varies)
	case *ast.BinaryExpr:
		return m.varies(e.X) || m.varies(e.Y)
	case *ast.CallExpr:
		if m.Info.Types[e.Fun].IsType() {
			return m.varies(e.Args[0])
		} else if c := m.CallAt(e); c != nil && model.HasRole[catalog.Digest](c.Callee) && c.Recv != nil {
			return m.varies(c.Recv) // t.UnixNano(), where t may be a parameter
		}
	}
	return !slices.ContainsFunc(m.CloseOver(m.Eval(seed), nil).Wholes(model.Entropy), func(p value.Part) bool { return p.Text == "time.Now" })
}

// runsOnce reports whether a function is main or init, which nothing else runs beside or again.
func runsOnce(fn *flow.Function) bool {
	return fn.Obj != nil && fn.Sig.Recv() == nil && (fn.Obj.Name() == "init" || fn.Obj.Name() == "main")
}

// Unguarded returns the package-level variable with the state that a draw changes with no lock, although it is not safe for concurrent use, or nil.
func (m *Model) Unguarded(d Draw) *types.Var {
	origins := m.Origins(d.State, 2)
	var once *types.Var
	if getter := m.CallAt(m.texts.Original(d.State)); getter != nil {
		body := getter.Body
		if made := m.CallAt(m.texts.Original(getter.Expr.Fun)); made != nil && made.Callee != nil && made.Callee.Symbol == "sync.OnceValue" {
			target, _ := m.TargetOf(made.Args[0])
			body, once = target.Body, m.sharedIn(getter.Expr.Fun)
		}
		if body != nil {
			for _, returned := range m.Returns(body) {
				origins = append(origins, returned.From)
			}
		}
	}
	for _, origin := range origins {
		if v := cmp.Or(m.sharedIn(origin), once); v != nil && m.isUnsafe(origin) && !m.isLocked(d.Call.Call, 3) {
			return v
		}
	}
	return nil
}

// sharedIn returns the package-level variable that an expression is, or is a field of. A method's receiver may be any of its type:
//
//	var Default = NewGenerator()
//	func (g *Generator) Next() ulid.ULID { return ulid.MustNew(ulid.Now(), g.entropy) }
func (m *Model) sharedIn(e ast.Expr) *types.Var {
	switch v := m.VariableOf(e); {
	case v == nil:
	case v.Kind() == types.PackageVar:
		return v
	case v.IsField() && syntax.Is[*ast.SelectorExpr](e):
		return m.sharedIn(e.(*ast.SelectorExpr).X)
	case v.Kind() == types.RecvVar:
		for _, name := range m.Pass.Pkg.Scope().Names() {
			if shared, ok := m.Pass.Pkg.Scope().Lookup(name).(*types.Var); ok && syntax.NamedType(shared.Type()) == syntax.NamedType(v.Type()) {
				return shared
			}
		}
	}
	return nil
}

func (m *Model) isUnsafe(state ast.Expr) bool {
	return slices.ContainsFunc(m.Origins(state, 2), func(e ast.Expr) bool {
		kind, ok := model.RoleOf[catalog.Source](m.CalleeAt(e))
		if ok && kind == catalog.Wrapping {
			return slices.ContainsFunc(m.Origins(m.CallAt(e).Arg(0), 2), func(inner ast.Expr) bool {
				return model.HasRole[catalog.Source](m.CalleeAt(inner))
			})
		}
		return ok && kind == catalog.Counting
	})
}

// isOwnCopy reports whether each call of a function has a lock of its own: a local one, or a field of a receiver that is passed by value.
func (m *Model) isOwnCopy(lock ast.Expr, fn *flow.Function) bool {
	if typ := m.Info.TypeOf(lock); typ == nil || !syntax.IsType(typ, "sync", "Mutex") && !syntax.IsType(typ, "sync", "RWMutex") {
		return false
	}
	for v := m.VariableOf(lock); v != nil && syntax.Is[*types.Struct](v.Type().Underlying()); v = m.VariableOf(lock) {
		selector, ok := lock.(*ast.SelectorExpr)
		if !ok {
			return syntax.Contains(fn.Syntax, v.Pos())
		} else if m.Info.Selections[selector] == nil || m.Info.Selections[selector].Indirect() {
			break
		}
		lock = selector.X
	}
	return false
}

// isLocked reports whether a lock is held at a call: one that its function takes, or that all the callers of an unexported one hold.
// A literal that is handed to a function named for locking or for running once counts too.
func (m *Model) isLocked(c *flow.Call, depth int) bool {
	fn := c.Caller
	if fn == nil || runsOnce(fn) {
		return true
	}
	held := false
	for _, earlier := range m.CallsIn(fn, fn.TopLevel().Syntax.Pos()) {
		if earlier.Expr.Pos() >= c.Expr.Pos() {
			break
		} else if earlier.Callee == nil || earlier.Func == nil {
			continue
		}
		_, isStatement := earlier.Cur.Parent().Node().(*ast.ExprStmt)
		switch words := earlier.Callee.Words; {
		case earlier.Func.Name() == "RLock": // which others hold too
		case m.isOwnCopy(earlier.Recv, fn):
		case words.Has("lock", "acquire"), earlier.Callee.Owner() == "Once" && syntax.Contains(earlier.Expr, c.Expr.Pos()):
			held = true
		case words.Has("unlock") && isStatement && syntax.Contains(earlier.Cur.Parent().Parent().Node(), c.Expr.Pos()):
			held = false
		}
	}
	if held || depth == 0 || fn.Obj == nil || fn.Obj.Exported() || len(fn.CalledAt) == 0 {
		return held
	}
	return !slices.ContainsFunc(fn.CalledAt, func(outer *flow.Call) bool { return !m.isLocked(outer, depth-1) })
}
