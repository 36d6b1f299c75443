package idflow

import (
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
)

// CallResult returns the value of a call's i-th result.
func (p *Package) CallResult(call *flow.Call, i int) value.Value {
	c, typ := p.Calls[call.Index], call.ResultType(i)
	var v value.Value
	switch {
	case c.Callee == nil && model.IsHandler(typ): // middleware
		return value.OrUnknown(p.routers.Among(c.Args))
	case c.Callee == nil:
		v = value.OrUnknown(p.WithArguments(c, p.IDs.Called(c)))
	case i > 0:
		v = p.Shared.Result(c, i, p.Applied(c, p.DeclaredResult(c.Callee, i, c.Expr)))
	default:
		v = p.firstResult(c)
	}
	return p.Converted(v, typ, c.Expr)
}

// firstResult asks the catalogue and the policy, and only then the callee's own code.
func (p *Package) firstResult(c *model.Call) value.Value {
	if v, ok := p.IDs.Result(c); ok {
		return v
	}
	if v, ok := p.routers.Result(c); ok {
		return v
	}
	for _, role := range c.Callee.Roles {
		if v, ok := p.requests.Result(c, role); ok {
			return v
		}
		if v, ok := p.texts.Result(c, role); ok {
			return v
		}
	}
	if c.Callee.Body == nil && c.Callee.Summary == nil {
		return p.byDeclaration(c, p.Shared.Result(c, 0, p.guessResult(c)))
	}
	v := p.Applied(c, p.slugs.MadeBy(c, p.DeclaredResult(c.Callee, 0, c.Expr)))
	if len(p.routers.MadeBy(c)) > 0 {
		v = p.Combine(c.Expr, []value.Value{value.Of(value.Part{Kind: model.Router, Node: c.Expr}), v})
	}
	return p.byDeclaration(c, v)
}

// byDeclaration adds what a callee's name and type say to the result that its code shows:
// slugify(s) makes a slug, sanitize(s) checks s, and RequestID(ctx) gives a request ID.
func (p *Package) byDeclaration(c *model.Call, v value.Value) value.Value {
	switch typ := c.ResultType(0); {
	case model.IsHandler(typ):
		return value.Union(v, p.routers.Among(c.Args))
	case !p.IsString(typ) || c.Func == nil:
		return v
	case p.slugs.Makes(c):
		return p.slugs.Made(c, c.Args...)
	case c.Callee.Words.Says(names.Checks):
		return p.Validated(v)
	case c.Callee.Words.IsRequestID() && !v.Has(model.URLValue):
		return value.Union(v, value.Of(value.Part{Kind: model.RequestID, Traits: model.Named, Text: c.Func.Name()}))
	}
	return v
}

// guessResult is for a callee of which only the declaration is known: id.String() is id, and m.GetName() is m.Name.
func (p *Package) guessResult(c *model.Call) value.Value {
	switch {
	case p.Class(c.ResultType(0)).Router:
		return p.routers.Derived(c)
	case c.Func == nil || c.Recv == nil || len(c.Args) > 0:
		return value.Opaque
	case c.Func.Name() == "String":
		return c.Value(catalog.Receiver)
	}
	if name, ok := strings.CutPrefix(c.Func.Name(), "Get"); ok {
		holder := p.Info.TypeOf(c.Recv)
		member, _, _ := types.LookupFieldOrMethod(holder, true, c.Func.Pkg(), name)
		if field, ok := member.(*types.Var); ok {
			return p.Field(field, holder, nil)
		}
	}
	return value.Opaque
}

// computed returns what a wrapper makes of its argument: the text of a format, a header, or a route's parameter.
func (p *Package) computed(c *model.Call, input value.Part) value.Value {
	switch param := catalog.Operand(input.Param); {
	case input.Kind == value.Formatted:
		return p.texts.Formatted(c, param)
	case input.Has(model.HeaderKey):
		return p.requests.Header(c.Expr, c.Arg(param), input.Traits&(model.Inbound|model.Provider))
	case input.Has(request.QueryKey):
		return p.requests.QueryValue(c.Value(param))
	default:
		return p.requests.PathParam(c.Value(param))
	}
}

// Returned adds to the value of a function's result what its name, and its being a generator's, say.
func (p *Package) Returned(v value.Value, fn *flow.Function, i int) value.Value {
	if i == 0 && fn.Obj != nil && p.Scope.Generator {
		v = p.IDs.Made(v, fn)
	}
	return p.Package.Returned(v, fn, i)
}
