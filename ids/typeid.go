package ids

import "strings"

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
	suffix := id.text[strings.LastIndexByte(id.text, separator)+1:]
	switch len(suffix) {
	case base32Len:
		return string(appendUUID(nil, decodeBase32(suffix)))
	case legacyHexLen:
		bits, _ := decodeHex(suffix)
		return string(appendUUID(nil, bits))
	}
	return ""
}

func (TypeID[E]) mint(gen Generator) (id TypeID[E], err error) {
	bits, err := gen.UUIDv7()
	if err != nil {
		return id, err
	}
	id.text, err = lowerBase32.format(E{}.Prefix(), &bits)
	return id, err
}

func (TypeID[E]) parse(text string) (id TypeID[E], err error) {
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	if err != nil {
		return id, err
	}
	if len(suffix) == legacyHexLen && strings.Trim(suffix, "0123456789abcdef") == "" {
		if entity, ok := any(E{}).(LegacyEntity); !ok || !entity.AcceptLegacyHex() {
			return id, invalid("it has a legacy hex suffix, which this entity does not accept")
		}
	} else if _, err := checkBase32(suffix, upperCase); err != nil {
		return id, err
	}
	id.text = text
	return id, nil
}
