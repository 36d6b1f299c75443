package ids

import (
	"fmt"
	"strings"
)

// Entity is the brand of an ID type: an empty struct that names a prefix.
//
// Prefix returns a constant of at most 63 lower-case ASCII letters and inner
// underscores, which is the TypeID grammar, or "" for IDs with no prefix.
// Minting and parsing fail on any other, with an error that is not [ErrInvalid].
type Entity interface {
	~struct{}
	Prefix() string
}

const (
	maxPrefixLen = 63
	separator    = '_'
)

// checkPrefix returns an error if no entity may declare prefix.
func checkPrefix(prefix string) error {
	if len(prefix) > maxPrefixLen {
		return badPrefix(prefix)
	}
	for i := range len(prefix) {
		c := prefix[i]
		if (c < 'a' || c > 'z') && (c != '_' || i == 0 || i == len(prefix)-1) {
			return badPrefix(prefix)
		}
	}
	return nil
}

func badPrefix(prefix string) error {
	return fmt.Errorf("ids: prefix %q must be at most %d lower-case letters and inner underscores", prefix, maxPrefixLen)
}

// join returns the text of an ID, in one allocation.
func join(prefix string, suffix []byte) string {
	if prefix == "" {
		return string(suffix)
	}
	text := make([]byte, 0, maxPrefixLen+1+maxNanoidLen)
	text = append(text, prefix...)
	text = append(text, separator)
	return string(append(text, suffix...))
}

// cutPrefix returns what follows prefix and sep in text. It does not search for
// sep, which prefixes and nanoids may both contain.
func cutPrefix(text, prefix string, sep byte) (string, error) {
	if err := checkPrefix(prefix); err != nil {
		return "", err
	}
	n := len(prefix)
	switch {
	case text == "":
		return "", invalid("it is empty")
	case text[0] == ' ' || text[len(text)-1] == ' ':
		return "", invalid("it is padded with spaces, as a CHAR column wider than the ID would do")
	case n == 0:
		return text, nil
	case len(text) <= n || text[n] != sep || !strings.HasPrefix(text, prefix):
		return "", invalid("it does not begin with %q", prefix+string(sep))
	}
	return text[n+1:], nil
}

// wrongLength is the error for a suffix that is not want characters long.
func wrongLength(suffix string, want int) error {
	return invalid("it has %d bytes without its prefix, want %d", len(suffix), want)
}

// wrongCharacter is the error for a suffix with characters outside its alphabet.
func wrongCharacter(suffix string, allowed func(byte) bool, alphabet string) error {
	i := 0
	for allowed(suffix[i]) {
		i++
	}
	return invalid("%q is not %s", suffix[i:i+1], alphabet)
}
