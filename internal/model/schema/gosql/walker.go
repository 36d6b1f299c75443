package gosql

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema"
)

// A walker runs a package's code for one database.
type walker struct {
	*code
	dialect schema.Dialect
	seen    *databases
	globals map[*declaration]value
	entered map[*declaration]bool
	visits  map[visit]int

	root     *declaration
	owner    *declaration // the root, or the function below it that resets the database
	step     step
	frame    *frame
	stack    []function
	branches int // open ones that are not decided
	loops    int // open ones whose rounds are not known
	recursed int // calls so far of a function that was running

	out         []emitted
	literals    map[token.Pos]bool // whose DDL has been executed
	onlyNew     bool               // DDL that has been executed is passed over
	initialises bool               // InitSchema was called
	spent       int
	cutOff      *source.Site
}

// A visit is a call of a function, with no known argument, in one step.
type visit struct {
	function *declaration
	step     string
}

// maxVisits is how many of the same are walked. More would only execute the same statements again.
const maxVisits = 4

// The bounds of a walk. A list of 10,000 migrations is within them.
const (
	maxWork  = 3_000_000
	maxDepth = 2000
)

// spend counts work, and reports whether the walk goes on.
func (w *walker) spend(work int) bool {
	w.spent += work
	if w.spent > maxWork {
		w.stop()
	}
	return w.cutOff == nil
}

// weigh spends work for all that a value holds, so that no list grows past the bound by holding another twice.
func (w *walker) weigh(v value) bool {
	l, ok := v.(*list)
	return w.spend(1) && !(ok && slices.ContainsFunc(l.items, func(it item) bool { return !w.weigh(it.value) }))
}

func (w *walker) stop() {
	if start := w.root.node.Pos(); w.cutOff == nil {
		w.cutOff = new(w.Scope.Site(syntax.Span{From: start, To: start + 1}))
	}
}

// run executes all that a value holds, as code out of sight would.
func (w *walker) run(v value) {
	if !w.spend(1) {
		return
	}
	switch v := v.(type) {
	case text:
		w.emit(v)
	case function:
		w.run(w.invoke(v, nil))
	case *list:
		w.runList(v)
	}
}

// runList runs a migration that is a type through its methods, and any other list item by item.
func (w *walker) runList(l *list) {
	for _, item := range l.items {
		w.run(item.value)
	}
	if l.named == nil || l.step.path == "" && w.step.path == "" {
		return
	}
	for _, method := range w.methods[l.named] {
		if method.isRoot {
			w.run(bound(w.global(method), l))
		}
	}
}

// global returns the value of a top-level declaration, or nil if it is for another database.
func (w *walker) global(d *declaration) value {
	if d.leadsToDDL && !w.declaredForThis(d) {
		return nil
	}
	if fn, ok := d.node.(*ast.FuncDecl); ok {
		return function{declaration: d, signature: fn.Type, body: fn.Body}
	}
	if d.embeds != "" {
		return w.textAt(d.node, d.embeds)
	}
	v, known := w.globals[d]
	if !known {
		frame, step := w.frame, w.step
		w.globals[d], w.frame, w.step.path = nil, nil, ""
		v = w.eval(d.node.(ast.Expr))
		w.globals[d], w.frame, w.step = v, frame, step
	}
	return v
}
