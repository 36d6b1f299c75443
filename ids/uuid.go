package ids

import (
	"encoding/hex"
	"time"
)

// UUIDv4 is a random UUID such as 550e8400-e29b-41d4-a716-446655440000, after E's
// prefix if it has one. [Parse] accepts any version and either letter case, in
// the hyphenated form only; it is always written in lower case.
type UUIDv4[E Entity] struct{ branded[UUIDv4[E]] }

// UUIDv7 is like [UUIDv4], except that [New] mints time-ordered UUIDs.
type UUIDv7[E Entity] struct{ branded[UUIDv7[E]] }

const (
	uuidLen     = 36
	uuidPattern = "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"
)

// Bytes returns the UUID inside id, or all zeros for the zero ID.
func (id UUIDv4[E]) Bytes() [16]byte { return bitsOf(id.text) }

// Bytes returns the UUID inside id, or all zeros for the zero ID.
func (id UUIDv7[E]) Bytes() [16]byte { return bitsOf(id.text) }

// Time returns when id was minted, in UTC and to the millisecond. It returns
// the zero time for the zero ID, and for a UUID of another version.
func (id UUIDv7[E]) Time() time.Time { return timeOfUUID(id.Bytes()) }

func (UUIDv4[E]) mint(gen Generator) (string, error) {
	bits, err := gen.Random()
	if err != nil {
		return "", err
	}
	bits[6], bits[8] = bits[6]&0x0f|0x40, bits[8]&0x3f|0x80 // version and variant
	return formatUUID(E{}.Prefix(), bits)
}

func (UUIDv7[E]) mint(gen Generator) (string, error) {
	bits, err := gen.UUIDv7()
	if err != nil {
		return "", err
	}
	return formatUUID(E{}.Prefix(), bits)
}

func (UUIDv4[E]) entity() any                          { return E{} }
func (UUIDv4[E]) format(bits [16]byte) (string, error) { return formatUUID(E{}.Prefix(), bits) }
func (UUIDv4[E]) parse(text string) (string, error)    { return parseUUID(E{}.Prefix(), text) }
func (UUIDv4[E]) pattern() string                      { return prefixPattern(E{}.Prefix()) + uuidPattern }

func (UUIDv7[E]) entity() any                          { return E{} }
func (UUIDv7[E]) format(bits [16]byte) (string, error) { return formatUUID(E{}.Prefix(), bits) }
func (UUIDv7[E]) parse(text string) (string, error)    { return parseUUID(E{}.Prefix(), text) }
func (UUIDv7[E]) pattern() string                      { return prefixPattern(E{}.Prefix()) + uuidPattern }

func timeOfUUID(bits [16]byte) time.Time {
	if bits[6]>>4 != 7 || bits[8]>>6 != 0b10 { // version and variant
		return time.Time{}
	}
	return timeOf(bits)
}

func formatUUID(prefix string, bits [16]byte) (string, error) {
	if !validPrefix(prefix) {
		return "", badPrefix(prefix)
	}
	return string(appendUUID(appendPrefix(make([]byte, 0, maxPrefixLen+1+uuidLen), prefix), bits)), nil
}

func appendUUID(text []byte, bits [16]byte) []byte {
	text = hex.AppendEncode(text, bits[:4])
	for _, group := range [...][]byte{bits[4:6], bits[6:8], bits[8:10], bits[10:]} {
		text = hex.AppendEncode(append(text, '-'), group)
	}
	return text
}

// parseUUID returns the canonical spelling of text.
func parseUUID(prefix, text string) (string, error) {
	suffix, err := cutPrefix(text, prefix, separator)
	if err != nil {
		return "", err
	}
	if len(suffix) != uuidLen {
		return "", wrongLength(suffix, uuidLen)
	}
	bits, ok := decodeUUID(suffix)
	if !ok {
		return "", invalid("it is not hex digits in groups of 8-4-4-4-12")
	}
	return formatUUID(prefix, bits)
}

// decodeUUID reads the hyphenated form, in either letter case.
func decodeUUID(s string) (bits [16]byte, ok bool) {
	if len(s) != uuidLen || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return bits, false
	}
	return decodeHex(s[:8] + s[9:13] + s[14:18] + s[19:23] + s[24:])
}

// decodeHex reads 32 hex digits.
func decodeHex(digits string) (bits [16]byte, ok bool) {
	_, err := hex.Decode(bits[:], []byte(digits))
	return bits, err == nil
}
