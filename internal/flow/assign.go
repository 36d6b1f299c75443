package flow

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// An assignment puts a value somewhere that has a name: a variable, field, constant map key or result.
type assignment struct {
	rvalue
	form   Form
	name   string
	field  *types.Var
	holder types.Type // the struct whose field it is
	base   ast.Expr   // that struct's value, unless the field is set in a literal
	cur    *Cursor
	fn     *function
}

func (a assignment) qualifiedName() string {
	if holder := NamedType(a.holder); a.form == FieldForm && holder != nil {
		return holder.Name() + "." + a.name
	}
	return a.name
}

// An rvalue is an expression, or one of its results if it has several.
type rvalue struct {
	expr   ast.Expr
	result int
}

func (t *tracer) evalSource(s rvalue) Value {
	if s.result == 0 {
		return t.eval(s.expr)
	}
	if e, ok := ast.Unparen(s.expr).(*ast.CallExpr); ok && t.calls[e] != nil {
		return t.callResult(t.calls[e], s.result)
	}
	return unknown
}

// sourceAt returns the i-th of the values that exprs give to n places.
func sourceAt(exprs []ast.Expr, i, n int) rvalue {
	if len(exprs) == n {
		return rvalue{exprs[i], 0}
	}
	return rvalue{exprs[0], i}
}

func (t *tracer) record(a assignment) {
	if a.form == FieldForm || a.form == KeyForm && t.name(a.name).IsSlug() || t.destinationKinds(a.name) != nil {
		a.fn = t.current
		t.assignments = append(t.assignments, a)
	}
}

func (t *tracer) indexAssign(cur *Cursor, stmt *ast.AssignStmt) {
	if stmt.Tok == token.ASSIGN || stmt.Tok == token.DEFINE {
		for i, lhs := range stmt.Lhs {
			from := sourceAt(stmt.Rhs, i, len(stmt.Lhs))
			t.assign(cur, lhs, from, func() Value { return t.evalSource(from) })
		}
		return
	}
	lhs, rhs := stmt.Lhs[0], stmt.Rhs[0]
	if t.classOf(lhs).isString {
		t.operators = append(t.operators, cur)
	}
	t.update(cur, lhs, func() Value {
		if t.classOf(lhs).isString {
			return concat(rhs, t.eval(lhs), t.eval(rhs))
		}
		return union(t.eval(lhs), t.eval(rhs)).only(Entropy)
	})
}

// assign indexes lhs = from, whose value compute gives.
func (t *tracer) assign(cur *Cursor, lhs ast.Expr, from rvalue, compute func() Value) {
	switch lhs := ast.Unparen(lhs).(type) {
	case *ast.Ident:
		t.assignVar(cur, lhs, from, compute)
	case *ast.StarExpr:
		t.assign(cur, lhs.X, from, compute)
	case *ast.SelectorExpr:
		selection, ok := t.info.Selections[lhs]
		if !ok {
			t.assignVar(cur, lhs.Sel, from, compute)
			return
		}
		field := selection.Obj().(*types.Var)
		if isInert(field.Type()) {
			return
		}
		t.place(field).add(compute)
		if lead, ok := urlPieces[field.Name()]; ok && isType(selection.Recv(), "net/url", "URL") {
			t.update(cur, lhs.X, func() Value {
				return concat(cmp.Or[ast.Expr](from.expr, lhs), t.eval(lhs.X), text(lead, lhs), compute())
			})
		}
		if from.expr != nil {
			t.place(field).exprs = append(t.place(field).exprs, from.expr)
			t.record(assignment{rvalue: from, form: FieldForm, name: field.Name(), field: field, holder: selection.Recv(), base: lhs.X, cur: cur})
		}
	case *ast.IndexExpr:
		container := t.info.TypeOf(lhs.X)
		if key, ok := t.constantString(lhs.Index); ok && from.expr != nil && isMap(container) {
			t.record(assignment{rvalue: from, form: KeyForm, name: key, holder: container, base: lhs.X, cur: cur})
		}
		t.update(cur, lhs.X, func() Value {
			if isMap(container) {
				return union(t.eval(lhs.X), asKeys(t.eval(lhs.Index)), compute())
			}
			return union(t.eval(lhs.X), compute())
		})
	}
}

// update indexes a change to target that no name marks as a destination.
func (t *tracer) update(cur *Cursor, target ast.Expr, compute func() Value) {
	switch e := ast.Unparen(target).(type) {
	case *ast.UnaryExpr:
		t.update(cur, e.X, compute)
	case *ast.SliceExpr:
		t.update(cur, e.X, compute)
	default:
		t.assign(cur, e, rvalue{}, compute)
	}
}

func (t *tracer) assignVar(cur *Cursor, id *ast.Ident, from rvalue, compute func() Value) {
	v, ok := t.info.ObjectOf(id).(*types.Var)
	if !ok || id.Name == "_" || isInert(v.Type()) {
		return
	}
	if from.expr != nil {
		t.record(assignment{rvalue: from, form: VariableForm, name: id.Name, cur: cur})
	}
	if v.Kind() == types.PackageVar {
		p := t.place(v)
		p.add(compute)
		if from.expr != nil {
			p.exprs = append(p.exprs, from.expr)
		}
		return
	}
	d := &def{at: cur.Node().End(), cur: cur, block: blockAround(cur), compute: compute}
	if loop, ok := cur.Node().(*ast.RangeStmt); ok {
		d.at, d.block = loop.X.End(), loop
	}
	if sum, ok := from.expr.(*ast.BinaryExpr); from.expr == nil || ok && t.mentions(sum, v) {
		d.extends = true
	}
	if from.result == 0 {
		d.expr = from.expr
	}
	t.define(v, d)
}

func (t *tracer) indexValueSpec(cur *Cursor, spec *ast.ValueSpec) {
	if typ := t.info.TypeOf(spec.Type); len(spec.Values) == 0 && typ != nil && structOf(typ) == typ.Underlying() {
		t.indexConstruction(cur.child(spec.Type), typ)
	}
	for i, id := range spec.Names {
		if len(spec.Values) > 0 {
			from := sourceAt(spec.Values, i, len(spec.Names))
			t.assignVar(cur, id, from, func() Value { return t.evalSource(from) })
		} else if t.current != nil {
			t.assignVar(cur, id, rvalue{}, func() Value { return t.zero(t.info.TypeOf(id)) })
		}
	}
}

// zero is the value of a variable that nothing has been assigned to.
func (t *tracer) zero(typ types.Type) Value {
	switch {
	case t.class(typ).router && !types.IsInterface(typ) && structOf(typ) == typ.Underlying():
		return unknown
	case t.class(typ).isString, isType(typ, "strings", "Builder"), isType(typ, "bytes", "Buffer"), isType(typ, "net/url", "URL"):
		return emptyString
	}
	return nil
}

func (t *tracer) indexLiteral(cur *Cursor, lit *ast.CompositeLit) {
	typ := t.info.TypeOf(lit)
	if typ == nil {
		return
	}
	t.indexConstruction(cur, typ)
	for field, value := range t.fieldsOf(lit) {
		if isInert(field.Type()) {
			continue
		}
		p := t.place(field)
		p.add(func() Value { return t.eval(value).mark(Row, Text) })
		p.exprs = append(p.exprs, value)
		t.record(assignment{rvalue: rvalue{value, 0}, form: FieldForm, name: field.Name(), field: field, holder: typ, cur: cur})
	}
	if !isMap(typ) {
		return
	}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := t.constantString(pair.Key); ok {
				t.record(assignment{rvalue: rvalue{pair.Value, 0}, form: KeyForm, name: key, holder: typ, cur: cur})
			}
		}
	}
}

func (t *tracer) indexReturn(cur *Cursor, ret *ast.ReturnStmt) {
	results := t.current.sig.Results()
	if len(ret.Results) == 0 {
		return
	}
	for i := range results.Len() {
		if name := t.resultName(t.current, i); name != "" {
			t.record(assignment{rvalue: sourceAt(ret.Results, i, results.Len()), form: ResultForm, name: name, cur: cur})
		}
	}
}

// resultName is what a result is called: by the function's name if it is the first and that name says anything, else by its own.
func (t *tracer) resultName(fn *function, i int) string {
	if i == 0 && fn.obj != nil && t.destinationKinds(fn.obj.Name()) != nil {
		return fn.obj.Name()
	}
	return fn.sig.Results().At(i).Name()
}

func (t *tracer) constantString(e ast.Expr) (string, bool) {
	if value := t.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}
