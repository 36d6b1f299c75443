package ids

import "github.com/gofrs/uuid/v5"

// UUIDv4 is a random UUID such as 550e8400-e29b-41d4-a716-446655440000, after E's
// prefix if it has one. [Parse] accepts any version and either letter case, in
// the hyphenated form only; it is always written in lower case.
type UUIDv4[E Entity] struct{ branded[UUIDv4[E]] }

// UUIDv7 is like [UUIDv4], except that [New] mints time-ordered UUIDs.
type UUIDv7[E Entity] struct{ branded[UUIDv7[E]] }

const uuidLen = 36

func (UUIDv4[E]) mint(gen Generator) (id UUIDv4[E], err error) {
	bits, err := gen.Random()
	if err != nil {
		return id, err
	}
	u := uuid.UUID(bits)
	u.SetVersion(uuid.V4)
	u.SetVariant(uuid.VariantRFC9562)
	id.text, err = formatUUID(E{}.Prefix(), u)
	return id, err
}

func (UUIDv7[E]) mint(gen Generator) (id UUIDv7[E], err error) {
	bits, err := gen.UUIDv7()
	if err != nil {
		return id, err
	}
	id.text, err = formatUUID(E{}.Prefix(), bits)
	return id, err
}

func (UUIDv4[E]) parse(text string) (id UUIDv4[E], err error) {
	id.text, err = parseUUID(E{}.Prefix(), text)
	return id, err
}

func (UUIDv7[E]) parse(text string) (id UUIDv7[E], err error) {
	id.text, err = parseUUID(E{}.Prefix(), text)
	return id, err
}

func formatUUID(prefix string, u uuid.UUID) (string, error) {
	if !validPrefix(prefix) {
		return "", badPrefix(prefix)
	}
	if prefix == "" {
		return u.String(), nil
	}
	return prefix + string(separator) + u.String(), nil
}

// parseUUID returns the canonical spelling of text.
func parseUUID(prefix, text string) (string, error) {
	suffix, err := cutPrefix(text, prefix, separator)
	if err != nil {
		return "", err
	}
	if len(suffix) != uuidLen { // The library also reads braces, URNs and plain hex.
		return "", wrongLength(suffix, uuidLen)
	}
	u, err := uuid.FromString(suffix)
	if err != nil {
		return "", invalid("it is not hex digits in groups of 8-4-4-4-12")
	}
	return formatUUID(prefix, u)
}
