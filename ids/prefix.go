package ids

import "fmt"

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

// validPrefix reports whether an entity may declare prefix.
func validPrefix(prefix string) bool {
	for i := range len(prefix) {
		c := prefix[i]
		if (c < 'a' || c > 'z') && (c != '_' || i == 0 || i == len(prefix)-1) {
			return false
		}
	}
	return len(prefix) <= maxPrefixLen
}

func badPrefix(prefix string) error {
	return fmt.Errorf("ids: prefix %q must be at most %d lower-case letters and inner underscores", prefix, maxPrefixLen)
}

// appendPrefix appends what comes before the suffix of an ID.
func appendPrefix(text []byte, prefix string) []byte {
	if prefix == "" {
		return text
	}
	return append(append(text, prefix...), separator)
}

// prefixPattern matches what comes before the suffix. A valid prefix has no character to escape.
func prefixPattern(prefix string) string { return string(appendPrefix(nil, prefix)) }

// cutPrefix returns what follows prefix and sep in text. It does not search for
// sep, which prefixes and nanoids may both contain.
func cutPrefix(text, prefix string, sep byte) (string, error) {
	n := len(prefix)
	switch {
	case !validPrefix(prefix):
		return "", badPrefix(prefix)
	case text == "":
		return "", errEmpty
	case text[0] == ' ' || text[len(text)-1] == ' ':
		return "", errPadded
	case n == 0:
		return text, nil
	case len(text) <= n || text[n] != sep || !begins(text, prefix):
		return "", wrongPrefix(prefix, sep)
	}
	return text[n+1:], nil
}

// begins is strings.HasPrefix for a text that is long enough. On a few bytes, the loop saves a tenth of a parse.
func begins(text, prefix string) bool {
	for i := range len(prefix) {
		if text[i] != prefix[i] {
			return false
		}
	}
	return true
}

var (
	errEmpty  = invalid("it is empty")
	errPadded = invalid("it is padded with spaces, as a CHAR column wider than the ID would do")
)

func wrongPrefix(prefix string, sep byte) error {
	return invalid("it does not begin with %q", prefix+string(sep))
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
