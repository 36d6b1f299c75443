// Package apikey mints and parses secret API keys of the form
// {platform}_{kind}_{43 base62 digits}, which hold 256 random bits.
//
// A [Key] shows its secret only through [Key.Reveal]. Show that to its owner
// once, and store [Key.Hash].
package apikey

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"github.com/idlint/idlint/ids"
)

// Kind says where a key is valid.
type Kind string

// The kinds of key.
const (
	Live Kind = "live"
	Test Kind = "test"
	CI   Kind = "ci"
)

func (k Kind) valid() bool { return k == Live || k == Test || k == CI }

// ErrInvalid is wrapped by the error for text that is no key of the platform.
// That error never repeats the text.
var ErrInvalid = errors.New("invalid API key")

const (
	alphabet  = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	secretLen = 43 // the fewest base62 digits that hold 256 bits
)

var validPlatform = regexp.MustCompile(`^[a-z][a-z0-9]{0,15}$`)

// Key is a secret API key. The zero value is no key. Keys are not comparable:
// compare their hashes.
type Key struct {
	_        [0]func()
	platform string
	kind     Kind
	// fmt calls no methods on a Key in an unexported field, and prints its fields
	// instead. Of a pointer to a string it prints only the address.
	secret *string
}

// New mints a key. The platform names the issuer, in one to 16 lower-case ASCII
// letters and digits that begin with a letter.
func New(gen ids.Generator, platform string, kind Kind) (Key, error) {
	if err := checkPlatform(platform); err != nil {
		return Key{}, err
	}
	if !kind.valid() {
		return Key{}, fmt.Errorf("apikey: kind %q must be live, test or ci", kind)
	}
	secret, err := drawSecret(gen)
	if err != nil {
		return Key{}, err
	}
	return Key{platform: platform, kind: kind, secret: &secret}, nil
}

// drawSecret maps random bytes to digits, and drops the top eight values of a
// byte, which would favour the first eight digits.
func drawSecret(gen ids.Generator) (string, error) {
	const (
		unbiased = 256 / len(alphabet) * len(alphabet)
		maxDraws = 16 // Sound entropy needs three or four.
	)
	var secret []byte
	for range maxDraws {
		bits, err := gen.Random()
		if err != nil {
			return "", err
		}
		for _, b := range bits {
			if int(b) < unbiased {
				secret = append(secret, alphabet[int(b)%len(alphabet)])
			}
		}
		if len(secret) >= secretLen {
			return string(secret[:secretLen]), nil
		}
	}
	return "", errors.New("apikey: the generator's entropy is not random")
}

// Parse checks that text has the form of a key of platform. Whether that key was
// ever issued is for the caller to find out, by its [Key.Hash].
func Parse(platform, text string) (Key, error) {
	if err := checkPlatform(platform); err != nil {
		return Key{}, err
	}
	rest, ok := strings.CutPrefix(text, platform+"_")
	kind, secret, _ := strings.Cut(rest, "_")
	switch {
	case !ok:
		return Key{}, fmt.Errorf("%w: it does not begin with %q", ErrInvalid, platform+"_")
	case !Kind(kind).valid():
		return Key{}, fmt.Errorf("%w: its kind is not live, test or ci", ErrInvalid)
	case len(secret) != secretLen || strings.Trim(secret, alphabet) != "":
		return Key{}, fmt.Errorf("%w: its secret is not %d letters and digits", ErrInvalid, secretLen)
	}
	return Key{platform: platform, kind: Kind(kind), secret: &secret}, nil
}

// checkPlatform does not quote platform: swapped arguments would put a key there.
func checkPlatform(platform string) error {
	if !validPlatform.MatchString(platform) {
		return errors.New("apikey: the platform must be 1 to 16 lower-case letters and digits, beginning with a letter")
	}
	return nil
}

// IsZero reports whether k was never set.
func (k Key) IsZero() bool { return k.secret == nil }

// Kind returns the kind of k, or "" for the zero Key.
func (k Key) Kind() Kind { return k.kind }

// Reveal returns the whole key with its secret, or "" for the zero Key.
func (k Key) Reveal() string {
	if k.IsZero() {
		return ""
	}
	return k.head() + *k.secret
}

// Hash returns the SHA-256 digest of the whole key in lower-case hex, to store and
// to look the key up by, or "" for the zero Key. With 256 random bits, a key
// needs neither salt nor a slow hash.
func (k Key) Hash() string {
	if k.IsZero() {
		return ""
	}
	digest := sha256.Sum256([]byte(k.Reveal()))
	return hex.EncodeToString(digest[:])
}

// String returns the key without its secret, or "" for the zero Key.
func (k Key) String() string {
	if k.IsZero() {
		return ""
	}
	return k.head() + "[redacted]"
}

// LogValue makes slog record what [Key.String] returns.
func (k Key) LogValue() slog.Value { return slog.StringValue(k.String()) }

// MarshalText always fails. An encoder would otherwise leak the key, or quietly
// write something else in its place.
func (Key) MarshalText() ([]byte, error) {
	return nil, errors.New("apikey: a Key is never marshalled; use its Reveal or Hash method")
}

func (k Key) head() string { return k.platform + "_" + string(k.kind) + "_" }
