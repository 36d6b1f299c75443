package ids

import (
	"encoding/json"
	"log/slog"
	"strings"
)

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

// LogValue has log/slog print the whole ID, and the zero ID as empty.
func (id branded[T]) LogValue() slog.Value { return slog.StringValue(id.text) }

// ValidatorValue has go-playground/validator, and so gin, judge id as a string,
// so that the zero ID fails "required". It needs version 10.30.2 of the validator.
func (id branded[T]) ValidatorValue() any { return id.text }

// MarshalText returns the whole ID, or [ErrZero].
func (id branded[T]) MarshalText() ([]byte, error) {
	if id.IsZero() {
		return nil, ErrZero
	}
	return []byte(id.text), nil
}

// UnmarshalText reads text as [Parse] does. An error leaves id zero.
func (id *branded[T]) UnmarshalText(text []byte) error { return id.read(string(text)) }

// UnmarshalParam is UnmarshalText for gin's binding of paths, queries and forms.
func (id *branded[T]) UnmarshalParam(text string) error { return id.read(text) }

// UnmarshalJSON reads a JSON string as [Parse] does. Anything else is an error,
// null included, and an error leaves id zero.
func (id *branded[T]) UnmarshalJSON(data []byte) error {
	var text *string
	if err := json.Unmarshal(data, &text); err != nil || text == nil {
		id.text = ""
		return invalid("it is not a JSON string")
	}
	return id.read(*text)
}

// GobEncode returns the whole ID. The zero ID is empty and no error, as gob
// copies Go values, and leaves out a struct's zero fields without asking.
//
// There is no MarshalBinary, which CBOR and MessagePack encoders would prefer
// to the text that they write now.
func (id branded[T]) GobEncode() ([]byte, error) { return []byte(id.text), nil }

// GobDecode reads what GobEncode wrote, as [Parse] does. An error leaves id zero.
func (id *branded[T]) GobDecode(data []byte) error {
	if len(data) == 0 {
		id.text = ""
		return nil
	}
	return id.read(string(data))
}

func (id *branded[T]) read(text string) (err error) {
	var scheme T
	id.text, err = scheme.parse(text)
	return err
}

func (id *branded[T]) setText(text string) { id.text = text }
