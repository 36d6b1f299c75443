package model

import (
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/flow/value"
)

// Facts follow imports, but a value can travel against them, or between packages of which neither imports the other:
// through an exported field or variable, a parameter that is kept in one, or an interface's method. Such a place is shared.
//
// A package that reads one gets an input which names it, and tells the link step what it stores and what it needs.
// Only if the link step finds something that matters to a sink is that package analysed again, with what arrives.

// Links are what a package tells the link step. They hold no position, so a new comment does not change them.
type Links struct {
	Stores     []Store
	Reads      []Read
	Types      []Implementer
	Interfaces []Interface
}

// A Store puts a shape into a shared place.
type Store struct {
	Place string
	Shape value.Shape
	// Direct says that the storing package already takes the shape to the sinks of a [Read] that is Carried.
	Direct bool
}

// A Read says that what a shared place holds reaches a sink.
type Read struct {
	Place    string
	Interest Interest
	Carried  bool // the sink is also one where a direct store is made, by a summary or as a port's prefix
}

// An Implementer is a concrete type with methods.
type Implementer struct {
	Key     string
	Methods []Method
}

// A Method is one of a type's method set.
type Method struct {
	Signature Signature
	Key       string // of its declaration, which the names of its places begin with
}

// A Signature is a method's name and types, as sums.
type Signature struct {
	Name  string // with the numbers of parameters and results
	Types string // TypeBytes for each of those, or AnyType
}

// AnyType stands for a type that is made of a type parameter, which may be instantiated to fit.
const (
	AnyType   = "\x00\x00\x00"
	TypeBytes = len(AnyType)
)

// Fits reports whether the two can be of one method.
func (s Signature) Fits(other Signature) bool {
	if s.Name != other.Name {
		return false
	}
	for i := 0; i < len(s.Types); i += TypeBytes {
		if a, b := s.Types[i:i+TypeBytes], other.Types[i:i+TypeBytes]; a != b && a != AnyType && b != AnyType {
			return false
		}
	}
	return true
}

// An Interface is what a package knows of one of the repository's interfaces. Those with the same methods are one.
type Interface struct {
	Key        string
	Signatures []Signature
	Called     []CalledMethod
	Holds      []string // the types that are converted to it, by their keys
	Open       bool     // another interface's value is converted to it
}

// A CalledMethod is an interface's method that a package calls.
type CalledMethod struct {
	Method
	Params, Results int
}

// The places of a function or method with a key. A method has a second place for each parameter, for the calls through an interface.
func ParameterPlace(key string, i int) string { return key + "(" + strconv.Itoa(i) }
func DynamicPlace(key string, i int) string   { return key + "[" + strconv.Itoa(i) }
func ResultPlace(key string, i int) string    { return key + ")" + strconv.Itoa(i) }

// FieldPlace is the place of the field with a key, and IsField reports whether a place is one.
func FieldPlace(key string) string { return key + "." }
func IsField(place string) bool    { return place[keyBytes:] == "." }

// IsResult reports whether a place is a result's.
func IsResult(place string) bool { return strings.HasPrefix(place[keyBytes:], ")") }

// KeyOfPlace returns the key of the function or method that a place is one of.
func KeyOfPlace(place string) string { return place[:keyBytes] }

const keyBytes = 8

// Key returns a short name for whatever the words identify. A repository has tens of thousands, and each is cached.
func Key(words ...string) string {
	sum := fnv.New64a()
	for _, word := range words {
		_, _ = sum.Write(append([]byte(word), 0)) // a hash never fails
	}
	return string(sum.Sum(nil))
}

// An Interest is a class of values that some kinds of sink care about.
type Interest uint8

const (
	Constants    Interest = iota // and whether anything unknown arrives
	RequestIDs                   //
	Unchecked                    // request IDs as a client sent them
	FreshIDs                     //
	HandMadeText                 // the clock or random data, as text
	RecordIDs                    // and slugs
	Minters                      // fresh IDs that a port or a function value gives
	Interests                    // counts them
)

// Takes reports whether a shape without shared inputs is of the class.
func (i Interest) Takes(s value.Shape) bool {
	has := func(test func(value.Part) bool) bool { return slices.ContainsFunc(s, test) }
	switch i {
	case Constants:
		return len(s) > 0 && !s[0].Has(value.Callable)
	case RequestIDs:
		return s.Is(RequestID)
	case Unchecked:
		return has(func(p value.Part) bool { return p.Kind == RequestID && p.Has(Inbound) && !p.Has(value.Checked) })
	case FreshIDs:
		return HasFresh(value.Value{s}) && !s[0].Has(value.Callable)
	case HandMadeText:
		return has(func(p value.Part) bool { return p.Kind == Entropy && p.Has(AsText) && !p.Has(AsID) })
	case RecordIDs:
		return s.Has(RecordID, Slug)
	}
	return HasFresh(value.Value{s})
}

// interests are those of each kind of sink.
var interests = [sinkKinds][]Interest{
	IDSink:     {FreshIDs, HandMadeText},
	SecretSink: {FreshIDs},
	LinkSink:   {RecordIDs},
	RowSink:    {RecordIDs},
	ColumnSink: {RequestIDs},
	QuerySink:  {RequestIDs},
	OrderSink:  {RequestIDs},
	CutSink:    {RequestIDs, FreshIDs},
	ExposeSink: {Unchecked},
	PrefixSink: {Constants},
	JoinSink:   {Constants},
	RouteSink:  {Constants},
}

// Linked is what the link step found for a package. It is empty while the package is analysed for the first time.
type Linked struct {
	Arrivals []Arrival
}

// An Arrival is a shape that reaches one of a package's reads.
type Arrival struct {
	Read
	Shape value.Shape
	Via   []StoreName // the stores that it passed, from its origin on
	// AtOrigin says that the findings which it causes lie where it was first stored, and not at the sink. Origin is that place.
	AtOrigin bool
	Origin   source.Site
}

// A StoreName names one of the Stores of a package's [Links].
type StoreName struct {
	Package string
	Index   int
}

// LinkedAnalyzer gives a nil [*Linked]. The standalone driver does not run it, but supplies its result.
var LinkedAnalyzer = &analysis.Analyzer{
	Name:       "idlinked",
	Doc:        "stand for what only a look at the whole repository shows",
	ResultType: reflect.TypeFor[*Linked](),
	Run:        func(*analysis.Pass) (any, error) { return (*Linked)(nil), nil },
}
