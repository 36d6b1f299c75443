package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/know/names"
)

func (t *tracer) evalLiteral(lit *ast.CompositeLit, typ types.Type) Value {
	class := t.class(typ)
	switch {
	case !class.carries:
		return unknown
	case class.router:
		return t.evalRouterLiteral(lit, class)
	case isType(typ, "net/url", "URL"):
		return t.evalURL(lit)
	case len(lit.Elts) == 0 && (structOf(typ) != nil || isType(typ, "net/url", "Values")):
		return emptyString
	case structOf(typ) != nil:
		for field, value := range t.fieldsOf(lit) {
			if class.wrapper && field.Name() != "Valid" {
				return t.eval(value)
			}
		}
		return unknown
	}
	var set shapeSet
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if element = pair.Value; isType(typ, "net/url", "Values") {
				set.addAll(concat(pair, t.eval(pair.Key), text("=", pair), t.eval(element)))
				continue
			} else if isMap(typ) {
				set.addAll(asKeys(t.eval(pair.Key)))
			}
		}
		set.addAll(t.eval(element).mark(Row, Text))
	}
	return set.shapes
}

// evalRouterLiteral gives a struct around a router that router's prefix, followed by any that it keeps beside it.
func (t *tracer) evalRouterLiteral(lit *ast.CompositeLit, class *typeClass) Value {
	router, prefix := single(Part{Kind: Router, node: lit}), emptyString
	for field, value := range t.fieldsOf(lit) {
		if class.inner != nil && field.Origin() == class.inner.Origin() {
			router = t.eval(value)
		} else if t.class(field.Type()).isString && t.name(field.Name()).Says(names.BasePath) {
			prefix = t.eval(value)
		}
	}
	return combine(lit, []Value{router, prefix})
}

// urlPieces are the fields of a url.URL that say where it leads, with the text that goes before each.
var urlPieces = map[string]string{"Host": "https://", "Path": "", "RawQuery": "?"}

func (t *tracer) evalURL(lit *ast.CompositeLit) Value {
	pieces := map[string]Value{"Host": emptyString, "Path": emptyString, "RawQuery": emptyString}
	for field, value := range t.fieldsOf(lit) {
		pieces[field.Name()] = concat(lit, text(urlPieces[field.Name()], lit), orUnknown(t.eval(value)))
	}
	return concat(lit, pieces["Host"], pieces["Path"], pieces["RawQuery"])
}
