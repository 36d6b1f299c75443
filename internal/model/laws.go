package model

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// Laws say what the models' kinds and traits do when strings are built.
type Laws struct{}

// Follow notes where an ID is put into a URL: "/orders/" + id, or "?order=" + id.
func (Laws) Follow(last, next value.Part, at ast.Node) value.Part {
	if last.Kind == value.Text && (next.Kind == RecordID || next.Kind == value.Input) && !next.Has(InURL) &&
		(strings.HasSuffix(last.Text, "/") || strings.HasSuffix(last.Text, "=")) {
		next.Traits, next.Node = next.Traits|InURL, at
	}
	return next
}

// Through gives a part of an argument the history of the input that it stands in for.
func (Laws) Through(p, input value.Part, call ast.Node) value.Part {
	if (p.Kind == RecordID || p.Kind == value.Input) && input.Has(InURL) && !p.Has(InURL) {
		p.Traits, p.Node = p.Traits|InURL, input.Node
		if input.Has(value.Imported) {
			p.Node = call
		}
	}
	if p.Kind == value.Text && input.Has(Lowered) {
		p.Text = strings.ToLower(p.Text)
	}
	if p.Kind == value.Unknown || p.Kind == value.Input || p.Kind == URLValue {
		p.Traits |= input.Traits & (Lowered | Hyphenated)
	}
	if p.Kind == URLValue || p.Kind == HeaderValue {
		p.Traits |= input.Traits & value.Checked
	}
	if p.Kind == Entropy {
		p.Traits |= input.Traits & AsSecret
	}
	if p.Kind != value.Unknown && input.IsShared() {
		if input.Has(Stored) && (p.Kind != RequestID || p.Has(Named)) && p.Kind != value.Input {
			return value.Part{} // the field's name already says that it holds a record's ID
		}
		p.Traits |= input.Traits & (value.Inherited | Merged | AsID)
	}
	if p.Kind == value.Input || p.Kind == Fresh || p.Kind == RequestID {
		p.Traits |= input.Traits & (value.Checked | Stored | AsID | AsSecret | Held)
		if input.Label != "" && p.Kind != RequestID {
			p.Label = input.Label
		}
	}
	return p
}

// Concat joins values into one string, which the expression at builds.
func (m *Package) Concat(at ast.Node, operands ...value.Value) value.Value {
	return m.Combine(at, operands).Edit(func(p value.Part) value.Part {
		if p.Kind == Entropy && p.Has(AsText) && p.Has(AsID) {
			p.Traits |= Held
		}
		if p.Kind == Entropy {
			p.Traits, p.Node = p.Traits|AsText, at
		}
		return p
	})
}

// Derive keeps nothing of values but their unpredictability: rand.Int() % 10 is still random.
func (m *Package) Derive(values ...value.Value) value.Value {
	var set value.Set
	for _, v := range values {
		for _, part := range v.Parts(Entropy) {
			set.Add(value.Shape{part})
		}
	}
	return value.OrUnknown(set.Value())
}

// Zero is the empty string for whatever builds text.
func (m *Package) Zero(typ types.Type) value.Value {
	switch {
	case m.Class(typ).Router && !types.IsInterface(typ) && syntax.StructOf(typ) == typ.Underlying():
		return value.Opaque
	case m.Class(typ).IsString, syntax.IsType(typ, "strings", "Builder"), syntax.IsType(typ, "bytes", "Buffer"), syntax.IsType(typ, "net/url", "URL"):
		return value.Empty
	}
	return nil
}

// Converted adds what its type says to a value, and notes that entropy becomes text at an expression of a string type.
func (m *Package) Converted(v value.Value, typ types.Type, at ast.Node) value.Value {
	v = m.withType(v, typ)
	if !m.IsString(typ) {
		return v
	}
	return v.Edit(func(p value.Part) value.Part {
		if p.Kind == Entropy && !p.Has(AsText) {
			p.Traits, p.Node = p.Traits|AsText, at
		}
		return p
	})
}

func (m *Package) withType(v value.Value, typ types.Type) value.Value {
	switch class := m.Class(typ); {
	case class.RequestID != "":
		return value.Union(v, value.Of(value.Part{Kind: RequestID, Text: "the type " + class.RequestID}))
	case class.ID.Prefixed && !v.Has(Fresh):
		return value.Union(v, value.Of(value.Part{Kind: PrefixedID, Variant: string(class.ID.Scheme)}))
	}
	return v
}

// Read adds what a variable's type and name say to its value. That of another package is the catalogue's or a fact's.
func (m *Package) Read(v value.Value, from *types.Var, at ast.Expr) value.Value {
	if from.Pkg() != m.Pass.Pkg {
		roles := RolesOf(from, "")
		if header, ok := catalog.Find[catalog.HeaderName](roles); ok {
			v = value.Constant(header.Default, at)
		} else if _, ok := catalog.Find[catalog.Random](roles); ok {
			v = Unpredictable(from.Pkg().Name() + "." + from.Name())
		} else if s := m.ImportSummary(from); s != nil && len(s.Results) > 0 {
			v = Enter(s.Results[0], at)
		}
	}
	if from.Kind() == types.PackageVar {
		v = value.Union(v, m.SharedIn(from, nil))
	}
	v = m.WithName(m.withType(v, from.Type()), from.Name(), m.Class(from.Type()))
	if v.Has(Fresh) && m.Words(from.Name()).IsID() && m.EntityNamed(m.Words(from.Name())) != "" {
		v = v.Mark(Held, Fresh)
	}
	return v
}

// Returned adds what a result's name says to its value.
func (m *Package) Returned(v value.Value, fn *flow.Function, i int) value.Value {
	return m.WithName(v, m.ResultName(fn, i), m.Class(fn.Sig.Results().At(i).Type()))
}

// HoldsID reports whether a field so named holds a record's ID, which is fresh no longer once it is read back.
func HoldsID(field names.Name) bool { return field.IsID() || field.Says(names.Identity) }

// StoredIn returns a value as it is once it is read back from a field.
func StoredIn(v value.Value, holdsID bool) value.Value {
	return v.Edit(func(p value.Part) value.Part {
		switch {
		case p.Kind == Slug, p.Kind == Entropy && !p.Has(AsText), p.Kind == ForeignID:
			return value.Part{} // once stored it is a fact about the record
		case holdsID && (p.Kind == Fresh || p.Kind == value.Input):
			p.Traits |= Stored | Merged
		case holdsID && p.Kind == Entropy:
			p.Traits |= Held
		case p.Kind == Fresh:
			p.Traits |= Merged
		}
		return p
	})
}
