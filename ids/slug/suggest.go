package slug

import (
	"context"
	"encoding/hex"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"

	"github.com/idlint/idlint/ids"
)

// ErrUnavailable is returned when every candidate for a slug is taken or reserved.
var ErrUnavailable = errors.New("no slug is available")

const (
	maxRandomTries = 16
	maxNumber      = 1000
)

// Suggest returns a slug that passes [Rules.Validate] for a name in any script.
//
// The name is transliterated and cut to fit, and gets an x before a leading digit.
// If it is too short or reserved, or its first word is reserved, four random hex
// digits follow. A name with no letters or digits gives org and such digits.
func (r Rules) Suggest(gen ids.Generator, name string) (string, error) {
	base := fit(fromName(name), "")
	firstWord, _, _ := strings.Cut(base, "-")
	if r.Validate(base) == nil && !r.reserves(firstWord) {
		return base, nil
	}
	if base == "" {
		base = "org"
	}
	for range maxRandomTries {
		bits, err := gen.Random()
		if err != nil {
			return "", err
		}
		if slug := fit(base, "-"+hex.EncodeToString(bits[:2])); !r.reserves(slug) {
			return slug, nil
		}
	}
	return "", ErrUnavailable
}

// FindAvailable returns the first of base, base-1, base-2 and so on to base-1000
// that is neither reserved nor taken, cutting base to fit. The base must pass
// [Rules.Validate].
//
// Another request may take the slug before the caller stores it, so the store
// still needs its unique constraint.
func (r Rules) FindAvailable(ctx context.Context, base string, taken func(ctx context.Context, slug string) (bool, error)) (string, error) {
	if err := r.Validate(base); err != nil {
		return "", err
	}
	for n := 0; n <= maxNumber; n++ {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		slug := base
		if n > 0 {
			slug = fit(base, "-"+strconv.Itoa(n))
		}
		if r.reserves(slug) {
			continue
		}
		switch isTaken, err := taken(ctx, slug); {
		case err != nil:
			return "", err
		case !isTaken:
			return slug, nil
		}
	}
	return "", ErrUnavailable
}

var word = regexp.MustCompile(`[a-z0-9]+`)

// fromName returns "", or a well-formed slug of any length.
func fromName(name string) string {
	ascii := strings.ToLower(unidecode.Unidecode(name))
	ascii = strings.ReplaceAll(ascii, "'", "") // An apostrophe does not end a word.
	slug := strings.Join(word.FindAllString(ascii, MaxLen), "-")
	if slug != "" && unicode.IsDigit(rune(slug[0])) {
		return "x" + slug
	}
	return slug
}

// fit returns as much of base as leaves room for suffix, followed by suffix.
func fit(base, suffix string) string {
	return strings.TrimSuffix(base[:min(len(base), MaxLen-len(suffix))], "-") + suffix
}
