package request

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

func (m *Model) responseSink(c *model.Call, arg catalog.Operand) {
	if e := c.Arg(arg); e != nil {
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.ResponseSink, Name: c.Callee.Name()}, Value: m.payload(e), Node: e, Op: c.Expr})
	}
}

// payload returns the static types that an expression sends when it is marshalled. What is sent as an
// interface is looked for in literals, variables and, as an input, in callers: map[string]any{"user": user}.
func (m *Model) payload(e ast.Expr) value.Value {
	var set value.Set
	seen := map[ast.Expr]bool{nil: true}
	for queue := []ast.Expr{e}; len(queue) > 0; queue = queue[1:] {
		for _, origin := range m.Origins(queue[0], 2) {
			origin = syntax.Pointee(origin)
			if !seen[origin] && m.Info.TypeOf(origin) != nil {
				seen[origin] = true
				set.AddAll(m.sentAs(origin))
				queue = append(queue, m.untypedElements(origin)...)
			}
		}
	}
	return set.Value()
}

func (m *Model) sentAs(e ast.Expr) value.Value {
	typ := m.Info.TypeOf(e)
	// The elements of a []T are whatever a caller's are.
	if list, ok := typ.(interface{ Elem() types.Type }); types.IsInterface(typ) || ok && types.IsInterface(list.Elem()) {
		return m.Eval(e).Filter(func(s value.Shape) bool { return len(s) == 1 && s[0].Kind == value.Input })
	}
	return value.Of(value.Part{Kind: model.Typed, Type: typ})
}

// untypedElements returns the elements of a literal that may lose their type in it.
func (m *Model) untypedElements(e ast.Expr) []ast.Expr {
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	var elements []ast.Expr
	for field, val := range m.FieldsOf(lit) {
		if field.Exported() && types.IsInterface(field.Type()) {
			elements = append(elements, val)
		}
	}
	if syntax.StructOf(m.Info.TypeOf(lit)) == nil {
		for _, element := range lit.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			elements = append(elements, element)
		}
	}
	return elements
}

// encodesResponse reports whether the JSON that a call makes goes to an http.ResponseWriter:
//
//	json.NewEncoder(w).Encode(v)
//	b, _ := json.Marshal(v); w.Write(b)
func (m *Model) encodesResponse(c *model.Call) bool {
	if c.Recv != nil {
		return slices.ContainsFunc(m.Origins(c.Recv, 2), func(e ast.Expr) bool {
			made, ok := e.(*ast.CallExpr)
			return ok && len(made.Args) == 1 && isResponseWriter(m.Info.TypeOf(made.Args[0]))
		})
	}
	assign, ok := c.Cur.Parent().Node().(*ast.AssignStmt)
	if !ok || c.Caller == nil || len(c.Args) == 0 {
		return false
	}
	// A function that is given a writer and something of any type, and marshals it, is a response helper.
	takesWriter := slices.ContainsFunc(slices.Collect(c.Caller.Sig.Params().Variables()), func(v *types.Var) bool { return isResponseWriter(v.Type()) })
	if takesWriter && m.payload(c.Args[0]).Has(value.Input) {
		return true
	}
	id, _ := assign.Lhs[0].(*ast.Ident)
	encoded, _ := m.Info.ObjectOf(id).(*types.Var)
	return slices.ContainsFunc(m.CallsIn(c.Caller, c.Expr.End()), func(later *model.Call) bool {
		writes := later.Recv != nil && len(later.Args) == 1 && isResponseWriter(m.Info.TypeOf(later.Recv))
		return writes && m.Mentions(later.Args[0], encoded)
	})
}
