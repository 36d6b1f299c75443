package ident

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// Made returns the result of a generator package's function as the ID that it is, where no library says so.
// Whatever follows its prefix is one part, if the function mints by hand or formats an ID that exists:
//
//	func New(prefix string) string { return prefix + "_" + rand.Text() }
//	func (f *Flake) ID() ID { return ID(time.Now().UnixMilli()<<22 | f.next()) }
//	func (f Format) Format(id uuid.UUID) string { return f.prefix + encode(id) }
func (m *Model) Made(v value.Value, fn *flow.Function) value.Value {
	c := m.CalleeOf(fn.Obj)
	id := value.Part{Kind: model.Fresh, Text: c.Name(), Variant: string(model.HandMade), Node: fn.Syntax.(*ast.FuncDecl).Name}
	var made value.Value
	shown := v
	v = value.OrUnknown(v) // as of a buffer that an encoder fills
	switch {
	case model.HasFresh(v):
	case m.mintsByHand(c, v):
		if model.OnlyGuessable(v) && !v.Has(value.Unknown) {
			id.Traits |= model.Guessable
		}
		made = afterHeads(v, id, func(s value.Shape) bool { return s.Has(model.Entropy) || !v.Has(model.Entropy) })
		made = m.withPrefixArg(made, fn, id)
	case m.formats(c):
		id.Variant, id.Traits = "", model.Printed
		made = afterHeads(v, id, func(value.Shape) bool { return true }).Filter(func(s value.Shape) bool { return m.isPrefixed(c, s) })
		if c.PrefixArg == catalog.None && !c.Words.Says(names.Converts) && len(made.Filter(hasMember)) == 0 {
			made = nil
		}
	}
	if len(made) == 0 {
		return shown
	}
	m.made[fn] = id.Node
	return made
}

func hasMember(s value.Shape) bool { return s[0].Has(value.Member) }

// afterHeads returns, for each shape that keep accepts and that goes on after its constants and inputs, those and then the ID.
// A shape that does not go on is that of an error, or of a loop that never ran.
func afterHeads(v value.Value, id value.Part, keep func(value.Shape) bool) value.Value {
	var set value.Set
	for _, shape := range v {
		end := slices.IndexFunc(shape, func(p value.Part) bool { return p.Kind != value.Text && p.Kind != value.Input || p.Has(model.AsID) })
		if end < 0 && id.Has(model.Printed) && len(shape) > 1 && shape[len(shape)-1].IsInput() {
			end = len(shape) - 1
		}
		if end >= 0 && keep(shape) {
			set.Add(append(slices.Clone(shape[:end]), id))
		}
	}
	return set.Value()
}

// withPrefixArg keeps the shapes that begin with the function's prefix, since the others are for an empty one.
// If the body hides where the prefix goes, it is taken to go first.
func (m *Model) withPrefixArg(made value.Value, fn *flow.Function, id value.Part) value.Value {
	arg := m.CalleeOf(fn.Obj).PrefixArg
	if arg == catalog.None || len(made) == 0 {
		return made
	}
	prefix := value.Part{Kind: value.Input, Param: int32(arg), Owner: fn.ID}
	prefixed := made.Filter(func(s value.Shape) bool { return s[0].Owner == fn.ID && s[0].Param == prefix.Param })
	if len(prefixed) > 0 {
		return prefixed
	}
	return m.Combine(id.Node, []value.Value{value.Of(prefix), value.Constant(m.Policy.Separator, id.Node), value.Of(id)})
}

// mintsByHand reports whether a function is named for making IDs, and makes its result v from the clock or from random data.
// Where an encoder hides that, it is enough that the function reads either, or is given a prefix.
func (m *Model) mintsByHand(c *model.Callee, v value.Value) bool {
	result := c.Sig.Results().At(0).Type()
	isID := syntax.NamedType(result) != nil && m.Words(syntax.NamedType(result).Name()).SpeaksOfIDs()
	dedicated := m.Words(m.Scope.Name).SpeaksOfIDs()
	named := c.Words.SpeaksOfIDs() || isID || c.PrefixArg != catalog.None ||
		c.Words.Says(names.Mints) && (dedicated || m.Words(c.Owner()).SpeaksOfIDs()) ||
		dedicated && c.Func.Exported() && m.IsString(result) ||
		len(c.Words) == 1 && c.Words.Says(names.Mints) && m.IsString(result)
	if !named || c.Words.IsSecret() || !m.hasMintingShape(c) && !(isNumber(result) && m.takesNoID(c)) {
		return false
	}
	if v.Has(model.Entropy) {
		return true
	}
	return (c.Words.Says(names.Mints) || c.Words.IsID()) && v.Has(value.Unknown) &&
		(c.PrefixArg != catalog.None && c.Words.Says(names.Mints) || m.readsEntropy(c.Body, 2))
}

func isNumber(typ types.Type) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0 && !syntax.IsType(typ, "time", "Duration")
}

// readsEntropy reports whether a function, or one of the package's that it calls, reads the clock or random data, or mints.
func (m *Model) readsEntropy(fn *flow.Function, depth int) bool {
	return slices.ContainsFunc(m.CallsIn(fn, token.NoPos), func(c *model.Call) bool {
		fill, fills := model.RoleOf[catalog.Fill](c.Callee)
		return model.HasRole[catalog.Mint](c.Callee) || model.HasRole[catalog.Random](c.Callee) || model.HasRole[catalog.Clock](c.Callee) || fills && fill.Source == catalog.None ||
			c.Body != nil && depth > 0 && m.readsEntropy(c.Body, depth-1)
	})
}

// formats reports whether a function takes an ID, and returns text that could be the same with a prefix.
func (m *Model) formats(c *model.Callee) bool {
	return m.IsString(c.Sig.Results().At(0).Type()) && !m.takesNoID(c) && !c.Words.Says(names.OtherThing)
}

// isPrefixed reports whether the ID that ends a shape follows a prefix.
func (m *Model) isPrefixed(c *model.Callee, s value.Shape) bool {
	if len(s) < 2 {
		return false
	}
	last := s[len(s)-2]
	return last.IsInput() && (last.Has(value.Member|value.Passed) || last.Param == int32(c.PrefixArg)) ||
		last.Kind == value.Text && m.Policy.Separator != "" && strings.HasSuffix(last.Text, m.Policy.Separator)
}

// MadeSinks emits a sink for each prefix that [Model.Made] found before an ID.
func (m *Model) MadeSinks() {
	for _, fn := range m.Functions {
		if !m.Scope.Generator || fn.Obj == nil || fn.Sig.Results().Len() == 0 {
			continue
		}
		for _, shape := range m.Tracer.Result(fn, 0) {
			if last := len(shape) - 1; last > 0 && m.made[fn] != nil && shape[last].Node == m.made[fn] {
				id := shape[last]
				id.Traits &^= model.Printed
				d := model.Detail{Kind: model.JoinSink, Flags: model.Minting}
				if name := m.Words(fn.Obj.Name()); isConstructor(name) && !shape[last].Has(model.Printed) {
					d.Entity = m.EntityNamed(name)
				}
				m.Emit(model.Sink{Detail: d, Value: value.Value{shape[:last]}, Context: value.Of(id), Node: cmp.Or(shape[0].Node, id.Node)})
			}
		}
	}
}

// HandMinters returns the exported functions that mint by hand, or that would in a generator package.
func (m *Model) HandMinters() (minters []*model.Callee) {
	for _, fn := range m.Functions {
		if fn.Obj == nil || !fn.Obj.Exported() || fn.Sig.Results().Len() == 0 || !m.Follows(fn.Sig.Results().At(0).Type()) {
			continue
		}
		c := *m.CalleeOf(fn.Obj)
		if i := slices.IndexFunc(slices.Collect(fn.Sig.Params().Variables()), func(v *types.Var) bool { return v.Name() == "prefix" }); i >= 0 && c.Words.SpeaksOfIDs() {
			c.PrefixArg = catalog.Operand(i)
		}
		v := m.Tracer.Result(fn, 0)
		byHand := func(p value.Part) bool { return model.SchemeOf(p) == model.HandMade && !p.Has(value.Imported) }
		if slices.ContainsFunc(v.Parts(model.Fresh), byHand) || !v.Has(model.Fresh) && m.mintsByHand(&c, v) {
			minters = append(minters, &c)
		}
	}
	return minters
}

// PrefixedTypes returns the types of its own in which a generator package returns IDs that have a prefix.
func (m *Model) PrefixedTypes() (prefixed []*types.TypeName) {
	for _, fn := range m.Functions {
		if !m.Scope.Generator || fn.Obj == nil || fn.Sig.Results().Len() == 0 {
			continue
		}
		obj := syntax.NamedType(fn.Sig.Results().At(0).Type())
		if obj != nil && obj.Pkg() == m.Pass.Pkg && m.Words(obj.Name()).SpeaksOfIDs() && !slices.Contains(prefixed, obj) &&
			slices.ContainsFunc(m.MintedIn(m.Tracer.Result(fn, 0)), func(id Minted) bool { return id.Prefixed }) {
			prefixed = append(prefixed, obj)
		}
	}
	return prefixed
}
