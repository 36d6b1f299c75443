package ids

import (
	"strings"
	"time"
)

// TypeID is an ID such as usr_01h2xcejqtf2nbrexx3vqjhp41, by version 0.3 of the
// TypeID specification: a UUID in 26 digits of lower-case base32. [New] mints a
// time-ordered version 7 UUID; [Parse] accepts any version.
//
// If E is also a [LegacyEntity], the suffix may be 32 hex digits instead.
type TypeID[E Entity] struct{ branded[TypeID[E]] }

// LegacyEntity is an [Entity] with IDs from before its [TypeID]: the prefix, then
// a UUID as 32 lower-case hex digits. When AcceptLegacyHex returns true these
// parse, and keep their spelling. They are never minted.
type LegacyEntity interface {
	AcceptLegacyHex() bool
}

const legacyHexLen = 32

// UUID returns the UUID inside id in its usual text form, or "" for the zero ID.
// It is for debugging: store and send the whole ID.
func (id TypeID[E]) UUID() string {
	if id.IsZero() {
		return ""
	}
	return string(appendUUID(nil, id.Bytes()))
}

// Bytes returns the UUID inside id, or all zeros for the zero ID.
func (id TypeID[E]) Bytes() [16]byte { return bitsOf(id.text) }

// Time returns when id was minted, in UTC and to the millisecond. It returns
// the zero time unless id holds a version 7 UUID.
func (id TypeID[E]) Time() time.Time { return timeOfUUID(id.Bytes()) }

func (TypeID[E]) entity() any { return E{} }

func (TypeID[E]) mint(gen Generator) (string, error) {
	bits, err := gen.UUIDv7()
	if err != nil {
		return "", err
	}
	return lowerBase32.format(E{}.Prefix(), &bits)
}

func (TypeID[E]) format(bits [16]byte) (string, error) {
	return lowerBase32.format(E{}.Prefix(), &bits)
}

func (TypeID[E]) parse(text string) (string, error) {
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	if err != nil {
		return "", err
	}
	if len(suffix) == legacyHexLen && strings.Trim(suffix, "0123456789abcdef") == "" {
		if !acceptsLegacyHex(E{}) {
			return "", invalid("it has a legacy hex suffix, which this entity does not accept")
		}
	} else if _, err := checkBase32(suffix, upperCase); err != nil {
		return "", err
	}
	return text, nil
}

func (TypeID[E]) pattern() string {
	suffix := "[0-7][0-9a-hjkmnp-tv-z]{25}"
	if acceptsLegacyHex(E{}) {
		suffix = "(?:" + suffix + "|[0-9a-f]{32})"
	}
	return prefixPattern(E{}.Prefix()) + suffix
}

func acceptsLegacyHex(entity any) bool {
	legacy, ok := entity.(LegacyEntity)
	return ok && legacy.AcceptLegacyHex()
}
