package gosql

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/model"
)

// A Builder is a call that changes the schema without SQL, as those of gorm's Migrator do.
type Builder struct {
	Call            *ast.CallExpr
	Creates, Alters []string // tables, each as a [names.Key]
}

// A Run is one execution of a builder.
type Run struct {
	Call *ast.CallExpr
	Root string // as in [layout.Step]
}

// Order returns the executions of a package's builders on the way up, for all databases together.
// If a bound ends the walk, it returns each of them once, in the order of the source.
func Order(pkg *model.Package, builders []Builder) (runs []Run) {
	byCall := map[ast.Node]*Builder{}
	for i := range builders {
		byCall[builders[i].Call] = &builders[i]
	}
	c := index(&code{Package: pkg, builders: byCall})
	if c == nil {
		return nil
	}
	all, cutOff := c.walk(anyDatabase, &databases{})
	if cutOff != nil {
		for _, b := range builders {
			runs = append(runs, Run{Call: b.Call})
		}
		return runs
	}
	for _, e := range slices.DeleteFunc(all, func(e emitted) bool { return e.builder == nil }) {
		runs = append(runs, Run{e.builder, e.Root})
	}
	return runs
}

// build notes that a call is executed, if it is a builder.
func (w *walker) build(call *ast.CallExpr) {
	if b := w.builders[call]; b != nil {
		w.emitScript(&script{literal: call.Rparen, builder: call, creates: b.Creates, alters: b.Alters}, step{})
	}
}
