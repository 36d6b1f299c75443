package ids

import (
	"encoding/binary"
	"strings"
	"time"
)

// Binary is satisfied by the ID types that hold 128 bits: [TypeID], [ULID], [UUIDv4] and [UUIDv7].
type Binary[T any] interface {
	ID[T]
	Bytes() [16]byte
	formatter
}

type formatter interface {
	format(bits [16]byte) (string, error)
}

// FromBytes returns the ID of type T that holds b, such as another library's UUID
// or ULID. It takes any bits as they are: all zeros give the least ID, which is
// not the zero ID. It fails only if T's entity declares a wrong prefix.
func FromBytes[T Binary[T]](b [16]byte) (T, error) {
	var id T
	text, err := id.format(b)
	return withText[T](text), err
}

// bitsOf decodes the canonical text of a [Binary] ID, whose suffix has no separator and shows its encoding by its length.
func bitsOf(text string) (bits [16]byte) {
	switch suffix := text[strings.LastIndexByte(text, separator)+1:]; len(suffix) {
	case base32Len:
		bits = decodeBase32(suffix)
	case legacyHexLen:
		bits, _ = decodeHex(suffix)
	case uuidLen:
		bits, _ = decodeUUID(suffix)
	}
	return bits
}

// timeOf reads the 48 bits of milliseconds with which a ULID and a version 7 UUID begin.
func timeOf(bits [16]byte) time.Time {
	return time.UnixMilli(int64(binary.BigEndian.Uint64(bits[:8]) >> 16)).UTC()
}
