package request

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// payload returns what an expression sends when it is marshalled: static types, and plain values and the record IDs
// in them, each with its expression as its Node. What is sent as an interface is looked for in literals,
// variables and, as an input, in callers: map[string]any{"user": user}.
func (m *Model) payload(e ast.Expr) value.Value {
	var set value.Set
	seen := map[ast.Expr]bool{nil: true}
	for queue := []ast.Expr{e}; len(queue) > 0; queue = queue[1:] {
		plain := false // the value is judged once, at the first expression that has its type
		for _, origin := range m.Origins(queue[0], 2) {
			origin = syntax.Pointee(origin)
			if seen[origin] || m.Info.TypeOf(origin) == nil {
				continue
			}
			seen[origin] = true
			set.AddAll(m.sentAs(origin))
			if m.isPlain(m.Info.TypeOf(origin)) && !plain {
				set.Add(value.Shape{{Kind: model.Typed, Type: m.Info.TypeOf(origin), Node: origin}})
				set.AddAll(m.idsIn(origin))
				set.AddAll(m.inErrors(origin))
				plain = origin == syntax.Pointee(queue[0])
			}
			queue = slices.Concat(queue, m.untypedElements(origin), m.laterElements(origin), m.wrapped(origin), m.unwrapped(origin))
		}
	}
	return set.Value()
}

func (m *Model) sentAs(e ast.Expr) value.Value {
	typ := m.Info.TypeOf(e)
	// The elements of a []T are whatever a caller's are.
	if list, ok := typ.(interface{ Elem() types.Type }); types.IsInterface(typ) || ok && types.IsInterface(list.Elem()) {
		return m.Eval(e).Filter(func(s value.Shape) bool { return s.Is(value.Input) })
	}
	sent := value.Of(value.Part{Kind: model.Typed, Type: typ})
	if input, ok := m.InputOf(m.VariableOf(e)); ok && m.isEnvelope(typ) {
		return value.Union(sent, value.Of(input))
	}
	return sent
}

// isPlain reports whether a type is text, a number, an ID, or a list of them.
func (m *Model) isPlain(typ types.Type) bool {
	if list, ok := typ.Underlying().(*types.Slice); ok {
		typ = list.Elem()
	}
	_, basic := typ.Underlying().(*types.Basic)
	return basic || m.IsString(typ) || m.Class(typ).ID.Scheme != ""
}

// idsIn returns the record IDs in a plain value, and the input that it may be. An ID in a URL is a link's.
func (m *Model) idsIn(e ast.Expr) value.Value {
	var set value.Set
	for _, shape := range m.Eval(e) {
		if len(shape) == 1 && isArgument(shape[0]) {
			set.Add(shape)
		}
		for i, part := range shape {
			inPath := part.Has(model.InURL) && strings.Contains(shape[:i].Outline(), "/")
			if isStoredID(part) && !inPath {
				set.Add(value.Shape{{Kind: model.RecordID, Text: part.Text, Node: e}})
			}
		}
	}
	return set.Value()
}

// isStoredID reports whether a part is a record ID that the client may not have. One from the route only goes back to where it came from.
func isStoredID(p value.Part) bool {
	return p.Kind == model.RecordID && !strings.HasPrefix(p.Text, routeParameter)
}

// isArgument reports whether a part is just what a caller passes.
func isArgument(p value.Part) bool {
	return p.Kind == value.Input && !p.Has(value.Passed|value.Keyed|value.Member)
}

// isSent reports whether what a field holds is sent with its struct, although the struct's type does not show it.
func isSent(field *types.Var, holder types.Type) bool {
	if obj := syntax.NamedType(holder); obj != nil && obj.Name() == "Cookie" && field.Name() == "Value" {
		return true
	}
	elem := field.Type()
	if list, ok := elem.Underlying().(interface{ Elem() types.Type }); ok {
		elem = list.Elem()
	}
	_, tag := syntax.FieldDeclaration(field, holder)
	return field.Exported() && types.IsInterface(elem) && !syntax.IsError(elem) && tag.Get("json") != "-"
}

// isEnvelope reports whether a type is a map of anything, or a struct that sends a field of any type.
func (m *Model) isEnvelope(typ types.Type) bool {
	if typ == nil {
		return false
	} else if entries, ok := typ.Underlying().(*types.Map); ok {
		return types.IsInterface(entries.Elem())
	}
	fields := syntax.StructOf(typ)
	return fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return isSent(f, typ) })
}

// untypedElements returns the elements of a literal that may lose their type in it.
func (m *Model) untypedElements(e ast.Expr) []ast.Expr {
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	var elements []ast.Expr
	for field, val := range m.FieldsOf(lit) {
		if isSent(field, m.Info.TypeOf(lit)) {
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

// laterElements returns what is put into a local envelope or map before it is read at e: body.Data = v, or m["id"] = v.
func (m *Model) laterElements(e ast.Expr) (elements []ast.Expr) {
	v := m.VariableOf(e)
	if v == nil || v.IsField() || v.Kind() == types.PackageVar {
		return nil
	}
	for _, a := range m.storesTo(v) {
		if a.Expr != nil && a.Expr.Pos() < e.Pos() && (a.Form == flow.KeyForm || isSent(a.Field, a.Holder)) {
			elements = append(elements, a.Expr)
		}
	}
	return elements
}

// wrapped returns what a call puts into the envelope that it gives: reply.Wrap(order).Localised().
func (m *Model) wrapped(e ast.Expr) (contents []ast.Expr) {
	c := m.CallAt(e)
	if c == nil || c.Func == nil || !m.Owns(c.Func.Pkg()) || !m.isEnvelope(c.ResultType(0)) {
		return nil
	}
	if c.Recv != nil && m.isEnvelope(m.Info.TypeOf(c.Recv)) {
		contents = append(contents, c.Recv)
	}
	for i, param := range slices.Collect(c.Callee.Sig.Params().Variables()) {
		if takesAnything(param) || m.isEnvelope(param.Type()) {
			contents = append(contents, c.Operand(i))
		}
	}
	return contents
}

// unwrapped returns the response whose contents an expression takes out: r for r.Data, or for r.GetData().
func (m *Model) unwrapped(e ast.Expr) []ast.Expr {
	untyped := types.IsInterface(m.Info.TypeOf(e)) && !syntax.IsError(m.Info.TypeOf(e))
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 0 {
		e = call.Fun
	}
	if read, ok := e.(*ast.SelectorExpr); ok && untyped {
		if typ := m.Info.TypeOf(read.X); m.isEnvelope(typ) && syntax.NamedType(typ) != nil && m.Words(syntax.NamedType(typ).Name()).IsResponse() {
			return []ast.Expr{read.X}
		}
	}
	return nil
}

// takesAnything reports whether a parameter's type is any, or a type parameter that any type satisfies.
func takesAnything(param *types.Var) bool {
	iface, ok := param.Type().Underlying().(*types.Interface)
	return ok && iface.Empty()
}
