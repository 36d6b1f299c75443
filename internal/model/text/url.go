package text

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// urlPieces are the fields of a url.URL that say where it leads, with the text that goes before each.
var urlPieces = map[string]string{"Host": "https://", "Path": "", "RawQuery": "?"}

// URLEffect notes that setting a field of a url.URL adds to its text: u.Path = "/orders/" + id.
func (m *Model) URLEffect(a flow.Assignment) {
	before, ok := urlPieces[a.Name]
	if ok && a.Form == flow.FieldForm && a.Base != nil && syntax.IsType(a.Holder, "net/url", "URL") {
		a := a // or the closure would move every assignment to the heap
		m.Update(a.Cur, a.Function, a.Base, func() value.Value {
			return m.Concat(cmp.Or(a.Expr, a.Base), m.Eval(a.Base), value.Constant(before, a.Base), a.Value())
		})
	}
}

// URL returns the text of a url.URL literal.
func (m *Model) URL(lit *ast.CompositeLit) value.Value {
	pieces := map[string]value.Value{"Host": value.Empty, "Path": value.Empty, "RawQuery": value.Empty}
	for field, val := range m.FieldsOf(lit) {
		pieces[field.Name()] = m.Concat(lit, value.Constant(urlPieces[field.Name()], lit), value.OrUnknown(m.Eval(val)))
	}
	return m.Concat(lit, pieces["Host"], pieces["Path"], pieces["RawQuery"])
}

// Query returns the text of each pair of a url.Values literal.
func (m *Model) Query(lit *ast.CompositeLit) value.Value {
	if len(lit.Elts) == 0 {
		return value.Empty
	}
	var set value.Set
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			set.AddAll(m.Concat(pair, m.Eval(pair.Key), value.Constant("=", pair), m.Eval(pair.Value)))
		}
	}
	return set.Value()
}

// fromRoot leaves one slash at the start of a joined path, where two would begin a host: path.Join("/", "boats").
func fromRoot(v value.Value) value.Value {
	var set value.Set
	for _, shape := range v {
		for len(shape) > 1 && shape[:1].Outline() == "/" && strings.HasPrefix(shape[1:2].Outline(), "/") {
			shape = shape[1:]
		}
		set.Add(shape)
	}
	return set.Value()
}

// filePath returns what filepath.Join gives if that could serve as the path of a URL: it starts at the root, and holds a key.
func (m *Model) filePath(c *model.Call) value.Value {
	if len(c.Args) == 0 || !slices.ContainsFunc(c.Value(0), isRooted) {
		return value.Opaque
	}
	keys := []value.Kind{model.RecordID, model.Slug, value.Input}
	path := m.joined(c, catalog.Concat{Separator: "/"}).Filter(isRooted).Edit(func(p value.Part) value.Part {
		if p.Kind != value.Text && !slices.Contains(keys, p.Kind) {
			return value.Part{}
		}
		return p
	})
	return value.OrUnknown(path.Only(keys...))
}

func isRooted(path value.Shape) bool { return strings.HasPrefix(path.Outline(), "/") }
