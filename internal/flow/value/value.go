// Package value is the algebra of strings that the flow analysis computes with:
// which pieces a string is joined from, and where each of them came from.
package value

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A Value is the set of shapes that an expression may have. That of a slice holds its elements'.
// Values are shared, and never changed in place.
type Value []Shape

// A Shape is a string as the parts that were joined to make it. Other values have one part.
type Shape []Part

// A Part is a piece of a value, with what is known of its origin. It is flat and comparable, so that it can be a map's key.
type Part struct {
	Kind   Kind
	Traits Traits
	// An Input stands for the parameter Param, counted from 0 and with -1 for the receiver, of the function Owner.
	Owner Owner
	Param int32
	// Text is a constant's text. For other kinds it names the origin.
	Text string
	// Variant narrows the kind, and Label says what the part was last taken for. Both are the model's.
	Variant, Label string
	// Node is where the part is made, or where it enters from an import. Like Type, it is nil in a fact.
	Node ast.Node
	Type types.Type
}

// An Owner numbers a function within its package. In a fact, zero is the fact's own function.
type Owner int32

// Nobody owns an input that no call or store in sight gives.
const Nobody Owner = -1

// A Kind says what a part is.
type Kind uint8

const (
	Unknown   Kind = iota
	Text           // a constant
	Input          // whatever a caller passes
	Formatted      // a caller's format, applied to the arguments after it
	// FirstModelKind is where a model starts to number its own kinds.
	FirstModelKind
)

// Traits are what happened to a part on its way.
type Traits uint32

const (
	Imported  Traits = 1 << iota // came from another package
	Inherited                    // of a sink's value: came from the callee, not from this call's arguments
	Row                          // was written in a composite literal
	Passed                       // is an argument that the callee keeps in a field or variable
	Checked                      // passed a validating function
	Doubtful                     // of an Input: a closure or a pointer may have replaced it
	Keyed                        // of an Input: stands for what is looked up under the argument
	MapKey                       // is a key, not an element, of the map that has this value
	Callable                     // is what the function that has this value returns
	Member                       // of an Input: stands for the field Variant of the argument
	// FirstModelTrait is where a model starts to number its own traits.
	FirstModelTrait
)

// Has reports whether the part has any of the traits.
func (p Part) Has(traits Traits) bool { return p.Traits&traits != 0 }

// IsInput reports whether the part stands for something that a caller gives.
func (p Part) IsInput() bool { return p.Kind == Input || p.Kind == Formatted }

// IsShared reports whether the part stands for what other packages put into a place, which its Text names.
func (p Part) IsShared() bool { return p.Kind == Input && p.Text != "" && !p.Has(Keyed) }

var (
	// Opaque is the value of which nothing is known.
	Opaque = Value{{Part{}}}
	// Empty is the empty string. The nil Value is no value at all, as of a list without elements.
	Empty = Value{{}}
)

// Of returns the value that is one part.
func Of(p Part) Value { return Value{{p}} }

// Constant returns the value of a constant string that is written at a node.
func Constant(s string, at ast.Node) Value {
	if s == "" {
		return Empty
	}
	return Of(Part{Kind: Text, Text: s, Node: at})
}

// OrUnknown returns v, or [Opaque] if v has no shape.
func OrUnknown(v Value) Value {
	if len(v) == 0 {
		return Opaque
	}
	return v
}

// Wholes returns the parts of a kind that are all of a shape.
func (v Value) Wholes(kind Kind) []Part {
	var parts []Part
	for _, shape := range v {
		if len(shape) == 1 && shape[0].Kind == kind {
			parts = append(parts, shape[0])
		}
	}
	return parts
}

// Parts returns the parts of a kind, wherever they stand.
func (v Value) Parts(kind Kind) []Part {
	var parts []Part
	for _, shape := range v {
		for _, part := range shape {
			if part.Kind == kind {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// Has reports whether any shape has a part of one of the kinds.
func (v Value) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(v, func(shape Shape) bool { return shape.Has(kinds...) })
}

// Contains reports whether a shape is among the value's.
func (v Value) Contains(shape Shape) bool {
	return slices.ContainsFunc(v, func(s Shape) bool { return slices.Equal(s, shape) })
}

// Has reports whether the shape has a part of one of the kinds.
func (s Shape) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(s, func(p Part) bool { return slices.Contains(kinds, p.Kind) })
}

// Is reports whether the shape is a single part of a kind.
func (s Shape) Is(kind Kind) bool { return len(s) == 1 && s[0].Kind == kind }

// Constant returns the text of a shape that has only constant parts.
func (s Shape) Constant() (string, bool) {
	if slices.ContainsFunc(s, func(p Part) bool { return p.Kind != Text }) {
		return "", false
	}
	return s.Outline(), true
}

// Hole stands for a part that is not constant, in the result of [Shape.Outline].
const Hole = "\x00"

// Outline returns the shape's text, with a [Hole] for each part that is not constant.
func (s Shape) Outline() string {
	var outline strings.Builder
	for _, part := range s {
		if part.Kind == Text {
			outline.WriteString(part.Text)
		} else {
			outline.WriteString(Hole)
		}
	}
	return outline.String()
}
