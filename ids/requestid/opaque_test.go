package requestid_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/requestid"
)

const (
	ownID    = "req_eu1-018f4a2b3c4d-9f8e7d6c5b4a3928"
	base32ID = "01h2xcejqtf2nbrexx3vqjhp41"
	uuidID   = "550e8400-e29b-41d4-a716-446655440000"
)

func keeping(t testing.TB) *requestid.Source {
	source, err := requestid.NewSiteSource(idstest.NewGenerator(1), "bol", "dev",
		requestid.Opaque{MinLen: 26, MaxLen: 26, Alphabet: requestid.LowerBase32},
		requestid.Opaque{MinLen: 32, MaxLen: 36, Alphabet: requestid.LowerHex + "-"})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestKeepOrNew(t *testing.T) {
	source := keeping(t)
	for _, kept := range []string{ownID, base32ID, uuidID, uuidID[:32]} {
		if id, err := source.KeepOrNew(kept); err != nil || id.String() != kept {
			t.Errorf("%s became %v, %v", kept, id, err)
		}
	}
	for _, replaced := range [][]string{
		nil, {""}, {base32ID[1:]}, {base32ID + "0"}, {strings.ToUpper(base32ID)}, {base32ID[1:] + "\n"}, {base32ID[2:] + "é"},
		{uuidID + "0"}, {base32ID, base32ID}, {base32ID + "," + base32ID},
	} {
		if id, err := source.KeepOrNew(replaced...); err != nil || !strings.HasPrefix(id.String(), "req_bol-dev-") {
			t.Errorf("%q became %v, %v", replaced, id, err)
		}
	}
	plain, _ := requestid.NewSource(idstest.NewGenerator(1), "us1")
	if id, _ := plain.KeepOrNew(base32ID); id.String() == base32ID {
		t.Error("a Source keeps an opaque ID without being told to")
	}
}

func FuzzSourceParse(f *testing.F) {
	for _, seed := range []string{ownID, base32ID, uuidID, ""} {
		f.Add(seed)
	}
	source, opaque := keeping(f), regexp.MustCompile(`^([0-9a-hjkmnp-tv-z]{26}|[0-9a-f-]{32,36})$`)
	f.Fuzz(func(t *testing.T, text string) {
		_, notOwn := requestid.Parse(text)
		id, err := source.Parse(text)
		if want := notOwn == nil || opaque.MatchString(text); want && id.String() != text || !want && !errors.Is(err, ids.ErrInvalid) {
			t.Errorf("Parse(%q) = %q, %v", text, id, err)
		}
	})
}

func TestOpaqueFormatsAreValidated(t *testing.T) {
	for format, cause := range map[requestid.Opaque]string{
		{}:                                       "MinLen",
		{MaxLen: 8, Alphabet: "ab"}:              "MinLen",
		{MinLen: 9, MaxLen: 8, Alphabet: "ab"}:   "MinLen",
		{MinLen: 1, MaxLen: 129, Alphabet: "ab"}: "<= 128",
		{MinLen: 1, MaxLen: 8}:                   "ASCII letters",
		{MinLen: 1, MaxLen: 8, Alphabet: "a b"}:  "ASCII letters",
		{MinLen: 1, MaxLen: 8, Alphabet: `a"`}:   "ASCII letters",
		{MinLen: 1, MaxLen: 8, Alphabet: "a,"}:   "ASCII letters",
		{MinLen: 1, MaxLen: 8, Alphabet: "aé"}:   "ASCII letters",
		{MinLen: 1, MaxLen: 8, Alphabet: "a-z0"}: "the range a-z",
	} {
		if _, err := requestid.NewSource(idstest.NewGenerator(1), "us1", format); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: %v, want an error with %q", format, err, cause)
		}
	}
	widest := requestid.Opaque{MinLen: 1, MaxLen: 128, Alphabet: requestid.Alphanumeric + "+-./:=@_~"}
	if _, err := requestid.NewSource(idstest.NewGenerator(1), "us1", widest); err != nil {
		t.Error(err)
	}
}

func TestGobCarriesEveryID(t *testing.T) {
	var want, got [3]requestid.ID
	want[0], _ = keeping(t).Parse(ownID)
	want[1], _ = keeping(t).Parse(base32ID)
	var stream bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&stream).Encode(want), gob.NewDecoder(&stream).Decode(&got)); err != nil || got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if err := got[0].GobDecode([]byte("two\nlines")); !errors.Is(err, ids.ErrInvalid) || !got[0].IsZero() {
		t.Errorf("got %q, %v; want ErrInvalid", got[0], err)
	}
}

func TestZeroIDLogsAsEmpty(t *testing.T) {
	var line strings.Builder
	slog.New(slog.NewJSONHandler(&line, nil)).Info("", "id", requestid.FromContext(t.Context()))
	if !strings.HasSuffix(line.String(), `"id":""}`+"\n") {
		t.Errorf("got %s", &line)
	}
}
