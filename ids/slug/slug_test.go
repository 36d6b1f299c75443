package slug_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/slug"
)

var rules = slug.Rules{Reserved: []string{"Atlas", "acme-2", "help-desk"}}

func repeating(entropy string) ids.Generator {
	return ids.NewGenerator(ids.WithEntropy(strings.NewReader(strings.Repeat(entropy, 1000))))
}

func TestValidate(t *testing.T) {
	for want, slugs := range map[error][]string{
		nil:              {"abc", "a-1", "new-corp", "admins", strings.Repeat("a", 39)},
		slug.ErrTooShort: {"", "a", "ab"},
		slug.ErrTooLong:  {strings.Repeat("a", 40)},
		slug.ErrFormat:   {"1abc", "-abc", "abc-", "a--b", "a_b", "Abc", "abç", "abc\n", " abc", "a.b"},
		slug.ErrReserved: {"admin", "new", "system", "atlas", "help-desk"},
	} {
		for _, s := range slugs {
			if err := rules.Validate(s); !errors.Is(err, want) {
				t.Errorf("Validate(%q) = %v, want %v", s, err, want)
			}
		}
	}
}

var suggestions = map[string]string{
	"CloudNative.io":  "cloudnative-io",
	"  O’Neill & Co.": "oneill-co",
	"snake_case":      "snake-case",
	"Müller Straße":   "muller-strasse",
	"Mu\u0308ller":    "muller",
	"北京":              "bei-jing",
	"7":               "x7-a7f3",
	"AI":              "ai-a7f3",
	"Atlas Mining":    "atlas-mining-a7f3",
	"Help Desk":       "help-desk-a7f3",
	"🚀\U00010000":     "org-a7f3",
	"\xff":            "org-a7f3",
	"":                "org-a7f3",

	strings.Repeat("a", 40):                 strings.Repeat("a", 39),
	strings.Repeat("a", 38) + " b":          strings.Repeat("a", 38),
	"new " + strings.Repeat("a", 29) + " b": "new-" + strings.Repeat("a", 29) + "-a7f3",
}

func TestSuggest(t *testing.T) {
	for name, want := range suggestions {
		if got, err := rules.Suggest(repeating("\xa7\xf3"), name); got != want {
			t.Errorf("Suggest(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestSuggestFailsWithItsEntropy(t *testing.T) {
	if got, err := rules.Suggest(repeating(""), "admin"); got != "" || !errors.Is(err, io.EOF) {
		t.Errorf("with no entropy: %q, %v", got, err)
	}
	stuck := slug.Rules{Reserved: []string{"admin-0000"}}
	if got, err := stuck.Suggest(repeating("\x00"), "admin"); got != "" || !errors.Is(err, slug.ErrUnavailable) {
		t.Errorf("with only a reserved suffix: %q, %v", got, err)
	}
}

// firstTaken reports the first n slugs that it is asked about as taken.
func firstTaken(n int) func(context.Context, string) (bool, error) {
	return func(context.Context, string) (bool, error) {
		n--
		return n >= 0, nil
	}
}

func checkSuggestion(t testing.TB, name string, collisions int) {
	base, err := rules.Suggest(idstest.NewGenerator(1), name)
	if err := errors.Join(err, rules.Validate(base)); err != nil {
		t.Fatalf("Suggest(%q) = %q: %v", name, base, err)
	}
	free, err := rules.FindAvailable(context.Background(), base, firstTaken(collisions))
	if err := errors.Join(err, rules.Validate(free)); err != nil {
		t.Fatalf("FindAvailable(%q) = %q: %v", base, free, err)
	}
}

func TestEverySuggestionValidates(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		name := make([]rune, r.IntN(60))
		for i := range name {
			name[i] = r.Int32N(0x80 << r.IntN(14)) // Small code points, which have transliterations, come most often.
		}
		checkSuggestion(t, string(name), r.IntN(200))
	}
	for r := range rune(0x10100) {
		checkSuggestion(t, string(r), 0)
	}
}

func FuzzSuggest(f *testing.F) {
	for name := range suggestions {
		f.Add(name, uint8(10))
	}
	f.Fuzz(func(t *testing.T, name string, collisions uint8) { checkSuggestion(t, name, int(collisions)) })
}

func TestFindAvailable(t *testing.T) {
	broken := errors.New("broken")
	long := strings.Repeat("a", 36) + "-bc"
	for _, c := range []struct {
		base    string
		taken   func(context.Context, string) (bool, error)
		want    string
		wantErr error
	}{
		{"acme", firstTaken(0), "acme", nil},
		{"acme", firstTaken(2), "acme-3", nil}, // acme-2 is reserved
		{long, firstTaken(1), long[:36] + "-1", nil},
		{"abc", firstTaken(1000), "abc-1000", nil},
		{"abc", firstTaken(1001), "", slug.ErrUnavailable},
		{"Acme", firstTaken(0), "", slug.ErrFormat},
		{"acme", func(context.Context, string) (bool, error) { return false, broken }, "", broken},
	} {
		if got, err := rules.FindAvailable(t.Context(), c.base, c.taken); got != c.want || !errors.Is(err, c.wantErr) {
			t.Errorf("FindAvailable(%q) = %q, %v; want %q, %v", c.base, got, err, c.want, c.wantErr)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := rules.FindAvailable(ctx, "acme", firstTaken(0)); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %q, %v", got, err)
	}
}
