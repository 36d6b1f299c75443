package gosql

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// invoke walks a function's body and returns its first result.
func (w *walker) invoke(fn function, args []value) value {
	if slices.ContainsFunc(w.stack, func(running function) bool { return running.body == fn.body }) {
		w.recursed++
		return nil
	}
	if w.repeats(fn, args) {
		return nil
	}
	if w.spend(len(w.stack) / 8); len(w.stack) == maxDepth {
		w.stop()
	}
	caller, outer, owner := w.frame, w.step, w.owner
	w.frame, w.stack = &frame{variables: map[types.Object]*variable{}, outer: fn.outer}, append(w.stack, fn)
	if fn.step.path != "" {
		w.step.path = fn.step.path
	}
	w.step.place = cmp.Or(w.step.place, fn.step.place)
	if fn.step.version != nil {
		w.step.version = fn.step.version
	}
	if d := fn.declaration; d != nil {
		w.entered[d] = true
		if isReset(d.name) {
			w.owner = d
		} else if isRunner(d.name) && fn.step.path == "" && w.step.version == nil && !slices.ContainsFunc(args, runnable) {
			w.step = step{}.within(d.node.Pos())
		}
		w.bind(d.node.(*ast.FuncDecl).Recv, []value{fn.receiver})
	}
	w.bind(fn.signature.Params, args)
	w.bind(fn.signature.Results, nil)
	w.block(fn.body.List)
	result := listOf(choice, w.frame.results...)
	if runnable(result) {
		delete(w.visits, visit{fn.declaration, outer.path})
	}
	if fn.step.path != "" && runnable(result) {
		result = inStep(result, fn.step)
	}
	w.frame, w.step, w.owner, w.stack = caller, outer, owner, w.stack[:len(w.stack)-1]
	return result
}

// repeats reports whether a call of a function that only executes is one too many of the same.
func (w *walker) repeats(fn function, args []value) bool {
	isKnown := func(v value) bool { _, known := plain(v); return known || runnable(v) }
	if fn.declaration == nil || !fn.declaration.leadsToDDL || fn.step.path != "" || isKnown(fn.receiver) || slices.ContainsFunc(args, isKnown) {
		return false
	}
	w.visits[visit{fn.declaration, w.step.path}]++
	return w.visits[visit{fn.declaration, w.step.path}] > maxVisits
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
