package flow

import (
	"go/ast"
	"go/types"
)

func (t *tracer) indexRange(cur *Cursor, loop *ast.RangeStmt) {
	over := t.info.TypeOf(loop.X)
	if over == nil {
		return
	}
	if isText(over) {
		t.noteCheck(loop.X)
	}
	if loop.Key != nil {
		t.update(cur, loop.Key, func() Value {
			if isMap(over) {
				return orUnknown(takeMarked(t.eval(loop.X), mapKey))
			}
			return unknown
		})
	}
	if loop.Value != nil {
		t.update(cur, loop.Value, func() Value {
			if isText(over) {
				return t.eval(loop.X).only(Entropy)
			}
			if isMap(t.info.TypeOf(loop.Value)) {
				return t.eval(loop.X) // with the keys of the inner maps
			}
			return orUnknown(t.eval(loop.X).filter(func(s Shape) bool { return len(s) == 0 || !s[0].Has(mapKey) }))
		})
	}
}

func (t *tracer) indexTypeSwitch(cur *Cursor, stmt *ast.TypeSwitchStmt) {
	guard, ok := stmt.Assign.(*ast.AssignStmt)
	if !ok {
		return
	}
	for _, clause := range stmt.Body.List {
		if v, ok := t.info.Implicits[clause].(*types.Var); ok {
			t.define(v, &def{at: guard.End(), cur: cur, block: stmt, compute: func() Value { return t.eval(guard.Rhs[0]) }})
		}
	}
}
