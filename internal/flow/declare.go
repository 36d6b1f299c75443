package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

func (w *walker) indexValueSpec(cur *syntax.Cursor, spec *ast.ValueSpec) {
	if typ := w.Info.TypeOf(spec.Type); len(spec.Values) == 0 && typ != nil && syntax.StructOf(typ) == typ.Underlying() {
		w.Constructions = append(w.Constructions, cur.Child(spec.Type))
	}
	for i, id := range spec.Names {
		if len(spec.Values) > 0 {
			w.assignVar(cur, id, w.sourceAt(spec.Values, i, len(spec.Names)))
		} else if w.current != nil {
			w.update(cur, id, func() value.Value { return w.model.Zero(w.Info.TypeOf(id)) })
		}
	}
}

func (w *walker) indexLiteral(cur *syntax.Cursor, lit *ast.CompositeLit) {
	typ := w.Info.TypeOf(lit)
	if typ == nil {
		return
	}
	w.Constructions = append(w.Constructions, cur)
	w.convertElements(lit, typ)
	for field, e := range w.FieldsOf(lit) {
		w.assignField(Assignment{Field: field, Holder: typ, Cur: cur, from: w.resultOf(e, 0)}, func() value.Value {
			return w.Eval(e).Mark(value.Row, value.Text)
		})
	}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && syntax.IsMap(typ) {
			if key, ok := w.ConstantString(pair.Key); ok {
				w.record(Assignment{Form: KeyForm, Name: key, Holder: typ, Cur: cur, from: w.resultOf(pair.Value, 0)})
			}
		}
	}
}

func (w *walker) indexRange(cur *syntax.Cursor, loop *ast.RangeStmt) {
	over := w.Info.TypeOf(loop.X)
	if over == nil {
		return
	}
	if syntax.IsText(over) {
		w.current.noteCheck(loop.X, loop.X, Either) // a loop over the characters
	}
	if loop.Key != nil {
		w.update(cur, loop.Key, func() value.Value {
			if syntax.IsMap(over) {
				return value.OrUnknown(value.TakeMarked(w.Eval(loop.X), value.MapKey))
			}
			if isChannel(over) {
				return value.OrUnknown(w.Eval(loop.X))
			}
			return value.Opaque
		})
	}
	if loop.Value != nil {
		w.update(cur, loop.Value, func() value.Value {
			if syntax.IsText(over) {
				return w.model.Derive(w.Eval(loop.X))
			}
			if syntax.IsMap(w.Info.TypeOf(loop.Value)) {
				return w.Eval(loop.X) // with the keys of the inner maps
			}
			return value.OrUnknown(w.Eval(loop.X).Filter(func(s value.Shape) bool { return len(s) == 0 || !s[0].Has(value.MapKey) }))
		})
	}
}

func (w *walker) indexTypeSwitch(cur *syntax.Cursor, stmt *ast.TypeSwitchStmt) {
	guard, ok := stmt.Assign.(*ast.AssignStmt)
	if !ok {
		return
	}
	for _, clause := range stmt.Body.List {
		if v, ok := w.Info.Implicits[clause].(*types.Var); ok {
			w.define(v, &def{at: guard.End(), cur: cur, compute: func() value.Value { return w.Eval(guard.Rhs[0]) }})
		}
	}
}
