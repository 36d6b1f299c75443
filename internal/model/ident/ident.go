// Package ident finds where IDs are minted, with which prefixes, and the destinations that they reach.
package ident

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/text"
)

// A Model gives IDs their meaning in one package.
type Model struct {
	*model.Package
	texts       *text.Model
	inFileNames map[ast.Node]bool           // constants that end up before an ID in the name of a file
	made        map[*flow.Function]ast.Node // the node of the ID that each function makes by hand
}

// New adds the model to a package.
func New(pkg *model.Package, texts *text.Model) *Model {
	m := &Model{pkg, texts, map[ast.Node]bool{}, map[*flow.Function]ast.Node{}}
	m.Describers = append(m.Describers, m.describe)
	// In func f(userID string) { id := userID }, callers already have a sink at the parameter, and id says no more.
	m.SinkRules[model.IDSink].Settled = func(s *model.Sink) bool {
		unnamed := func(p value.Part) bool { return !p.Has(model.AsID) }
		return s.Entity == "" && !s.Is(model.OwnID) && !slices.ContainsFunc(s.Value.Wholes(value.Input), unnamed)
	}
	return m
}

// describe says whether a function mints, and which of its arguments is a prefix.
func (m *Model) describe(c *model.Callee) {
	m.findPrefixArg(c)
	for _, listed := range m.Policy.Minters {
		if listed.Func != c.Symbol {
			continue
		}
		mint, _ := model.RoleOf[catalog.Mint](c)
		if mint.Scheme != listed.Scheme {
			mint = catalog.Mint{Scheme: listed.Scheme, Ordered: catalog.AlwaysOrdered(listed.Scheme)}
		}
		c.Roles, c.Configured = append([]catalog.Role{mint}, c.Roles...), true
		if listed.PrefixArg != catalog.None {
			c.PrefixArg = listed.PrefixArg
		}
	}
	c.Port = !model.HasRole[catalog.Mint](c) && m.isPort(c)
}

// findPrefixArg looks for a minter's or a generator's parameter such as prefix string, or kind Prefix.
func (m *Model) findPrefixArg(c *model.Callee) {
	mint, _ := model.RoleOf[catalog.Mint](c)
	parse, _ := model.RoleOf[catalog.Parse](c)
	if method := m.mintingMethodLike(c); method != nil {
		c.PrefixArg = method.PrefixArg
	}
	if !mint.Prefixed && !parse.Prefixed && !c.Generator && !slices.Contains(m.Scope.Service.Generator.Ports, c.Symbol) {
		return
	}
	for i := range c.Sig.Params().Len() {
		param := c.Sig.Params().At(i)
		if m.Class(param.Type()).IsString && (param.Name() == "prefix" || c.Generator && m.isPrefixType(param.Type())) {
			c.PrefixArg = catalog.Operand(i)
			return
		}
	}
}

func (m *Model) isPrefixType(typ types.Type) bool {
	obj := syntax.NamedType(typ)
	if obj == nil {
		return false
	}
	return obj.Name() == "Prefix" || slices.ContainsFunc(m.Policy.Registry.ConstantTypes, func(t policy.ConstantType) bool { return t.Name == obj.Name() })
}

// Result returns the fresh ID that a call gives, if the catalogue, the policy or a port says that it mints.
func (m *Model) Result(c *model.Call) (value.Value, bool) {
	switch mint, ok := model.RoleOf[catalog.Mint](c.Callee); {
	case model.HasRole[catalog.Print](c.Callee):
		id := value.Part{Kind: model.Fresh, Traits: model.Printed, Text: c.Callee.Name(), Node: c.Expr}
		return m.Combine(c.Expr, []value.Value{c.Value(catalog.Receiver), value.Of(id)}), true
	case m.spellsWrapper(c):
		return c.Value(catalog.Receiver), true
	case !c.Callee.Port && (!ok || !m.mints(c, mint)):
		return nil, false
	case c.Callee.Minted != nil:
		return m.WithArguments(c, model.Enter(c.Callee.Minted, c.Expr)), true
	case mint.Factory:
		return m.minted(c).MarkFirst(value.Callable), true
	}
	return m.minted(c), true
}

// mints reports whether a call of a minter does mint.
func (m *Model) mints(c *model.Call, mint catalog.Mint) bool {
	arg := c.Arg(mint.Arg)
	switch mint.When {
	case catalog.IfEmpty:
		val, constant := m.ConstantString(arg)
		return constant && val == ""
	case catalog.UnlessNil:
		return arg == nil || !m.Info.Types[ast.Unparen(arg)].IsNil() && !m.isDerived(c, arg)
	}
	return true
}

// isDerived reports whether a minter's time and entropy both come from its caller's data, so that the same data gives the same ID:
//
//	ulid.New(ulid.Timestamp(at), bytes.NewReader(sum[:]))
func (m *Model) isDerived(c *model.Call, entropy ast.Expr) bool {
	reader := m.CallAt(m.texts.Original(entropy))
	if reader == nil || reader.Func == nil || len(reader.Args) != 1 || !slices.Contains([]string{"bytes", "strings"}, reader.Func.Pkg().Path()) {
		return false
	}
	unpredictable := func(e ast.Expr) bool {
		for node := range ast.Preorder(e) {
			if e, ok := node.(ast.Expr); ok && m.Info.Types[e].IsValue() && m.Eval(e).Has(model.Entropy, model.Fresh) {
				return true
			}
		}
		return false
	}
	usesNow := slices.ContainsFunc(m.Origins(c.Args[0], 2), func(e ast.Expr) bool { return m.CalleeAt(e) != nil && m.CalleeAt(e).Words.Has("now") })
	return !usesNow && !unpredictable(c.Args[0]) && !unpredictable(reader.Args[0])
}

func (m *Model) fresh(c *model.Callee, result types.Type, at ast.Node) value.Part {
	mint, _ := model.RoleOf[catalog.Mint](c)
	if mint.Scheme == "" {
		id := m.Class(result).ID
		mint.Scheme, mint.Ordered, mint.Guessable = id.Scheme, id.Ordered, id.Guessable
	}
	part := value.Part{Kind: model.Fresh, Text: c.Name(), Variant: string(mint.Scheme), Node: at}
	if mint.Ordered {
		part.Traits |= model.Ordered
	}
	if mint.Guessable {
		part.Traits |= model.Guessable
	}
	return part
}

// minted returns the fresh ID that a call gives, with its prefix.
func (m *Model) minted(c *model.Call) value.Value {
	typ := c.ResultType(0)
	id := m.fresh(c.Callee, typ, c.Expr)
	if m.DrawsWeakly(c) {
		id.Traits |= model.Guessable
	}
	// A listed function of this repository has the listed scheme, but its body still shows its prefix and its entropy.
	if own := m.DeclaredResult(c.Callee, 0, c.Expr); c.Callee.Configured && model.HasFresh(own) {
		own = own.Edit(func(p value.Part) value.Part {
			if p.Kind == model.Fresh {
				p.Text, p.Variant = id.Text, id.Variant
			}
			return p
		})
		return m.Applied(c, own)
	}
	prefix := value.Empty
	if c.Callee.PrefixArg != catalog.None {
		prefix = c.Value(c.Callee.PrefixArg)
	} else if method := m.prefixMethod(m.Class(typ).Marker); method != nil {
		prefix = m.DeclaredResult(method, 0, c.Expr)
	}
	separator := m.Policy.Separator
	if model.SchemeOf(id) == catalog.TypeID || m.Class(typ).Marker != nil {
		separator = "_"
	}
	bare := prefix.Filter(func(s value.Shape) bool { return len(s) == 0 })
	prefix = prefix.Filter(func(s value.Shape) bool { return len(s) > 0 })
	return value.Union(m.Combine(c.Expr, []value.Value{bare, value.Of(id)}), m.Combine(c.Expr, []value.Value{prefix, value.Constant(separator, c.Expr), value.Of(id)}))
}

func (m *Model) prefixMethod(marker types.Type) *model.Callee {
	if marker == nil {
		return nil
	}
	obj, _, _ := types.LookupFieldOrMethod(marker, true, nil, "Prefix")
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Results().Len() == 1 {
		return m.CalleeOf(fn)
	}
	return nil
}
