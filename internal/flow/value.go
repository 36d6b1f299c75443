package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A Value is the set of shapes that an expression may have. That of a slice holds its elements'.
// Values are shared, and never changed in place.
type Value []Shape

// A Shape is a string as the parts that were joined to make it. Other values have one part.
type Shape []Part

// A Part is a piece of a value, with what is known of its origin.
type Part struct {
	Kind   Kind
	Traits Traits
	Param  catalog.Operand // of an Input
	// Text is a constant's text. For other kinds it names the origin: a minter, a field, a header.
	Text   string
	Scheme catalog.Scheme
	Entity string // of the last ID destination that the part passed

	node  ast.Node
	owner *function // of an Input; nil in a fact, where it is the fact's own function
	typ   types.Type
}

// A Kind says what a part is.
type Kind uint8

const (
	Unknown   Kind = iota
	Text           // a constant
	Input          // whatever a caller passes
	Formatted      // a caller's format, applied to the arguments after it
	Fresh          // a fresh ID
	Entropy        // the clock, or random data
	RequestID
	RecordID
	ForeignID  // another system's ID
	PrefixedID // an ID whose type has a prefix
	URLValue   // read from a path, query or form
	Slug
	Router // a router, before any prefix
	Typed  // a value of which only the static type matters
)

// Traits are what happened to a part on its way.
type Traits uint32

const (
	Imported  Traits = 1 << iota // came from another package; Node is where it enters this one
	Inherited                    // of a sink's value: came from the callee, not from this call's arguments
	Row                          // was written in a composite literal
	Passed                       // is an argument that the callee keeps in a field, variable or context
	Merged                       // was read from a field or an element, which mixes it with those of other instances
	Stored                       // is read back from a record's ID field, so is fresh no longer
	Piece                        // is cut from an ID
	Ordered                      // begins with the clock
	Guessable
	Named    // is a request ID by name alone
	Inbound  // is as a client sent it
	Checked  // passed a validating function
	Provider // was issued by someone else's service
	Spelt    // of Entropy: is text
	InURL    // follows / or =
	Titled   // was made from a title, name, label or path
	AsID     // passed an ID destination, or left a generator package
	AsSecret // passed a destination named as a secret
	AsLink   // passed a destination named as a link

	lowered
	hyphenated
	paramName  // of an Input: stands for the route parameter that the argument names
	headerName // of an Input: stands for the header that the argument names
	mapKey     // is a key, not an element, of the map that has this value
	callable   // is what the function that has this value returns
)

// Has reports whether the part has any of the traits.
func (p Part) Has(traits Traits) bool { return p.Traits&traits != 0 }

// Node is the expression of this package where the part is made, or where it enters from an import.
// For a RecordID it is where the ID is put into a URL, and nil before that.
func (p Part) Node() ast.Node { return p.node }

// Origin says, for a message, why a part is taken for a request ID.
func (p Part) Origin() string {
	if p.Has(Named) {
		return "by its name, " + p.Text
	}
	return "from " + p.Text
}

// Type is the static type of a Typed part.
func (p Part) Type() types.Type { return p.typ }

func (p Part) isInput() bool { return p.Kind == Input || p.Kind == Formatted }

var (
	unknown     = Value{{Part{}}}
	emptyString = Value{{}}
)

func single(p Part) Value { return Value{{p}} }

func text(s string, at ast.Node) Value {
	if s == "" {
		return emptyString
	}
	return single(Part{Kind: Text, Text: s, node: at})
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

func (v Value) has(kinds ...Kind) bool {
	return slices.ContainsFunc(v, func(shape Shape) bool { return shape.has(kinds...) })
}

func (s Shape) has(kinds ...Kind) bool {
	return slices.ContainsFunc(s, func(p Part) bool { return slices.Contains(kinds, p.Kind) })
}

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

func (s Shape) isPath() bool { return strings.Contains(s.Outline(), "/") }

// filter returns the shapes that keep accepts.
func (v Value) filter(keep func(Shape) bool) Value {
	first := slices.IndexFunc(v, func(s Shape) bool { return !keep(s) })
	if first < 0 {
		return v
	}
	kept := slices.Clone(v[:first])
	for _, shape := range v[first+1:] {
		if keep(shape) {
			kept = append(kept, shape)
		}
	}
	return kept
}

// only returns the shapes that have a part of one of the kinds, and stands Unknown in for the others.
func (v Value) only(kinds ...Kind) Value {
	kept := v.filter(func(s Shape) bool { return s.has(kinds...) })
	if len(kept) == len(v) {
		return v
	}
	return union(kept, unknown)
}

// edit returns the value with change applied to each part. It copies nothing if no part changes.
func (v Value) edit(change func(Part) Part) Value {
	var edited Value
	for i, shape := range v {
		copied := false
		for j, part := range shape {
			changed := change(part)
			if changed == part {
				continue
			}
			if edited == nil {
				edited = slices.Clone(v)
			}
			if !copied {
				edited[i], copied = slices.Clone(shape), true
			}
			edited[i][j] = changed
		}
	}
	if edited == nil {
		return v
	}
	var distinct shapeSet
	distinct.addAll(edited)
	return distinct.shapes
}

// mark gives traits to the parts of the given kinds.
func (v Value) mark(traits Traits, kinds ...Kind) Value {
	return v.edit(func(p Part) Part {
		if slices.Contains(kinds, p.Kind) {
			p.Traits |= traits
		}
		return p
	})
}
