package gosql

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// eval returns the value of an expression, and executes what its calls do.
func (w *walker) eval(e ast.Expr) value {
	if e == nil || !w.spend(1) {
		return nil
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			return w.literal(e)
		}
	case *ast.Ident:
		return w.named(e)
	case *ast.SelectorExpr:
		return w.selected(e)
	case *ast.BinaryExpr:
		if e.Op == token.ADD && isString(w.Info.TypeOf(e)) {
			return w.concat(w.eval(e.X), e.X, e.Y)
		}
		w.force(w.eval(e.X))
		w.force(w.eval(e.Y))
	case *ast.CompositeLit:
		return w.composite(e)
	case *ast.FuncLit:
		return function{signature: e.Type, body: e.Body, outer: w.frame}
	case *ast.CallExpr:
		return w.call(e)
	case *ast.IndexExpr:
		if w.Info.Types[e.Index].IsType() {
			return w.eval(e.X)
		}
		return w.indexed(e)
	case *ast.UnaryExpr:
		return w.eval(e.X)
	case *ast.StarExpr:
		return w.eval(e.X)
	case *ast.SliceExpr:
		return w.eval(e.X)
	case *ast.TypeAssertExpr:
		return w.eval(e.X)
	}
	return w.constant(e)
}

// constant returns a number, or a string that another package declares. Its DDL is that package's.
func (w *walker) constant(e ast.Expr) value {
	switch c := w.Info.Types[e].Value; {
	case c == nil:
	case c.Kind() == constant.Int:
		return w.textAt(e, c.String())
	case c.Kind() == constant.String:
		return w.textAt(e, constant.StringVal(c))
	}
	return nil
}

// indexed takes a local number for unknown unless a range gave it, since the walk does not count.
func (w *walker) indexed(e *ast.IndexExpr) value {
	holder, key := w.eval(e.X), w.eval(e.Index)
	if local := w.frame.find(w.Referent(e.Index)); local != nil && !local.ranges && !isString(w.Info.TypeOf(e.Index)) {
		key = nil
	}
	v := element(holder, key)
	w.weigh(v)
	return v
}

// evalAs evaluates what a field or parameter is given.
func (w *walker) evalAs(name string, e ast.Expr) value {
	if wordsOf(name).Has("up", "migrate", "apply", "forward") {
		return w.forward(e)
	}
	return w.eval(e)
}

// forward evaluates what stands where a migration's way up does, so that it counts even if it is named revertKeys.
func (w *walker) forward(e ast.Expr) value {
	if id, ok := e.(*ast.Ident); ok && isUndo(id.Name) && !wordsOf(id.Name).Has("down") {
		if d := w.declarationOf(w.Info.Uses[id]); d != nil {
			return w.global(d)
		}
	}
	return w.eval(e)
}

func (w *walker) concat(left value, x, y ast.Expr) value {
	right := w.eval(y)
	if runnable(right) && !runnable(left) {
		return each(right, func(right value) value { return w.join(w.orOpen(left, x), w.orOpen(right, y)) })
	}
	if !runnable(left) {
		return w.join(w.orOpen(left, x), w.orOpen(right, y))
	}
	return each(left, func(left value) value { return w.join(w.orOpen(left, x), w.orOpen(right, y)) })
}

func (w *walker) named(id *ast.Ident) value {
	obj := w.Info.Uses[id]
	var v value
	if local := w.frame.find(obj); local != nil {
		v = local.value
	} else if d := w.declarationOf(obj); d != nil {
		v = w.global(d)
		if s, ok := plain(v); ok && !strings.ContainsAny(s, " \n") {
			return w.textAt(id, s) // a name that many statements share is at fault in one of them
		}
	}
	if v == nil {
		if s, _ := w.ConstantString(id); w.declarationOf(obj) == nil || !mentionsDDL(s) {
			return w.constant(id)
		}
	}
	if runnable(v) && (isUndo(id.Name) || !w.isFor(dialectsIn(id.Name))) {
		return nil
	}
	return v
}

func (w *walker) selected(e *ast.SelectorExpr) value {
	if w.Info.Selections[e] == nil {
		return w.constant(e)
	}
	holder := w.force(w.eval(e.X))
	if d := w.declarationOf(w.Info.Uses[e.Sel]); d != nil && !isUndo(d.name) {
		return bound(w.global(d), holder)
	}
	return w.member(holder, e.Sel.Name)
}

// force executes what a call out of sight was given, now that its result is used: db.Exec(q).Error.
func (w *walker) force(v value) value {
	if l, ok := v.(*list); ok && l.kind == wrapped {
		w.run(l)
		return nil
	}
	return v
}

func (w *walker) composite(lit *ast.CompositeLit) value {
	t := w.Info.TypeOf(lit)
	if t == nil {
		return nil
	}
	if syntax.StructOf(t) != nil {
		return w.record(lit, syntax.NamedType(t))
	}
	l := &list{kind: sequence}
	for i, e := range lit.Elts {
		key, within := strconv.Itoa(i), w.step.within(e.Pos())
		if pair, ok := e.(*ast.KeyValueExpr); !ok {
			within.place = place{lit.Pos(), i}
		} else {
			if w.matches(pair.Key) == fails {
				continue
			}
			key, _ = plain(w.eval(pair.Key))
			e, within.version = pair.Value, layout.Version(key)
		}
		if v := w.evalIn(within, e); v != nil {
			l.items = append(l.items, item{key, v})
		}
	}
	if _, keyed := t.Underlying().(*types.Map); keyed {
		slices.SortStableFunc(l.items, func(a, b item) int { return layout.CompareVersions(layout.Version(a.key), layout.Version(b.key)) })
	}
	return l
}

// evalIn evaluates an element of a list, which may be a migration.
func (w *walker) evalIn(s step, e ast.Expr) value {
	outer := w.step
	w.step.path = s.path
	v := w.forward(e)
	w.step = outer
	if !w.weigh(v) {
		return nil
	}
	if t, ok := v.(text); ok && !runnable(t) {
		return v
	}
	return inStep(v, s)
}

// record evaluates a struct without its way down, or returns nil for one that is for another database.
//
//	{Version: 3, Up: …, Down: …}
//	{stmts: …, flavor: &flavorMySQL}
//	{Postgres: …, SQLite: …}
func (w *walker) record(lit *ast.CompositeLit, named *types.TypeName) value {
	l := &list{kind: record, named: named}
	var version []string
	forThis := true
	for field, e := range w.FieldsOf(lit) {
		words := wordsOf(field.Name())
		if isUndo(field.Name()) || isProse(field.Name()) {
			continue
		}
		v := w.evalAs(field.Name(), e)
		if !w.weigh(v) || runnable(v) && !w.isFor(dialectsIn(field.Name())) {
			continue
		}
		if name, ok := plain(v); ok && (slices.Equal(words, []string{"version"}) || field.Name() == "Id") { // the latter is sql-migrate's
			version = layout.Version(name)
		} else if !runnable(v) && words.Has("flavor", "dialect", "dialects", "driver", "drivers", "engine", "database", "backend", "only") {
			forThis = forThis && w.matches(e) != fails
		}
		if v != nil {
			l.items = append(l.items, item{field.Name(), v})
		}
	}
	switch {
	case !forThis && runnable(l):
		return nil
	case version != nil:
		return inStep(l, w.step.within(lit.Pos()).numbered(version))
	}
	return l
}
