package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// An Assignment puts a value somewhere that has a name: a variable, field, constant map key or result.
type Assignment struct {
	Form     Form
	Name     string     // empty for a result
	Position int        // of a result
	Expr     ast.Expr   // gives the value; nil if a field is changed in place, as by +=
	Field    *types.Var // or the package-level variable
	Holder   types.Type // the struct whose field it is, or the map
	Base     ast.Expr   // the holder's value, unless the assignment is part of its literal
	Cur      *syntax.Cursor
	Function *Function

	from rvalue
}

// Value returns what is assigned.
func (a Assignment) Value() value.Value { return a.from.compute() }

// QualifiedName is Type.Field for a field of a named struct, and else the Name.
func (a Assignment) QualifiedName() string {
	if holder := syntax.NamedType(a.Holder); a.Form == FieldForm && holder != nil {
		return holder.Name() + "." + a.Name
	}
	return a.Name
}

// A Form is the kind of thing that a value is put into.
type Form uint8

const (
	VariableForm Form = iota + 1
	FieldForm
	KeyForm
	ParameterForm
	ResultForm
)

// An rvalue is what is assigned: a result of an expression, or without one a change of the target's own value.
type rvalue struct {
	expr    ast.Expr
	result  int
	compute func() value.Value
}

// sourceAt returns the i-th of the values that exprs give to n places.
func (t *Tracer) sourceAt(exprs []ast.Expr, i, n int) rvalue {
	if len(exprs) == n {
		return t.resultOf(exprs[i], 0)
	}
	return t.resultOf(exprs[0], i)
}

func (t *Tracer) resultOf(e ast.Expr, i int) rvalue {
	return rvalue{e, i, func() value.Value {
		if i == 0 {
			return t.Eval(e)
		}
		if c := t.CallAt(ast.Unparen(e)); c != nil {
			return c.Result(i)
		}
		return value.Opaque
	}}
}

func (w *walker) record(a Assignment) {
	a.Expr, a.Function = a.from.expr, w.current
	w.Assignments = append(w.Assignments, a)
}

func (w *walker) indexAssign(cur *syntax.Cursor, stmt *ast.AssignStmt) {
	if stmt.Tok == token.ASSIGN || stmt.Tok == token.DEFINE {
		for i, lhs := range stmt.Lhs {
			w.assign(cur, lhs, w.sourceAt(stmt.Rhs, i, len(stmt.Lhs)))
		}
		return
	}
	lhs, rhs := stmt.Lhs[0], stmt.Rhs[0]
	if !w.model.IsString(w.Info.TypeOf(lhs)) {
		w.update(cur, lhs, func() value.Value { return w.model.Derive(w.Eval(lhs), w.Eval(rhs)) })
		return
	}
	w.Operators = append(w.Operators, cur)
	w.update(cur, lhs, func() value.Value { return w.model.Concat(rhs, w.Eval(lhs), w.Eval(rhs)) })
}

func (w *walker) assign(cur *syntax.Cursor, lhs ast.Expr, from rvalue) {
	switch lhs := ast.Unparen(lhs).(type) {
	case *ast.Ident:
		w.assignVar(cur, lhs, from)
	case *ast.StarExpr:
		w.assign(cur, lhs.X, from)
	case *ast.SelectorExpr:
		if selection, ok := w.Info.Selections[lhs]; !ok {
			w.assignVar(cur, lhs.Sel, from)
		} else if field, ok := selection.Obj().(*types.Var); ok {
			w.assignField(Assignment{Field: field, Holder: selection.Recv(), Base: lhs.X, Cur: cur, from: from}, from.compute)
			if !isInert(field.Type()) {
				w.noteChange(lhs.X, change{member: MemberOf(field), compute: from.compute})
				w.noteNested(field, selection.Recv(), lhs.X, from.compute)
			}
		}
	case *ast.IndexExpr:
		container := w.Info.TypeOf(lhs.X)
		w.convertValue(w.Info.TypeOf(lhs), from)
		if syntax.IsMap(container) {
			key, constant := w.ConstantString(lhs.Index)
			w.noteChange(lhs.X, change{Member{Name: key}, !constant, from.compute})
			if constant && from.expr != nil {
				w.record(Assignment{Form: KeyForm, Name: key, Holder: container, Base: lhs.X, Cur: cur, from: from})
			}
		}
		w.update(cur, lhs.X, func() value.Value {
			if syntax.IsMap(container) {
				return value.Union(w.Eval(lhs.X), asKeys(w.Eval(lhs.Index)), from.compute())
			}
			return value.Union(w.Eval(lhs.X), from.compute())
		})
	}
}

// Update notes that the statement or call at cur, in a function, changes target to what compute gives.
func (t *Tracer) Update(cur *syntax.Cursor, in *Function, target ast.Expr, compute func() value.Value) {
	(&walker{Tracer: t, current: in}).update(cur, target, compute)
}

func (w *walker) update(cur *syntax.Cursor, target ast.Expr, compute func() value.Value) {
	switch e := ast.Unparen(target).(type) {
	case *ast.UnaryExpr:
		w.update(cur, e.X, compute)
	case *ast.SliceExpr:
		w.update(cur, e.X, compute)
	default:
		w.assign(cur, e, rvalue{compute: compute})
	}
}

func (w *walker) assignField(a Assignment, stored func() value.Value) {
	if !isInert(a.Field.Type()) {
		a.Form, a.Name = FieldForm, a.Field.Name()
		w.convertValue(a.Field.Type(), a.from)
		w.Place(a.Field).store(a.Cur, a.from.expr, stored)
		w.record(a)
	}
}

func (w *walker) assignVar(cur *syntax.Cursor, id *ast.Ident, from rvalue) {
	v, ok := w.Info.ObjectOf(id).(*types.Var)
	if !ok || isInert(v.Type()) && v.Type() != w.AlsoIndexed {
		return
	}
	w.convertValue(v.Type(), from)
	if id.Name == "_" {
		return
	}
	if from.expr != nil {
		a := Assignment{Form: VariableForm, Name: id.Name, Cur: cur, from: from}
		if v.Kind() == types.PackageVar {
			a.Field = v
		}
		w.record(a)
	}
	if v.Kind() == types.PackageVar {
		w.Place(v).store(cur, from.expr, from.compute)
		return
	}
	d := &def{at: takesEffect(cur), cur: cur, compute: from.compute}
	switch cur.Node().(type) {
	case *ast.RangeStmt:
	case *ast.ValueSpec:
		if from.expr == nil {
			d.kind = zeroes
		}
	default:
		if from.expr == nil || w.Info.Defs[id] == nil && w.Mentions(from.expr, v) {
			d.kind = extends
		}
	}
	if from.result == 0 {
		d.expr = from.expr
	}
	w.define(v, d)
}

// takesEffect returns the position from which on the assignment at cur has happened.
func takesEffect(cur *syntax.Cursor) token.Pos {
	if loop, ok := cur.Node().(*ast.RangeStmt); ok {
		return bodyStart(loop) + 1
	}
	if clause, ok := cur.Parent().Node().(*ast.CommClause); ok && clause.Comm == cur.Node() {
		return bodyStart(clause) + 1
	}
	return cur.Node().End()
}

// isInert reports, without asking the model, that a type's values lead nowhere. A third of all assignments are such.
func isInert(typ types.Type) bool {
	return typ == errorType || typ == types.Typ[types.Bool] || syntax.IsType(typ, "context", "Context")
}

var errorType = types.Universe.Lookup("error").Type()
