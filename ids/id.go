package ids

import (
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrInvalid is wrapped by every error that blames the input for not being
	// an ID of the wanted type. Such errors give the cause and never repeat
	// the input, so they are safe to log and to show to a client.
	ErrInvalid = errors.New("invalid ID")

	// ErrZero is returned for marshalling or storing an ID that was never set.
	ErrZero = errors.New("ID is not set")
)

// ID is satisfied by this package's ID types, each with itself as T.
type ID[T any] interface {
	comparable
	String() string
	IsZero() bool
	parse(text string) (T, error)
}

// Mintable is satisfied by the ID types that [New] can make: all but [Compound].
type Mintable[T any] interface {
	ID[T]
	mint(gen Generator) (T, error)
}

// New mints an ID of type T. With an error, it returns the zero ID.
func New[T Mintable[T]](gen Generator) (T, error) {
	var id T
	return id.mint(gen)
}

// Parse reads an ID of type T, prefix included. It trims and repairs nothing,
// and with an error it returns the zero ID.
func Parse[T ID[T]](text string) (T, error) {
	var id T
	return id.parse(text)
}

// Must returns id, and panics if err is not nil. It is for literals and tests.
func Must[T ID[T]](id T, err error) T {
	if err != nil {
		panic(err)
	}
	return id
}

// branded holds the canonical text of an ID of type T, and the methods that all
// schemes share. Naming T gives each ID type an underlying type of its own,
// which is what rules out conversions between them.
type branded[T ID[T]] struct{ text string }

// String returns the whole ID, or "" for the zero ID.
func (id branded[T]) String() string { return id.text }

// IsZero reports whether id was never set. An ID whose bits are all zero is set.
func (id branded[T]) IsZero() bool { return id.text == "" }

// Compare orders IDs by the bytes of their text, as a binary collation does.
func (id branded[T]) Compare(other T) int { return strings.Compare(id.text, other.String()) }

// MarshalText returns the whole ID, or [ErrZero].
func (id branded[T]) MarshalText() ([]byte, error) {
	if id.IsZero() {
		return nil, ErrZero
	}
	return []byte(id.text), nil
}

// Value returns the whole ID as a string for database/sql, or [ErrZero].
func (id branded[T]) Value() (driver.Value, error) {
	if id.IsZero() {
		return nil, ErrZero
	}
	return id.text, nil
}

// UnmarshalText reads text as [Parse] does. An error leaves id zero.
func (id *branded[T]) UnmarshalText(text []byte) error { return id.set(string(text)) }

// UnmarshalJSON reads a JSON string as [Parse] does. Anything else is an error,
// null included, and an error leaves id zero.
func (id *branded[T]) UnmarshalJSON(data []byte) error {
	var text *string
	if err := json.Unmarshal(data, &text); err != nil || text == nil {
		id.text = ""
		return invalid("it is not a JSON string")
	}
	return id.set(*text)
}

// Scan reads a string or bytes from database/sql as [Parse] does. Anything else
// is an error, NULL included, and an error leaves id zero.
func (id *branded[T]) Scan(src any) error {
	id.text = ""
	switch src := src.(type) {
	case string:
		return id.set(src)
	case []byte:
		return id.set(string(src))
	case nil:
		return invalid("it is NULL; scan a nullable column into a pointer or sql.Null")
	default:
		return invalid("it is %T, not text", src)
	}
}

func (id *branded[T]) set(text string) error {
	parsed, err := Parse[T](text)
	id.text = parsed.String()
	return err
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}
