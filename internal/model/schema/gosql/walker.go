package gosql

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/layout"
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

// An emitted step is one execution of a string.
type emitted struct {
	layout.Step
	step            step
	literal         token.Pos
	creates, alters []string // tables
	initial         bool     // it is run by InitSchema
}

// The bounds of a walk. One over 10,000 migrations spends a tenth of maxWork.
const (
	maxWork  = 3_000_000
	maxDepth = 2000
)

// spend counts work, and reports whether the walk goes on.
func (w *walker) spend(work int) bool {
	if w.spent += work; w.spent > maxWork {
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

// emit notes that a string is executed, if it is DDL or names a file of it.
func (w *walker) emit(t text) {
	e := emitted{step: t.step}
	if e.step.path == "" {
		e.step = w.step
	} else if e.step.version == nil {
		e.step.version = w.step.version
	}
	e.step.place = cmp.Or(w.step.place, e.step.place)
	if name, ok := plain(t); ok && isScriptName(name) {
		e.Include, e.literal = name, t.pieces[0].node
	} else if !runnable(t) || !w.fill(&e, w.format(t, leftVerb, nil)) {
		return
	}
	if w.onlyNew && w.literals[e.literal] {
		return
	}
	w.literals[e.literal] = !w.onlyNew
	w.out = append(w.out, e)
}

var beforeName = regexp.MustCompile(`(?i)\s(exists|table)$`)

// fill makes a script of a text, and reports whether that is DDL.
func (w *walker) fill(e *emitted, t text) bool {
	for i, p := range t.pieces {
		if p.open && i > 0 && beforeName.MatchString(t.pieces[i-1].text) {
			t.pieces[i].text = " " + p.text // the name comes in quotes
		}
	}
	e.Text = t.String()
	if !w.spend(len(e.Text)/64) || !isDDL(e.Text) {
		return false
	}
	e.creates, e.alters = tablesIn(creates, e.Text), tablesIn(alters, e.Text)
	offset := 0
	for _, p := range t.pieces {
		if p.text != "" {
			file := w.Scope.FileAt(p.node)
			declaration := syntax.DeclarationAt(file.Syntax, p.node)
			e.Spans = append(e.Spans, schema.Span{Offset: offset, File: file.Path, Declaration: declaration, Line: p.line, Column: p.column})
		}
		if p.ddl && e.literal == token.NoPos {
			e.literal = p.node
		}
		offset, e.Assembled = offset+len(p.text), e.Assembled || p.open
	}
	// What another entry point drops is dropped only on demand, like a table in reset.sql.
	e.File, e.Version = w.owner.file.Path+"#"+w.owner.name, e.step.version
	if e.step.path == "" && !strings.ContainsAny(w.owner.name, "0123456789") {
		e.Role = schema.Stray
	}
	if i := slices.IndexFunc(w.stack, inNumberedFile); i >= 0 && e.Version == nil {
		e.Version, e.Role = layout.Version(path.Base(w.stack[i].declaration.file.Path)), schema.Migration
	}
	return true
}

func inNumberedFile(fn function) bool {
	return fn.declaration != nil && layout.Version(path.Base(fn.declaration.file.Path)) != nil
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
