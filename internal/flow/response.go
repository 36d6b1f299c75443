package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

func (t *tracer) responseSink(c *call, arg catalog.Operand) {
	if e := c.operand(arg); e != nil {
		t.emit(Sink{Detail: Detail{Kind: ResponseSink, Name: c.callee.Name()}, Value: t.payload(e), Node: e, Op: c.expr}, nil)
	}
}

// payload returns the static types that an expression sends when it is marshalled. What is
// sent as an interface is looked for in literals, variables and, as an input, in callers.
func (t *tracer) payload(e ast.Expr) Value {
	var set shapeSet
	seen := map[ast.Expr]bool{nil: true}
	for queue := []ast.Expr{e}; len(queue) > 0; queue = queue[1:] {
		for _, origin := range t.origins(queue[0], 2) {
			origin = pointee(origin)
			if !seen[origin] && t.info.TypeOf(origin) != nil {
				seen[origin] = true
				set.addAll(t.sentAs(origin))
				queue = append(queue, t.untypedElements(origin)...)
			}
		}
	}
	return set.shapes
}

func (t *tracer) sentAs(e ast.Expr) Value {
	typ := t.info.TypeOf(e)
	// The elements of a []T are whatever a caller's are.
	if list, ok := typ.(interface{ Elem() types.Type }); types.IsInterface(typ) || ok && types.IsInterface(list.Elem()) {
		return t.eval(e).filter(func(s Shape) bool { return len(s) == 1 && s[0].Kind == Input })
	}
	return single(Part{Kind: Typed, typ: typ})
}

// untypedElements returns the elements of a literal that may lose their type in it.
func (t *tracer) untypedElements(e ast.Expr) []ast.Expr {
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	var elements []ast.Expr
	for field, value := range t.fieldsOf(lit) {
		if field.Exported() && types.IsInterface(field.Type()) {
			elements = append(elements, value)
		}
	}
	if structOf(t.info.TypeOf(lit)) == nil {
		for _, element := range lit.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			elements = append(elements, element)
		}
	}
	return elements
}

// encodesResponse reports whether the JSON that a call makes goes to an http.ResponseWriter.
func (t *tracer) encodesResponse(c *call) bool {
	if c.recv != nil {
		return slices.ContainsFunc(t.origins(c.recv, 2), func(e ast.Expr) bool {
			made, ok := e.(*ast.CallExpr)
			return ok && len(made.Args) == 1 && isResponseWriter(t.info.TypeOf(made.Args[0]))
		})
	}
	assign, ok := c.cur.Parent().Node().(*ast.AssignStmt)
	if !ok || c.fn == nil || len(c.args) == 0 {
		return false
	}
	// A function that is given a writer and something of any type, and marshals it, is a response helper.
	takesWriter := slices.ContainsFunc(slices.Collect(c.fn.sig.Params().Variables()), func(v *types.Var) bool { return isResponseWriter(v.Type()) })
	if takesWriter && t.payload(c.args[0]).has(Input) {
		return true
	}
	id, _ := assign.Lhs[0].(*ast.Ident)
	encoded, _ := t.info.ObjectOf(id).(*types.Var)
	return slices.ContainsFunc(callsAfter(c.expr.End(), c.fn.declared()), func(later *call) bool {
		writes := later.recv != nil && len(later.args) == 1 && isResponseWriter(t.info.TypeOf(later.recv))
		return writes && t.mentions(later.args[0], encoded)
	})
}
