package gosql

import (
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// A call is one whose operands have been evaluated.
type call struct {
	*ast.CallExpr
	callee    *types.Func // nil for a variable
	signature *types.Signature
	args      []value
}

func (w *walker) call(e *ast.CallExpr) value {
	if w.Info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return w.eval(e.Args[0])
	}
	if name := w.Builtin(e); name != "" {
		return w.builtin(name, e)
	}
	c := call{CallExpr: e}
	c.callee, _ = w.Referent(e.Fun).(*types.Func)
	if t := w.Info.TypeOf(e.Fun); t != nil {
		c.signature, _ = t.Underlying().(*types.Signature)
	}
	if isUndo(w.NameOf(e.Fun)) {
		return nil
	}
	if len(e.Args) == 3 && syntax.IsBool(w.Info.TypeOf(e.Args[0])) { // ternary(isMySQL, a, b)
		if t := w.decide(e.Args[0]); t != undecided {
			return w.eval(e.Args[t])
		}
	}
	receiver, target := w.callee(c)
	c.args = w.arguments(c)
	if v, ok := w.stringCall(c, receiver); ok {
		return v
	}
	if target != nil && w.enters(c, target) {
		return each(target, func(v value) value {
			if fn, ok := v.(function); ok {
				return w.invoke(fn, w.packed(c))
			}
			return w.handOver(c, v)
		})
	}
	return w.handOver(c, receiver)
}

// callee evaluates what stands before a call's arguments.
func (w *walker) callee(c call) (receiver, target value) {
	selector, ok := ast.Unparen(c.Fun).(*ast.SelectorExpr)
	if !ok || w.Info.Selections[selector] == nil {
		return nil, w.eval(c.Fun)
	}
	receiver = w.force(w.eval(selector.X))
	if d := w.declarationOf(c.callee); c.callee != nil && d != nil {
		return receiver, each(receiver, func(receiver value) value { return bound(w.global(d), receiver) })
	}
	if target = w.member(receiver, selector.Sel.Name); target != nil || c.callee == nil {
		return nil, target
	}
	return receiver, nil
}

// arguments evaluates a call's arguments, but not its way down, and gives them the version that stands beside them.
//
//	goose.AddMigrationContext(up, down)
//	goose.NewGoMigration(7, &goose.GoFunc{RunTx: up}, nil)
func (w *walker) arguments(c call) []value {
	args := make([]value, len(c.Args))
	var version []string
	for i, e := range c.Args {
		name := ""
		if c.signature != nil && c.signature.Params().Len() > 0 {
			name = c.signature.Params().At(min(i, c.signature.Params().Len()-1)).Name()
		}
		if isUndo(name) || i == 1 && w.registersPair(c) {
			continue
		}
		if args[i] = w.eval(e); runnable(args[i]) && !w.isFor(dialectsIn(name)) {
			args[i] = nil
		}
		if s, ok := plain(args[i]); ok && version == nil && wordsOf(name).Has("version", "filename") {
			version = layout.Version(path.Base(s))
		}
	}
	for i, arg := range args {
		if version != nil && runnable(arg) {
			args[i] = inStep(arg, step{w.step.within(c.Pos()).path, version})
		}
	}
	return args
}

// registersPair matches go-pg's migrations.MustRegisterTx(up, down), whose parameters have no names of their own.
func (w *walker) registersPair(c call) bool {
	isFunc := func(e ast.Expr) bool {
		t := w.Info.TypeOf(e)
		if t != nil {
			t = t.Underlying()
		}
		_, ok := t.(*types.Signature)
		return ok
	}
	return len(c.Args) == 2 && wordsOf(w.NameOf(c.Fun)).Has("register") && isFunc(c.Args[0]) && isFunc(c.Args[1]) &&
		c.callee != nil && !w.Owns(c.callee.Pkg())
}

// packed returns the arguments with the variadic ones as one list.
func (w *walker) packed(c call) []value {
	if c.signature == nil || !c.signature.Variadic() || c.Ellipsis.IsValid() || len(c.args) < c.signature.Params().Len()-1 {
		return c.args
	}
	last := c.signature.Params().Len() - 1
	rest := slices.Clone(c.args[last:])
	for i := range rest {
		if rest[i] == nil {
			rest[i] = w.orOpen(nil, c.Args[last+i])
		}
	}
	return append(c.args[:last:last], listOf(sequence, rest...))
}

// enters reports whether a function's body is worth walking: it leads to DDL, or makes a piece of it, or a function.
func (w *walker) enters(c call, target value) bool {
	fn, ok := target.(function)
	if !ok || fn.declaration == nil || fn.declaration.leadsToDDL {
		return true
	}
	if c.signature == nil || c.signature.Results().Len() == 0 {
		return false
	}
	result := c.signature.Results().At(0).Type()
	_, givesFunc := result.Underlying().(*types.Signature)
	return givesFunc || isString(syntax.ElementOf(result)) && !slices.ContainsFunc(c.args, runnable) && len(w.stack) < maxHelperDepth
}

// maxHelperDepth is the depth of calls past which a string that is no DDL is left open.
const maxHelperDepth = 12

// invoke walks a function's body and returns its first result.
func (w *walker) invoke(fn function, args []value) value {
	if slices.ContainsFunc(w.stack, func(running function) bool { return running.body == fn.body }) {
		w.recursed++
		return nil
	}
	if w.spend(len(w.stack) / 8); len(w.stack) == maxDepth {
		w.stop()
	}
	caller, step, owner := w.frame, w.step, w.owner
	w.frame, w.stack = &frame{variables: map[types.Object]*variable{}, outer: fn.outer}, append(w.stack, fn)
	if fn.step.path != "" {
		w.step.path = fn.step.path
	}
	if fn.step.version != nil {
		w.step.version = fn.step.version
	}
	if d := fn.declaration; d != nil {
		if w.entered[d] = true; isReset(d.name) {
			w.owner = d
		}
		w.bind(d.node.(*ast.FuncDecl).Recv, []value{fn.receiver})
	}
	w.bind(fn.signature.Params, args)
	w.bind(fn.signature.Results, nil)
	w.block(fn.body.List)
	result := listOf(choice, w.frame.results...)
	if fn.step.path != "" && runnable(result) {
		result = inStep(result, fn.step)
	}
	w.frame, w.step, w.owner, w.stack = caller, step, owner, w.stack[:len(w.stack)-1]
	return result
}

func (w *walker) bind(fields *ast.FieldList, args []value) {
	if fields == nil {
		return
	}
	i := 0
	for _, field := range fields.List {
		for _, name := range field.Names {
			if w.declare(name, nil); i < len(args) {
				w.declare(name, args[i])
			}
			i++
		}
	}
}

// handOver gives values to code out of sight. If that returns one thing that is no error,
// it may only have wrapped them, so they are executed when that thing is: newMigration(sql).
func (w *walker) handOver(c call, receiver value) value {
	if w.onlyTells(c) {
		return nil
	}
	if selector, ok := c.Fun.(*ast.SelectorExpr); ok && w.Info.Selections[selector] != nil && slices.ContainsFunc(c.args, runnable) &&
		!w.isFor(dialectsIn(w.NameOf(selector.X))) {
		return nil // sqliteMigrations.Register(…)
	}
	given := w.formatted(c)
	if l, ok := receiver.(*list); ok && (l.kind != record || l.step.path != "") || !ok && runnable(receiver) {
		given = append([]value{receiver}, given...)
	}
	if w.NameOf(c.Fun) == "InitSchema" {
		start := len(w.out)
		w.run(listOf(sequence, given...))
		for i := range w.out[start:] {
			w.out[start+i].initial = true
		}
		w.initialises = true
		return nil
	}
	result := w.Info.TypeOf(c.CallExpr)
	if tuple, many := result.(*types.Tuple); many && tuple.Len() > 0 && isString(tuple.At(0).Type()) {
		result = tuple.At(0).Type()
	}
	switch _, many := result.(*types.Tuple); {
	case result != nil && isString(result) && slices.ContainsFunc(given, isStatement): // db.Rebind(q)
		return given[slices.IndexFunc(given, isStatement)]
	case wordsOf(w.NameOf(c.Fun)).Has("split") && slices.ContainsFunc(given, isStatement): // strings.Split(q, ";")
		return listOf(sequence, given[slices.IndexFunc(given, isStatement)])
	case result != nil && !many && !syntax.IsError(result) && !isString(result):
		return listOf(wrapped, given...)
	}
	w.run(listOf(sequence, given...))
	return nil
}

// isStatement reports whether a value is DDL, or one of several statements.
func isStatement(v value) bool {
	if l, ok := v.(*list); ok && l.kind == choice {
		return isStatement(l.items[0].value)
	}
	_, isText := v.(text)
	return isText && runnable(v)
}

// formatted returns the arguments, with a format of DDL applied to those after it: execf(tx, "DROP TABLE %s", name).
func (w *walker) formatted(c call) []value {
	for i, arg := range c.args {
		if t, ok := arg.(text); ok && runnable(t) && leftVerb.MatchString(t.String()) {
			return []value{w.format(t, leftVerb, w.texts(c, i+1))}
		}
	}
	return c.args
}

var tellingName = regexp.MustCompile(`^(Write|Fprint|Print|Errorf$|Fatal|Panic|Sort)`)

// onlyTells reports whether a call logs, prints or looks at what it is given, or makes an error of it.
func (w *walker) onlyTells(c call) bool {
	if c.callee == nil || c.callee.Pkg() == nil {
		return false
	}
	pkg := c.callee.Pkg().Path()
	takesError := slices.ContainsFunc(c.Args, func(e ast.Expr) bool { t := w.Info.TypeOf(e); return t != nil && syntax.IsError(t) })
	looks := (pkg == "strings" || pkg == "bytes" || pkg == "slices") && c.signature != nil && c.signature.Results().Len() == 1 &&
		!isString(c.signature.Results().At(0).Type()) && types.Identical(c.signature.Results().At(0).Type(), syntax.ElementOf(c.signature.Results().At(0).Type()))
	return takesError || looks || strings.HasSuffix(pkg, "errors") || pkg == "sort" ||
		pkg == "regexp" && !strings.HasPrefix(c.callee.Name(), "Replace") ||
		tellingName.MatchString(c.callee.Name()) || w.CalleeOf(c.callee).Logs
}
