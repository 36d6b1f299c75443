package ids

import (
	"strings"
	"time"
)

// ULID is a time-ordered ID such as alert_01ARZ3NDEKTSV4RRFFQ69G5FAV, or a bare
// ULID if E's prefix is empty. The ULID is read in either letter case and always
// written in upper case.
type ULID[E Entity] struct{ branded[ULID[E]] }

// Bytes returns the ULID inside id, or all zeros for the zero ID.
func (id ULID[E]) Bytes() [16]byte { return bitsOf(id.text) }

// Time returns when id was minted, in UTC and to the millisecond, or the zero time for the zero ID.
func (id ULID[E]) Time() time.Time {
	if id.IsZero() {
		return time.Time{}
	}
	return timeOf(id.Bytes())
}

func (ULID[E]) entity() any { return E{} }

func (ULID[E]) mint(gen Generator) (string, error) {
	bits, err := gen.ULID()
	if err != nil {
		return "", err
	}
	return upperBase32.format(E{}.Prefix(), &bits)
}

func (ULID[E]) format(bits [16]byte) (string, error) { return upperBase32.format(E{}.Prefix(), &bits) }

func (ULID[E]) parse(text string) (string, error) {
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	if err != nil {
		return "", err
	}
	found, err := checkBase32(suffix, 0)
	if err != nil {
		return "", err
	}
	if found&lowerCase != 0 {
		text = strings.TrimSuffix(text, suffix) + strings.ToUpper(suffix)
	}
	return text, nil
}

func (ULID[E]) pattern() string {
	return prefixPattern(E{}.Prefix()) + "[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}"
}
