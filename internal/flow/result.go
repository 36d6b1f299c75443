package flow

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// libraryResult returns what the catalogue or the policy says of a call's result, if anything.
func (t *tracer) libraryResult(c *call, i int, typ types.Type) (Value, bool) {
	if i > 0 {
		return nil, false
	}
	if mint, ok := roleOf[catalog.Mint](c.callee); ok && t.mints(c, mint) || c.callee.port {
		if value := t.minted(c, typ); mint.Factory {
			return value.markFirst(callable), true
		} else {
			return value, true
		}
	}
	for _, role := range c.callee.roles {
		if value, ok := t.webResult(c, role); ok {
			return value, true
		}
		if value, ok := t.textResult(c, role); ok {
			return value, true
		}
	}
	return nil, false
}

// mints reports whether a call of a minter does mint.
func (t *tracer) mints(c *call, mint catalog.Mint) bool {
	arg := c.operand(mint.Arg)
	switch mint.When {
	case catalog.IfEmpty:
		value, constant := t.constantString(arg)
		return constant && value == ""
	case catalog.UnlessNil:
		return arg == nil || !t.info.Types[ast.Unparen(arg)].IsNil()
	}
	return true
}

func (t *tracer) fresh(c *Callee, result types.Type, at ast.Node) Part {
	mint, _ := roleOf[catalog.Mint](c)
	if mint.Scheme == "" {
		id := t.class(result).id
		mint.Scheme, mint.Ordered, mint.Guessable = id.Scheme, id.Ordered, id.Guessable
	}
	part := Part{Kind: Fresh, Text: c.Name(), Scheme: mint.Scheme, node: at}
	if mint.Ordered {
		part.Traits |= Ordered
	}
	if mint.Guessable {
		part.Traits |= Guessable
	}
	return part
}

// minted returns the fresh ID that a call gives, with its prefix.
func (t *tracer) minted(c *call, typ types.Type) Value {
	id := t.fresh(c.callee, typ, c.expr)
	// A listed function of this repository has the listed scheme, but its body still shows its prefix and its entropy.
	if own := t.declaredResult(c.callee, 0, c.expr); c.callee.Configured && own.hasFresh() {
		own = own.edit(func(p Part) Part {
			if p.Kind == Fresh {
				p.Text, p.Scheme = id.Text, id.Scheme
			}
			return p
		})
		return t.applied(c, own, t.operand)
	}
	prefix := emptyString
	if c.callee.prefixArg != catalog.None {
		prefix = t.operand(c, c.callee.prefixArg)
	} else if method := t.prefixMethod(t.class(typ).marker); method != nil {
		prefix = t.declaredResult(method, 0, c.expr)
	}
	separator := t.policy.Separator
	if id.Scheme == catalog.TypeID || t.class(typ).marker != nil {
		separator = "_"
	}
	bare := prefix.filter(func(s Shape) bool { return len(s) == 0 })
	prefix = prefix.filter(func(s Shape) bool { return len(s) > 0 })
	return union(combine(c.expr, []Value{bare, single(id)}), combine(c.expr, []Value{prefix, text(separator, c.expr), single(id)}))
}

// prefixMethod returns the Prefix method of a marker type, or nil.
func (t *tracer) prefixMethod(marker types.Type) *Callee {
	if marker == nil {
		return nil
	}
	obj, _, _ := types.LookupFieldOrMethod(marker, true, nil, "Prefix")
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Results().Len() == 1 {
		return t.callee(fn)
	}
	return nil
}

// ownResult returns the result of a call that no role describes: from the callee's body or summary, and from its name.
func (t *tracer) ownResult(c *call, i int, typ types.Type) Value {
	callee, class := c.callee, t.class(typ)
	value := t.declaredResult(callee, i, c.expr)
	if i > 0 {
		return t.applied(c, value, t.operand)
	}
	if callee.local == nil && callee.summary == nil {
		value = t.guessResult(c, typ)
	} else {
		value = t.applied(c, t.slugMadeBy(c, value), t.operand)
		if len(t.routersMadeBy(c)) > 0 {
			value = combine(c.expr, []Value{single(Part{Kind: Router, node: c.expr}), value})
		}
	}
	switch {
	case callee.Generator && callee.prefixArg != catalog.None && !value.has(Fresh) && t.hasMintingShape(callee) && t.isUnpredictable(c):
		return t.minted(c, typ)
	case isHandler(typ):
		return union(value, t.routersAmong(c.args))
	case !class.isString || callee.Func == nil:
		return value
	case t.makesSlug(c):
		return t.slug(c, c.args...)
	case callee.words.Says(names.Checks):
		value = value.mark(Checked, RequestID, Input)
	}
	if callee.words.IsRequestID() && !value.has(URLValue) {
		return union(value, single(Part{Kind: RequestID, Traits: Named, Text: callee.Func.Name()}))
	}
	return value
}

// isUnpredictable reports whether the callee's result holds random data, or is beyond the analysis.
func (t *tracer) isUnpredictable(c *call) bool {
	declared := t.declaredResult(c.callee, 0, c.expr)
	return declared.has(Entropy) || !declared.has(Input, Text) && c.callee.words.Says(names.Mints)
}

// guessResult is for a callee of which only the declaration is known.
func (t *tracer) guessResult(c *call, typ types.Type) Value {
	name := ""
	if c.callee.Func != nil {
		name = c.callee.Func.Name()
	}
	if t.class(typ).router {
		return t.derivedRouter(c)
	}
	if c.recv == nil || len(c.args) > 0 {
		return unknown
	}
	if name == "String" {
		return t.operand(c, catalog.Receiver)
	}
	// A generated getter stands for its field.
	if fieldName, ok := strings.CutPrefix(name, "Get"); ok {
		holder := t.info.TypeOf(c.recv)
		obj, _, _ := types.LookupFieldOrMethod(holder, true, c.callee.Func.Pkg(), fieldName)
		if field, ok := obj.(*types.Var); ok {
			return t.readField(field, holder, nil)
		}
	}
	return unknown
}
