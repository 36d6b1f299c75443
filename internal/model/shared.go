package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
)

// sharing is what a package learns of its shared places while it is analysed.
type sharing struct {
	// Reads are in the order that they were met. ReadAt has the sinks' nodes.
	Reads  []Read
	ReadAt []ast.Node
	// Causes are those of the records at each site.
	Causes map[source.Site][]Cause

	// InContexts are the values that calls put under context keys.
	InContexts []ContextStore

	read      map[Read][]int // the indexes of its arrivals
	delivered []Delivery
	keys      map[types.Object]string
	kept      map[*flow.Function][]int
}

func newSharing() sharing {
	return sharing{Causes: map[source.Site][]Cause{}, read: map[Read][]int{}, keys: map[types.Object]string{}, kept: map[*flow.Function][]int{}}
}

// Shares reports whether a type's values are followed through shared places: text, IDs, lists of them, and functions that return them.
func (m *Package) Shares(typ types.Type) bool {
	if typ == nil {
		return false
	}
	if class := m.Class(typ); class.IsString || class.Held != nil || class.ID.Scheme != "" {
		return true
	} else if !class.Carries || class.Router {
		return false
	}
	switch under := typ.Underlying().(type) {
	case *types.Slice:
		return m.IsString(under.Elem())
	case *types.Chan:
		return m.IsString(under.Elem())
	case *types.Signature:
		return under.Results().Len() > 0 && m.Shares(under.Results().At(0).Type())
	}
	obj := syntax.NamedType(typ)
	return obj != nil && m.Words(obj.Name()).IsID()
}

// KeyOf returns the key of a function or method.
func (m *Package) KeyOf(fn *types.Func) string {
	key, ok := m.keys[fn]
	if !ok {
		key = Key(syntax.SymbolOf(fn))
		m.keys[fn] = key
	}
	return key
}

// SharedPlace names a field of holder, or without one a package-level variable, if other packages can use it. Else it returns "".
func (m *Package) SharedPlace(v *types.Var, holder types.Type) string {
	if !v.Exported() || !m.Shares(v.Origin().Type()) {
		return ""
	}
	return m.exportedPlace(v, holder)
}

// exportedPlace is [Package.SharedPlace] for a field or variable of any type.
func (m *Package) exportedPlace(v *types.Var, holder types.Type) string {
	v = v.Origin()
	place, ok := m.keys[v]
	if ok || !v.Exported() || !m.Owns(v.Pkg()) {
		return place
	}
	if holder == nil {
		place = Key(v.Pkg().Path(), v.Name())
	} else if declarer, _ := syntax.FieldDeclaration(v, holder); declarer != nil && declarer.Parent() == declarer.Pkg().Scope() {
		place = FieldPlace(Key(v.Pkg().Path(), declarer.Name(), v.Name()))
	}
	m.keys[v] = place
	return place
}

// SharedIn returns the input that stands for what other packages store in a field or variable, or nil.
// In the package that declares a string field, its sinks are the field's parameter sinks.
func (m *Package) SharedIn(v *types.Var, holder types.Type) value.Value {
	input := Shared(m.SharedPlace(v, holder))
	if v.IsField() && v.Exported() && v.Pkg() == m.Pass.Pkg && m.IsString(v.Type()) {
		input.Owner = m.Place(v).Importers.ID
	} else if input.Text == "" {
		return nil
	}
	return value.Of(input)
}

// Shared returns the input that stands for what a shared place holds.
func Shared(place string) value.Part {
	return value.Part{Kind: value.Input, Traits: value.Passed, Owner: value.Nobody, Text: place}
}

// SharedParameter names the place that a parameter is for other packages' arguments, or returns "".
func (m *Package) SharedParameter(fn *flow.Function, i int) string {
	if i == flow.Receiver || fn.Obj == nil || !fn.Obj.Exported() && fn.Sig.Recv() == nil || !m.Shares(fn.Sig.Params().At(i).Type()) {
		return ""
	}
	return ParameterPlace(m.KeyOf(fn.Obj), i)
}

// keep notes that a shared input is in use, so that callers are to store their arguments in its place.
func (m *Package) keep(input value.Part) {
	if fn := m.Owner(input); fn != nil && fn.Obj != nil && !slices.Contains(m.kept[fn], int(input.Param)) {
		m.kept[fn] = append(m.kept[fn], int(input.Param))
	}
}

// A Delivery is an arrival, with the input that stood for it.
type Delivery struct {
	*Arrival
	Input value.Part
}

// DeliveryOf returns how a part came through a shared place, if it did.
func (m *Package) DeliveryOf(p value.Part) (Delivery, bool) {
	if p.Param == 0 || p.IsInput() || p.Kind == Argument {
		return Delivery{}, false
	}
	return m.delivered[p.Param-1], true
}

// Arriving notes a read by a sink at a node, and returns the shapes that arrive there, one value for each.
// Their parts are numbered for [Package.DeliveryOf].
func (m *Package) Arriving(read Read, input value.Part, at ast.Node) (arrived []value.Value) {
	indexes, known := m.read[read]
	if !known {
		if m.Linked != nil {
			for i := range m.Linked.Arrivals {
				if m.Linked.Arrivals[i].Read == read {
					indexes = append(indexes, i)
				}
			}
		}
		m.read[read], m.Reads = indexes, append(m.Reads, read)
	}
	m.ReadAt = append(m.ReadAt, at)
	m.keep(input)
	for _, i := range indexes {
		m.delivered = append(m.delivered, Delivery{&m.Linked.Arrivals[i], input})
		number := int32(len(m.delivered))
		arrived = append(arrived, Enter(value.Value{m.Linked.Arrivals[i].Shape}, at).Edit(func(p value.Part) value.Part {
			if p.Kind != Argument {
				p.Param = number
			}
			return p
		}))
	}
	return arrived
}

// WithArguments puts the arguments of a call, which may be nil, in for the Argument parts of a value.
func (m *Package) WithArguments(c *Call, v value.Value) value.Value {
	if !v.Has(Argument) {
		return v
	}
	asInputs := v.Edit(func(p value.Part) value.Part {
		if p.Kind == Argument {
			p.Kind = value.Input
		}
		return p
	})
	var at ast.Node
	if c != nil {
		at = c.Expr
	}
	return m.Substitute(asInputs, at, func(input value.Part) (value.Value, bool) {
		if c == nil {
			return value.Opaque, input.Owner == 0
		}
		return c.Passes(int(input.Param)), input.Owner == 0
	})
}

// AsArguments makes Argument parts of the inputs of a function, which is nil for a summary's.
func AsArguments(v value.Value, fn *flow.Function) value.Value {
	return v.Edit(func(p value.Part) value.Part {
		switch {
		case !p.IsInput() || !fn.Takes(p):
			return p
		case p.Kind == value.Formatted || p.Param == flow.Receiver || p.Has(value.Keyed|value.Member):
			return value.Part{}
		}
		return value.Part{Kind: Argument, Param: p.Param, Traits: p.Traits &^ value.Passed}
	})
}

// OrUnshared returns v, with its shared inputs unknown if every shape has one. It is for a value that no sink reads.
func OrUnshared(v value.Value) value.Value {
	if slices.ContainsFunc(v, func(s value.Shape) bool { return !slices.ContainsFunc(s, value.Part.IsShared) }) {
		return v
	}
	return v.Edit(func(p value.Part) value.Part {
		if p.IsShared() {
			return value.Part{}
		}
		return p
	})
}
