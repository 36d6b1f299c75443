package ids

import (
	"fmt"
	"strings"
)

// Compound is a deterministic key such as readiness:store_12345:v2, for an entity
// that exists once for its parts. [Compose] makes one; it cannot be minted.
//
// E's prefix must not be empty. One or more parts follow it, each of visible
// ASCII characters other than the colon, and the whole is at most 512 bytes.
type Compound[E Entity] struct{ branded[Compound[E]] }

const (
	partSeparator  = ':'
	maxCompoundLen = 512
)

// Composable is satisfied by the ID types that [Compose] can make: [Compound] alone.
type Composable[T any] interface {
	ID[T]
	compose(parts []string) (string, error)
}

// Compose returns the key of type T for parts. The same parts always give the
// same key, and different parts never do.
func Compose[T Composable[T]](parts ...string) (T, error) {
	var key T
	text, err := key.compose(parts)
	return withText[T](text), err
}

func (Compound[E]) entity() any { return E{} }

func (key Compound[E]) compose(parts []string) (string, error) {
	for i, part := range parts {
		if strings.ContainsRune(part, partSeparator) {
			return "", invalid("part %d contains a colon", i+1)
		}
	}
	const sep = string(partSeparator)
	return key.parse(E{}.Prefix() + sep + strings.Join(parts, sep))
}

func (Compound[E]) parse(text string) (string, error) {
	prefix := E{}.Prefix()
	if prefix == "" {
		return "", fmt.Errorf("ids: %T must have a prefix to brand a compound key", E{})
	}
	if len(text) > maxCompoundLen {
		return "", invalid("it has %d bytes, want at most %d", len(text), maxCompoundLen)
	}
	parts, err := cutPrefix(text, prefix, partSeparator)
	if err != nil {
		return "", err
	}
	for i, part := range strings.Split(parts, string(partSeparator)) {
		if part == "" {
			return "", invalid("part %d is empty", i+1)
		}
		if strings.ContainsFunc(part, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return "", invalid("part %d has a character that is not visible ASCII", i+1)
		}
	}
	return text, nil
}

func (Compound[E]) pattern() string { return E{}.Prefix() + "(?::[!-9;-~]+)+" }
