package ident

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// describes are names of interface methods that return a string about their receiver, not a new one.
var describes = lazy.Regexp(`^(Get[A-Z].*|String|Error|ID|Id|Prefix|Suffix|Separator|Name|Type|Kind|Scheme|Key|Value)$`)

// isPort reports whether c is an interface method that mints, as in type Generator interface{ Next() string }.
// Nothing is known of the functions of a generator package that is a dependency, so those that are named and shaped like one count too.
func (m *Model) isPort(c *model.Callee) bool {
	if slices.Contains(m.Scope.Service.Generator.Ports, c.Symbol) {
		return true
	}
	if c.IsAbstract() {
		if c.Generator && !describes().MatchString(c.Func.Name()) && m.hasMintingShape(c) {
			return true
		}
		return m.mintingMethodLike(c) != nil
	}
	if m.Owns(c.Func.Pkg()) || catalog.Roles(c.Func.Pkg().Path()) != nil || !c.Words.Says(names.Mints) || c.Sig.Results().Len() == 0 {
		return false
	}
	return c.Generator && m.hasMintingShape(c) || m.mintsByItsType(c)
}

// mintsByItsType reports whether a function of a package that is named for IDs makes an ID type out of nothing: id.New[UserID]().
func (m *Model) mintsByItsType(c *model.Callee) bool {
	result := c.Sig.Results().At(0).Type()
	_, generic := result.(*types.TypeParam)
	return c.Sig.Params().Len() == 0 && c.Sig.Recv() == nil && len(c.Words) == 1 && m.Words(c.Func.Pkg().Name()).SpeaksOfIDs() &&
		(generic || m.Class(result).ID.Scheme != "")
}

// mintingMethodLike returns the generator's method that an interface method has the name and signature of, or nil.
// If the generator is not imported, the interface or the method must be named for IDs.
func (m *Model) mintingMethodLike(c *model.Callee) *model.MintingMethod {
	if !c.IsAbstract() || describes().MatchString(c.Func.Name()) && !m.Words(c.Owner()).SpeaksOfIDs() {
		return nil
	}
	for i, method := range m.Inherited.Minting {
		if strings.HasPrefix(method.Signature, c.Func.Name()+"(") && method.Signature == generators.Signature(c.Func) {
			return &m.Inherited.Minting[i]
		}
	}
	if !m.Owns(c.Func.Pkg()) || !c.Words.SpeaksOfIDs() && !m.Words(c.Owner()).SpeaksOfIDs() {
		return nil
	}
	for _, g := range generators.Of(m.Policy).Packages {
		for i, method := range g.Methods {
			if strings.HasPrefix(method.Signature, c.Func.Name()+"(") && method.Signature == generators.Signature(c.Func) {
				return &g.Methods[i]
			}
		}
	}
	return nil
}

// hasMintingShape reports whether c returns a string or an ID, and takes no ID.
func (m *Model) hasMintingShape(c *model.Callee) bool {
	if c.Sig.Results().Len() == 0 {
		return false
	}
	result := c.Sig.Results().At(0).Type()
	_, isFunc := result.Underlying().(*types.Signature)
	isList := syntax.ElementOf(result) != result && !syntax.IsText(result)
	return m.Shares(result) && !isFunc && !isList && m.takesNoID(c) && !c.Words.Says(names.Converts)
}

func (m *Model) takesNoID(c *model.Callee) bool {
	return !slices.ContainsFunc(slices.Collect(c.Sig.Params().Variables()), func(param *types.Var) bool {
		named := syntax.NamedType(param.Type())
		return model.HoldsID(m.Words(param.Name())) || m.Class(param.Type()).ID.Scheme != "" || named != nil && m.Words(named.Name()).IsID()
	})
}

// LinkPort makes a port of the interface's method that a call calls, if the link step found that its implementations mint.
// A method that is given more than a prefix, as Create(ctx, input) is, does more than mint, unless its name says otherwise.
func (m *Model) LinkPort(c *model.Call, result string) {
	callee := c.Callee
	if result == "" || callee.Minted != nil || model.HasRole[catalog.Mint](callee) || !callee.Port && !m.mayBePort(callee) {
		return
	}
	input := model.Shared(result)
	input.Node = c.Expr
	ids := value.Union(m.Arriving(model.Read{Place: result, Interest: model.Minters}, input, c.Expr)...)
	if len(ids) == 0 {
		return
	}
	first := ids.Parts(model.Fresh)[0]
	agree := !slices.ContainsFunc(ids.Parts(model.Fresh), func(p value.Part) bool { return p.Variant != first.Variant })
	callee.Port, callee.Minted = true, ids.Edit(func(p value.Part) value.Part {
		p.Node = nil
		if p.Kind == model.Fresh {
			p.Text, p.Label = callee.Name(), ""
			if !agree {
				p.Variant = ""
			}
		}
		return p
	})
	if callee.PrefixArg == catalog.None {
		callee.PrefixArg = prefixArgOf(ids)
	}
}

func (m *Model) mayBePort(c *model.Callee) bool {
	given := slices.DeleteFunc(slices.Collect(c.Sig.Params().Variables()), func(v *types.Var) bool {
		return syntax.IsType(v.Type(), "context", "Context") || v.Name() == "prefix" || m.isPrefixType(v.Type())
	})
	named := m.Words(c.Owner()).SpeaksOfIDs() || c.Words.Says(names.Mints) && (c.Words.SpeaksOfIDs() || len(c.Words) == 1)
	return (named || len(given) == 0) && m.hasMintingShape(c)
}

// MintingMethods returns the exported methods of a generator package that return a fresh ID.
func (m *Model) MintingMethods() []model.MintingMethod {
	var methods []model.MintingMethod
	for _, fn := range m.Functions {
		isMethod := fn.Obj != nil && fn.Obj.Exported() && fn.Sig.Recv() != nil && fn.Sig.Results().Len() > 0
		if m.Scope.Generator && isMethod && model.HasFresh(m.Tracer.Result(fn, 0)) {
			methods = append(methods, model.MintingMethod{Signature: generators.Signature(fn.Obj), PrefixArg: m.CalleeOf(fn.Obj).PrefixArg})
		}
	}
	return methods
}
