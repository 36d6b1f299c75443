package gosql

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
)

// handOver gives values to code out of sight. If that returns one thing that is no error,
// it may only have wrapped them, so they are executed when that thing is: newMigration(sql).
func (w *walker) handOver(c call, receiver value) value {
	if w.onlyTells(c.CallExpr) {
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
		if t, ok := arg.(text); ok && runnable(t) && t.hasVerb() {
			return []value{w.format(t, leftVerb(), w.texts(c, i+1))}
		}
	}
	return c.args
}

var (
	tellingName = lazy.Regexp(`^(Write|Fprint|Print|Errorf$|Fatal|Panic|Sort)`)
	// writesText matches those that may write to a builder of a statement.
	writesText = lazy.Regexp(`^(WriteString|Fprintf)$`)
)

// onlyTells reports whether a call logs, prints or looks at what it is given, or makes an error of it.
func (c *code) onlyTells(call *ast.CallExpr) bool {
	callee, _ := c.Referent(call.Fun).(*types.Func)
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	pkg := callee.Pkg().Path()
	takesError := slices.ContainsFunc(call.Args, func(e ast.Expr) bool { t := c.Info.TypeOf(e); return t != nil && syntax.IsError(t) })
	result, _ := c.Info.TypeOf(call).(*types.Basic)
	looks := (pkg == "strings" || pkg == "bytes" || pkg == "slices") && result != nil && !isString(result) // Contains, Index
	matches := pkg == "regexp" && !strings.HasPrefix(callee.Name(), "Replace")
	return takesError || looks || matches || strings.HasSuffix(pkg, "errors") || pkg == "sort" ||
		tellingName().MatchString(callee.Name()) || c.CalleeOf(callee).Logs
}
