package catalog

import "github.com/idlint/idlint/internal/base/lazy"

// A Scheme is a kind of identifier, by the name that policies use.
type Scheme string

const (
	UUID      Scheme = "uuid"
	ULID      Scheme = "ulid"
	TypeID    Scheme = "typeid"
	NanoID    Scheme = "nanoid"
	KSUID     Scheme = "ksuid"
	XID       Scheme = "xid"
	CUID      Scheme = "cuid"
	Snowflake Scheme = "snowflake"
	ObjectID  Scheme = "objectid"
	Compound  Scheme = "compound"
)

func (s Scheme) String() string { return string(s) }

// Schemes lists every scheme.
var Schemes = []Scheme{UUID, ULID, TypeID, NanoID, KSUID, XID, CUID, Snowflake, ObjectID, Compound}

// Mint is a function that gives a fresh ID on each call.
type Mint struct {
	Scheme    Scheme // empty when the result's IDType decides
	Ordered   bool   // the ID begins with the clock
	Guessable bool   // unfit as a secret
	Factory   bool   // the result is a function that mints
	// Prefixed says that the ID takes a prefix: the parameter named prefix if there
	// is one, else what the Prefix method of the result's type argument returns.
	Prefixed bool
	When     Condition
	Arg      Operand // what When tests
}

// A Condition narrows the calls of a minter that do mint.
type Condition int

const (
	Always    Condition = iota
	IfEmpty             // the argument is the constant ""
	UnlessNil           // the argument is not nil
)

// Parse is a function that turns an existing value, whole, into an ID.
type Parse struct {
	Arg      Operand
	Prefixed bool // as for Mint
	Panics   bool // on malformed text, although its name does not begin with Must
}

// Decode reads a time, node or counter out of an ID.
type Decode struct{ Arg Operand }

// Suffix is a method that gives a prefixed ID without its prefix.
type Suffix struct{}

// Print is a method that writes an existing ID after the prefix which its receiver holds.
type Print struct{}

// GeneratorType is a generator, or the port through which one is injected.
type GeneratorType struct{}

// IDType is a type whose values are IDs.
type IDType struct {
	Scheme    Scheme
	Ordered   bool
	Guessable bool
	Prefixed  bool // if generic, the Prefix method of its type argument gives the prefix
}

// Pass is a function whose result is one of its operands, as far as identity goes:
// Must, String, TrimSpace.
type Pass struct{ Arg Operand }

// Random is a function that gives random text, bytes or numbers that are no ID.
type Random struct{}

// Draws is a minter whose entropy or counter lies in an operand.
type Draws struct{ From Operand }

// A Source is a function that gives what minters draw from.
type Source int

const (
	// Seeded gives numbers that follow from its arguments. It is not safe for concurrent use.
	Seeded Source = iota
	// Wrapping gives the numbers of its first argument, and is as safe for concurrent use as that.
	Wrapping
	// Counting draws from its first argument, and counts up within a millisecond. It is not safe for concurrent use.
	Counting
	// Node numbers the IDs of each tick of the clock, from zero.
	Node
	// Stock is a library's own locked source, which is math/rand.
	Stock
)

func (Draws) role()         {}
func (Source) role()        {}
func (Mint) role()          {}
func (Parse) role()         {}
func (Decode) role()        {}
func (Suffix) role()        {}
func (Print) role()         {}
func (GeneratorType) role() {}
func (IDType) role()        {}
func (Pass) role()          {}
func (Random) role()        {}

// AlwaysOrdered reports whether every ID of a scheme begins with the clock.
func AlwaysOrdered(scheme Scheme) bool {
	return scheme == ULID || scheme == TypeID || scheme == KSUID || scheme == XID || scheme == Snowflake || scheme == ObjectID
}

// TextLength is the length of a scheme's usual text, without any prefix.
var TextLength = map[Scheme]int{UUID: 36, ULID: 26, TypeID: 26, NanoID: 21, KSUID: 27, XID: 20, CUID: 25, Snowflake: 19, ObjectID: 24}

// TypeIDPrefix matches the prefixes that the TypeID specification allows.
var TypeIDPrefix = lazy.Regexp(`^([a-z]([a-z_]{0,61}[a-z])?)?$`)
