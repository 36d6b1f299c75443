package ids_test

import (
	"database/sql"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
)

const sampleText = "usr_01h2xcejqtf2nbrexx3vqjhp41"

var sample = ids.Must(ids.Parse[UserID](sampleText))

func TestBrandsDoNotConvert(t *testing.T) {
	from := reflect.TypeFor[UserID]()
	for _, to := range []reflect.Type{
		reflect.TypeFor[ids.TypeID[order]](), reflect.TypeFor[ids.ULID[user]](), reflect.TypeFor[string](),
	} {
		if from.ConvertibleTo(to) || to.ConvertibleTo(from) {
			t.Errorf("%v and %v convert", from, to)
		}
	}
}

func TestZeroIDIsNeverWritten(t *testing.T) {
	var zero UserID
	if _, err := zero.Value(); !errors.Is(err, ids.ErrZero) {
		t.Errorf("Value: %v, want ErrZero", err)
	}
	if _, err := json.Marshal(zero); !errors.Is(err, ids.ErrZero) {
		t.Errorf("Marshal: %v, want ErrZero", err)
	}
}

func TestJSONRoundTrip(t *testing.T) {
	type record struct {
		Required UserID
		Null     *UserID
		Omitted  UserID `json:",omitzero"`
		Keys     map[UserID]int
	}
	const want = `{"Required":"` + sampleText + `","Null":null,"Keys":{"` + sampleText + `":1}}`
	data, err := json.Marshal(record{Required: sample, Keys: map[UserID]int{sample: 1}})
	if string(data) != want {
		t.Fatalf("Marshal = %s, %v; want %s", data, err, want)
	}
	old := sample
	got := record{Null: &old}
	if err := json.Unmarshal(data, &got); err != nil || got.Required != sample || got.Null != nil || got.Keys[sample] != 1 {
		t.Errorf("Unmarshal = %+v, %v", got, err)
	}
}

func TestFailedReadLeavesNoOldValue(t *testing.T) {
	for _, src := range []any{nil, "", "usr_x", []byte{}, make([]byte, 16), int64(7)} {
		id := sample
		if err := id.Scan(src); !errors.Is(err, ids.ErrInvalid) || !id.IsZero() {
			t.Errorf("Scan(%#v) left %q, %v", src, id, err)
		}
	}
	for _, data := range []string{`null`, `""`, `7`, `{}`, `["` + sampleText + `"]`} {
		id := sample
		if err := json.Unmarshal([]byte(data), &id); !errors.Is(err, ids.ErrInvalid) || !id.IsZero() {
			t.Errorf("Unmarshal(%s) left %q, %v", data, id, err)
		}
	}
}

func TestNullRoundTrips(t *testing.T) {
	id := sql.Null[UserID]{V: sample, Valid: true}
	if value, err := id.Value(); value != sampleText {
		t.Errorf("Value = %#v, %v", value, err)
	}
	if err := id.Scan(nil); err != nil || id.Valid || !id.V.IsZero() {
		t.Errorf("Scan(nil) left %v, %v", id, err)
	}
	if value, err := id.Value(); value != nil || err != nil {
		t.Errorf("Value of NULL = %#v, %v", value, err)
	}
}

func TestScanCopiesTheDriversBytes(t *testing.T) {
	var id UserID
	buffer := []byte(sampleText)
	err := id.Scan(buffer)
	clear(buffer)
	if id != sample {
		t.Errorf("after the buffer was reused: %q, %v", id, err)
	}
}

func TestCompareIsByteOrder(t *testing.T) {
	parse := func(text string) ids.Nanoid[merchant] { return ids.Must(ids.Parse[ids.Nanoid[merchant]](text)) }
	want := []ids.Nanoid[merchant]{parse("merchant_B00000000000"), parse("merchant__00000000000"), parse("merchant_a00000000000")}
	got := []ids.Nanoid[merchant]{want[2], want[0], want[1]}
	if slices.SortFunc(got, ids.Nanoid[merchant].Compare); !slices.Equal(got, want) {
		t.Errorf("sorted to %v, want %v", got, want)
	}
}

func TestMustPanicsWithTheError(t *testing.T) {
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, ids.ErrInvalid) {
			t.Errorf("recovered %v, want ErrInvalid", err)
		}
	}()
	ids.Must(ids.Parse[UserID](""))
}

// checkDeclaration fails unless T both mints and parses, or refuses both without blaming the input.
func checkDeclaration[T ids.Mintable[T]](t *testing.T, valid bool) {
	t.Helper()
	id, mintErr := ids.New[T](ids.NewGenerator())
	parsed, parseErr := ids.Parse[T](id.String())
	if (mintErr == nil) != valid || (parseErr == nil) != valid || errors.Is(parseErr, ids.ErrInvalid) || id.IsZero() == valid || parsed != id {
		t.Errorf("%T declared as %+v: New = %q, %v; Parse = %q, %v", id, declared, id, mintErr, parsed, parseErr)
	}
}

func TestPrefixGrammar(t *testing.T) {
	for prefix, valid := range map[string]bool{
		"": true, "a": true, "a__b": true, strings.Repeat("a", 63): true,
		"_": false, "_a": false, "a_": false, "A": false, "s3": false, "é": false, "a b": false, strings.Repeat("a", 64): false,
	} {
		declared.prefix, declared.length = prefix, 64
		checkDeclaration[ids.TypeID[variable]](t, valid)
		checkDeclaration[ids.ULID[variable]](t, valid)
		checkDeclaration[ids.UUIDv4[variable]](t, valid)
		checkDeclaration[ids.UUIDv7[variable]](t, valid)
		checkDeclaration[ids.Nanoid[variable]](t, valid)
	}
}

func TestNanoidLengths(t *testing.T) {
	for length := -1; length <= 66; length++ {
		declared.prefix, declared.length = "n", length
		checkDeclaration[ids.Nanoid[variable]](t, 12 <= length && length <= 64)
	}
}

func TestLegacyHexCanBeSwitchedOff(t *testing.T) {
	declared.prefix = "v"
	if id, err := ids.Parse[ids.TypeID[variable]]("v_550e8400e29b41d4a716446655440000"); !errors.Is(err, ids.ErrInvalid) {
		t.Errorf("Parse = %q, %v; want ErrInvalid", id, err)
	}
}

func TestComposeRefusesAmbiguousParts(t *testing.T) {
	for _, parts := range [][]string{nil, {""}, {"a", ""}, {"a:b"}, {"a b"}, {"a\n"}} {
		if key, err := ids.Compose[ids.Compound[readiness]](parts...); !errors.Is(err, ids.ErrInvalid) || !key.IsZero() {
			t.Errorf("Compose(%q) = %q, %v; want ErrInvalid", parts, key, err)
		}
	}
	if key, err := ids.Compose[ids.Compound[bare]]("a"); err == nil || errors.Is(err, ids.ErrInvalid) {
		t.Errorf("Compose with no prefix = %q, %v", key, err)
	}
}

func TestComposeKeepsItsParts(t *testing.T) {
	r := random()
	for range 200 {
		parts := make([]string, 1+r.IntN(8))
		for i := range parts {
			for range 1 + r.IntN(20) {
				parts[i] += strings.ReplaceAll(string('!'+r.Int32N('~'-'!'+1)), ":", ";")
			}
		}
		key, err := ids.Compose[ids.Compound[readiness]](parts...)
		if err != nil || !slices.Equal(strings.Split(key.String(), ":")[1:], parts) {
			t.Fatalf("Compose = %q, %v", key, err)
		}
	}
}
