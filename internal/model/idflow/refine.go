package idflow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
)

// Refine returns the value of an expression that means more than the language says.
func (p *Package) Refine(v value.Value, e ast.Expr) value.Value {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return p.indexed(v, e)
	case *ast.SliceExpr:
		return p.cuts.Sliced(v, e)
	case *ast.CompositeLit:
		return p.literal(v, e)
	case *ast.CallExpr: // new(T)
		if p.ClassOf(e).Router {
			return value.Of(value.Part{Kind: model.Router, Node: e})
		}
		return v
	}
	callee := p.FunctionIn(e)
	if callee == nil {
		return v
	}
	if selector, ok := e.(*ast.SelectorExpr); ok && model.HasRole[catalog.Route](callee) {
		if selection := p.Info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			return p.Eval(selector.X) // r.GET stands for r
		}
	}
	return p.IDs.Uncalled(callee, e)
}

func (p *Package) indexed(v value.Value, e *ast.IndexExpr) value.Value {
	if read, ok := p.requests.Indexed(e); ok {
		return read
	}
	over := p.Info.TypeOf(e.X)
	if _, generic := over.(*types.Signature); generic || over == nil || syntax.IsText(over) {
		return v
	} else if syntax.IsMap(over) {
		if key, constant := p.ConstantString(e.Index); constant {
			v = model.WithSlots(v, p.SlotsIn(e.X, key)...)
		}
		return v.Mark(model.Merged, model.Fresh)
	}
	return p.Converted(v.Mark(model.Merged, model.Fresh), p.Info.TypeOf(e), e)
}

func (p *Package) literal(v value.Value, lit *ast.CompositeLit) value.Value {
	typ := p.Info.TypeOf(lit)
	switch class := p.Class(typ); {
	case class.Router:
		return p.routers.Literal(lit, class)
	case syntax.IsType(typ, "net/url", "URL"):
		return p.texts.URL(lit)
	case syntax.IsType(typ, "net/url", "Values"):
		return p.texts.Query(lit)
	case class.Held != nil:
		return p.IDs.Wrapped(lit, class, v)
	}
	return v
}

// ReadKey identifies a read of a header, however it is written.
func (p *Package) ReadKey(e ast.Expr) string { return p.requests.ReadKey(e) }

// Converted adds what its type says to a value, after a type assertion has ruled out what cannot have that type.
func (p *Package) Converted(v value.Value, typ types.Type, at ast.Node) value.Value {
	if assertion, ok := at.(*ast.TypeAssertExpr); ok && assertion.Type != nil {
		if p.IsString(typ) {
			v = model.WithSlots(v, p.SlotsIn(assertion.X, "")...)
		}
		v = p.requests.Narrowed(v, assertion.Type)
	}
	return p.Package.Converted(v, typ, at)
}

// Through gives a part of an argument the history of the input that it stands in for.
func (p *Package) Through(part, input value.Part, call ast.Node) value.Part {
	return request.Through(p.Package.Through(part, input, call), input)
}
