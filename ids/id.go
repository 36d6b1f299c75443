package ids

import (
	"errors"
	"fmt"
	"unsafe"
)

var (
	// ErrInvalid is wrapped by every error that blames the input for not being
	// an ID of the wanted type. Such errors give the cause and never repeat
	// the input, so they are safe to log and to show to a client.
	ErrInvalid = errors.New("invalid ID")

	// ErrZero is returned for marshalling or storing an ID that was never set.
	ErrZero = errors.New("ID is not set")
)

// ID is satisfied by this package's ID types, each with itself as T, and by a
// struct that embeds one, for tools that cannot name a generic type:
//
//	type UserID struct{ ids.TypeID[user] }
type ID[T any] interface {
	comparable
	String() string
	IsZero() bool

	// These and the other unexported methods of a scheme ignore their receiver,
	// and return an ID as its canonical text.
	parse(text string) (string, error)
	pattern() string
	entity() any
}

// Mintable is satisfied by the ID types that [New] can make: all but [Compound].
type Mintable[T any] interface {
	ID[T]
	mint(gen Generator) (string, error)
}

// New mints an ID of type T. With an error, it returns the zero ID.
func New[T Mintable[T]](gen Generator) (T, error) {
	var id T
	text, err := id.mint(gen)
	return withText[T](text), err
}

// Parse reads an ID of type T, prefix included. It trims and repairs nothing,
// and with an error it returns the zero ID.
func Parse[T ID[T]](text string) (T, error) {
	var id T
	text, err := id.parse(text)
	return withText[T](text), err
}

// Must returns id, and panics if err is not nil. It is for literals and tests.
func Must[T ID[T]](id T, err error) T {
	if err != nil {
		panic(err)
	}
	return id
}

// Pattern returns an anchored regular expression for what [Parse] accepts as a T,
// in the syntax that Go, JSON Schema and PostgreSQL share. It leaves out only
// the limit on the length of a [Compound].
func Pattern[T ID[T]]() string {
	var id T
	return "^" + id.pattern() + "$"
}

// withText returns the T that holds text, which came from one of its scheme's methods.
//
// That method was called on a zero T, so T holds its [branded] by value, and if
// it has the size of a string it holds nothing else. The conversion then saves
// the allocation that a call of setText would cost each parse.
func withText[T any](text string) (id T) {
	if unsafe.Sizeof(id) == unsafe.Sizeof(text) {
		return *(*T)(unsafe.Pointer(&text))
	}
	return withOtherFields[T](text)
}

// Kept out of line, this leaves withText small enough to inline.
//
//go:noinline
func withOtherFields[T any](text string) (id T) {
	any(&id).(interface{ setText(string) }).setText(text)
	return id
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}
