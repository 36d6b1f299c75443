package ids_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
)

// decoder is a pointer to an ID, with the methods that read into it.
type decoder[T any] interface {
	*T
	UnmarshalText([]byte) error
	UnmarshalParam(string) error
	Scan(any) error
}

// parseEveryWay parses text, and fails unless text, JSON and SQL all agree with that.
func parseEveryWay[T ids.ID[T], P decoder[T]](t testing.TB, text string) (string, error) {
	t.Helper()
	want, wantErr := ids.Parse[T](text)
	if want.IsZero() != errors.Is(wantErr, ids.ErrInvalid) || want.IsZero() != (wantErr != nil) {
		t.Fatalf("Parse[%T](%q) = %q, %v", want, text, want, wantErr)
	}
	quoted, err := json.Marshal(text)
	if err != nil {
		t.Fatal(err)
	}
	for way, read := range map[string]func(P) error{
		"text":       func(p P) error { return p.UnmarshalText([]byte(text)) },
		"parameter":  func(p P) error { return p.UnmarshalParam(text) },
		"JSON":       func(p P) error { return json.Unmarshal(quoted, p) },
		"SQL string": func(p P) error { return p.Scan(text) },
		"SQL bytes":  func(p P) error { return p.Scan([]byte(text)) },
	} {
		var got T
		if err := read(&got); got != want || errors.Is(err, ids.ErrInvalid) != (wantErr != nil) {
			t.Fatalf("%s reads %q as %q, %v; Parse gives %q, %v", way, text, got, err, want, wantErr)
		}
	}
	return want.String(), wantErr
}

// A parser is an ID type with its type erased.
type parser struct {
	parse     func(testing.TB, string) (string, error)
	published string // its Pattern
}

func parserOf[T ids.ID[T], P decoder[T]]() parser {
	return parser{parseEveryWay[T, P], ids.Pattern[T]()}
}

// A grammar is a parser, and a second statement of what it accepts and returns.
type grammar struct {
	parser
	pattern   string
	canonical func(string) string
	sample    string
}

func unchanged(text string) string { return text }

const (
	lowerBase32 = `[0-7][0-9a-hjkmnp-tv-z]{25}`
	anyBase32   = `[0-7][0-9a-hjkmnp-tv-zA-HJKMNP-TV-Z]{25}`
	anyUUID     = `[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`
)

const (
	someBase32 = "01h2xcejqtf2nbrexx3vqjhp41"
	someHex    = "0188bac74afa78aabc3bbd1eef28d881"
	someUUID   = "0188bac7-4afa-78aa-bc3b-bd1eef28d881"
)

func upperSuffix(text string) string { return text[:4] + strings.ToUpper(text[4:]) }

var grammars = map[string]grammar{
	"typeid":        {parserOf[UserID](), `usr_` + lowerBase32, unchanged, "usr_" + someBase32},
	"embedded":      {parserOf[embedding](), `usr_` + lowerBase32, unchanged, "usr_" + someBase32},
	"bare typeid":   {parserOf[ids.TypeID[bare]](), lowerBase32, unchanged, someBase32},
	"legacy typeid": {parserOf[ids.TypeID[member]](), `org_member_(` + lowerBase32 + `|[0-9a-f]{32})`, unchanged, "org_member_" + someHex},
	"bare ulid":     {parserOf[ids.ULID[bare]](), anyBase32, strings.ToUpper, strings.ToUpper(someBase32)},
	"ulid":          {parserOf[ids.ULID[order]](), `ord_` + anyBase32, upperSuffix, "ord_" + someBase32},
	"uuid":          {parserOf[ids.UUIDv4[bare]](), anyUUID, strings.ToLower, someUUID},
	"uuidv7":        {parserOf[ids.UUIDv7[order]](), `ord_` + anyUUID, strings.ToLower, "ord_" + someUUID},
	"nanoid":        {parserOf[ids.Nanoid[order]](), `ord_[\w-]{21}`, unchanged, "ord_V1StGXR8_Z5jdHi6B-myT"},
	"short nanoid":  {parserOf[ids.Nanoid[merchant]](), `merchant_[\w-]{12}`, unchanged, "merchant_V1StGXR8_Z5-"},
	"compound":      {parserOf[ids.Compound[readiness]](), `readiness(:[!-9;-~]+)+`, unchanged, "readiness:store_1:v2"},
}

// checker returns a function that fails where the parser departs from the pattern.
func (g grammar) checker() func(testing.TB, string) {
	whole, published := regexp.MustCompile(`^`+g.pattern+`$`), regexp.MustCompile(g.published)
	return func(t testing.TB, text string) {
		t.Helper()
		if published.MatchString(text) != whole.MatchString(text) {
			t.Fatalf("%s and %s differ on %q", published, whole, text)
		}
		want := ""
		if whole.MatchString(text) && len(text) <= 512 {
			want = g.canonical(text)
		}
		if got, err := g.parse(t, text); got != want {
			t.Fatalf("%s: parsed %q as %q (%v), want %q", g.pattern, text, got, err, want)
		}
	}
}

var parseCases = []struct{ grammar, text, want, cause string }{
	{grammar: "typeid", text: "usr_01h2xcejqtf2nbrexx3vqjhp41", want: "usr_01h2xcejqtf2nbrexx3vqjhp41"},
	{grammar: "typeid", text: "usr_00000000000000000000000000", want: "usr_00000000000000000000000000"},
	{grammar: "typeid", text: "usr_7zzzzzzzzzzzzzzzzzzzzzzzzz", want: "usr_7zzzzzzzzzzzzzzzzzzzzzzzzz"},
	{grammar: "typeid", text: "usr_81h2xcejqtf2nbrexx3vqjhp41", cause: "overflows"},
	{grammar: "typeid", text: "usr_01H2XCEJQTF2NBREXX3VQJHP41", cause: `"H" is not in the right letter case`},
	{grammar: "typeid", text: "usr_01h2xcejqtf2nbrexx3vqjhp4l", cause: `"l" is not a digit`},
	{grammar: "typeid", text: "usr_01h2xcejqtf2nbrexx3vqjhp41  ", cause: "padded"},
	{grammar: "typeid", text: "usr_01h2xcejqtf2nbrexx3vqjhp41\n", cause: "27 bytes"},
	{grammar: "typeid", text: "usr_01h2xcejqtf2nbrexx3vqj", cause: "22 bytes"}, // what CHAR(26) keeps
	{grammar: "typeid", text: "01h2xcejqtf2nbrexx3vqjhp41", cause: `begin with "usr_"`},
	{grammar: "typeid", text: "usrx_01h2xcejqtf2nbrexx3vqjhp41", cause: `begin with "usr_"`},
	{grammar: "typeid", text: "usr_550e8400e29b41d4a716446655440000", cause: "legacy"},
	{grammar: "typeid", text: "usr_", cause: "0 bytes"},
	{grammar: "typeid", text: "", cause: "empty"},
	{grammar: "bare typeid", text: "_01h2xcejqtf2nbrexx3vqjhp41", cause: "27 bytes"},
	{grammar: "legacy typeid", text: "org_member_550e8400e29b41d4a716446655440000", want: "org_member_550e8400e29b41d4a716446655440000"},
	{grammar: "legacy typeid", text: "org_member_550E8400E29B41D4A716446655440000", cause: "32 bytes"},
	{grammar: "bare ulid", text: "01jgfjjz00abcdefghjkmnpqrs", want: "01JGFJJZ00ABCDEFGHJKMNPQRS"},
	{grammar: "bare ulid", text: "81JGFJJZ00ABCDEFGHJKMNPQRS", cause: "overflows"},
	{grammar: "bare ulid", text: "G1JGFJJZ00ABCDEFGHJKMNPQRS", cause: "overflows"},
	{grammar: "bare ulid", text: "R1JGFJJZ00ABCDEFGHJKMNPQRS", cause: "overflows"},
	{grammar: "bare ulid", text: "01JGFJJZ00ABCDEFGHJKMNPQRI", cause: `"I"`},
	{grammar: "bare ulid", text: "01JGFJJZ00ABCDEFGHJKMNPQRL", cause: `"L"`},
	{grammar: "bare ulid", text: "01JGFJJZ00ABCDEFGHJKMNPQRO", cause: `"O"`},
	{grammar: "bare ulid", text: "01JGFJJZ00ABCDEFGHJKMNPQRU", cause: `"U"`},
	{grammar: "bare ulid", text: "", cause: "empty"},
	{grammar: "ulid", text: "ord_01jgfjjz00ABCDEFGHJKMNPQRS", want: "ord_01JGFJJZ00ABCDEFGHJKMNPQRS"},
	{grammar: "ulid", text: "ORD_01JGFJJZ00ABCDEFGHJKMNPQRS", cause: `begin with "ord_"`},
	{grammar: "uuid", text: "550E8400-E29B-41D4-A716-446655440000", want: "550e8400-e29b-41d4-a716-446655440000"},
	{grammar: "uuid", text: "{550e8400-e29b-41d4-a716-446655440000}", cause: "38 bytes"},
	{grammar: "uuid", text: "550e8400e29b41d4a716446655440000", cause: "32 bytes"},
	{grammar: "uuid", text: "550e8400-e29b-41d4-a716-44665544000g", cause: "hex digits"},
	{grammar: "uuid", text: "", cause: "empty"},
	{grammar: "short nanoid", text: "merchant__1StGXR8_Z5-", want: "merchant__1StGXR8_Z5-"},
	{grammar: "short nanoid", text: "merchant_V1StGXR8.Z5j", cause: `"."`},
	{grammar: "nanoid", text: "ord_V1StGXR8_Z5j", cause: "want 21"},
	{grammar: "compound", text: "readiness:store_1:2026-08", want: "readiness:store_1:2026-08"},
	{grammar: "compound", text: "readiness:store_1::v2", cause: "part 2 is empty"},
	{grammar: "compound", text: "readiness:störe", cause: "visible ASCII"},
	{grammar: "compound", text: "readiness", cause: `begin with "readiness:"`},
	{grammar: "compound", text: "readiness:" + strings.Repeat("a", 503), cause: "at most 512"},
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		got, err := grammars[c.grammar].parse(t, c.text)
		if got != c.want || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s %q = %q, %v; want %q, cause %q", c.grammar, c.text, got, err, c.want, c.cause)
		}
	}
}

// TestParseFollowsItsGrammar cuts a valid ID at each position, and there replaces and inserts each byte.
func TestParseFollowsItsGrammar(t *testing.T) {
	for name, g := range grammars {
		t.Run(name, func(t *testing.T) {
			check, text := g.checker(), g.sample
			if _, err := g.parse(t, text); err != nil {
				t.Fatal(err)
			}
			for i := range len(text) {
				check(t, text[:i])
				for c := range 256 {
					other := string([]byte{byte(c)})
					check(t, text[:i]+other+text[i+1:])
					check(t, text[:i]+other+text[i:])
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c.text)
	}
	var checks []func(testing.TB, string)
	for _, g := range grammars {
		checks = append(checks, g.checker())
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, check := range checks {
			check(t, text)
		}
	})
}

func TestBase32IsTheNumberInBase32(t *testing.T) {
	for _, bits := range someBits() {
		want := strings.Map(func(r rune) rune {
			return rune("0123456789abcdefghjkmnpqrstvwxyz"[strings.IndexRune("0123456789abcdefghijklmnopqrstuv", r)])
		}, new(big.Int).SetBytes(bits[:]).Text(32))
		want = strings.Repeat("0", 26-len(want)) + want

		id := ids.Must(ids.New[ids.TypeID[bare]](fixed(bits)))
		ulid := ids.Must(ids.New[ids.ULID[bare]](fixed(bits)))
		uuid := ids.Must(ids.New[ids.UUIDv7[bare]](fixed(bits)))
		if id.String() != want || ulid.String() != strings.ToUpper(want) || id.UUID() != uuid.String() {
			t.Fatalf("got %v, %v and %s; want %s and %v", id, ulid, id.UUID(), want, uuid)
		}
	}
}

func TestUUIDOfLegacyAndZeroIDs(t *testing.T) {
	legacy := ids.Must(ids.Parse[ids.TypeID[member]]("org_member_550e8400e29b41d4a716446655440000"))
	if got := legacy.UUID(); got != "550e8400-e29b-41d4-a716-446655440000" {
		t.Errorf("UUID of %v = %q", legacy, got)
	}
	if got := (UserID{}).UUID(); got != "" {
		t.Errorf("UUID of the zero ID = %q", got)
	}
}
