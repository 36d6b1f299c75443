package model

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
)

// The kinds of part, beside constants and inputs.
const (
	Fresh       = value.FirstModelKind + iota // a fresh ID. Its Variant is its scheme, and its Label the last entity that it was taken for
	Entropy                                   // the clock, or random data
	RequestID                                 //
	RecordID                                  // its Node is where it is put into a URL, and nil before that
	ForeignID                                 // another system's ID
	PrefixedID                                // an ID whose type has a prefix
	URLValue                                  // read from a path, query or form
	HeaderValue                               // read from a header of the client's request
	Slug                                      //
	Router                                    // a router, before any prefix
	Argument                                  // what is passed as the parameter Param, where a function value or an interface's method is called
	Typed                                     // a value of which only the Type matters
)

// What can happen to a part on its way.
const (
	Merged     = value.FirstModelTrait << iota // was read from a field or an element, which mixes it with those of other instances
	Stored                                     // is read back from a record's ID field, so is fresh no longer
	Piece                                      // is cut from an ID
	Ordered                                    // begins with the clock
	Guessable                                  // is unfit as a secret. Of Entropy: is the clock or math/rand
	Named                                      // is a request ID by name alone
	Inbound                                    // is as a client sent it
	Provider                                   // was issued by someone else's service
	HeaderKey                                  // of a Keyed input: the argument names a header, not a route parameter
	AsText                                     // of Entropy: was formatted as a string
	InURL                                      // follows / or =
	Titled                                     // was made from a title, name, label or path
	Lowered                                    // was put in lower case
	Hyphenated                                 // had its spaces replaced with hyphens
	AsID                                       // passed an ID destination, or left a generator package
	AsSecret                                   // passed a destination named as a secret
	AsLink                                     // passed a destination named as a link
	Held                                       // of a Fresh: was read from a variable that is named for an entity. Of Entropy: was an ID before it was joined, or read back
	Printed                                    // of a Fresh: is an existing ID, written after a prefix
)

// HandMade is the scheme of an ID that a generator builds from the clock or from random data, without a library.
const HandMade catalog.Scheme = "hand-made"

// SchemeOf returns the scheme of a part that is an ID, if that is known.
func SchemeOf(p value.Part) catalog.Scheme { return catalog.Scheme(p.Variant) }

// HasFresh reports whether a value may hold an ID that is new, and not read back from a record.
func HasFresh(v value.Value) bool {
	return slices.ContainsFunc(v.Parts(Fresh), func(p value.Part) bool { return !p.Has(Stored | Printed) })
}

// Unpredictable returns the value that comes from a clock or a source of random data.
func Unpredictable(origin string) value.Value {
	return value.Of(value.Part{Kind: Entropy, Text: origin})
}

// RequestIDFrom returns the request ID that a library's function or field gives.
func RequestIDFrom(origin string, role catalog.RequestID) value.Value {
	part := value.Part{Kind: RequestID, Text: origin}
	if role.Provider {
		part.Traits = Provider
	}
	return value.Of(part)
}

// Enter places at a node the parts that come from outside this package's code.
func Enter(v value.Value, at ast.Node) value.Value {
	edit := v.Map
	if v.Has(Fresh) { // those of several calls become one
		edit = v.Edit
	}
	return edit(func(p value.Part) value.Part {
		placed := p.Kind != value.Unknown && !p.IsInput() && (p.Kind != RecordID || p.Has(InURL))
		if placed && (p.Node == nil || p.Kind == Fresh) {
			p.Node = at
		}
		return p
	})
}
