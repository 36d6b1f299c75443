package apikey_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/apikey"
	"github.com/idlint/idlint/ids/idstest"
)

const secret = "Zq7Hs9kQ2mNpR4xYzAZq7Hs9kQ2mNpR4xYzAZq7Hs9k"

func sample(t *testing.T) apikey.Key {
	t.Helper()
	key, err := apikey.Parse("k0r", "k0r_live_"+secret)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func from(entropy []byte) ids.Generator {
	return ids.NewGenerator(ids.WithEntropy(bytes.NewReader(entropy)))
}

func TestEveryKindRoundTrips(t *testing.T) {
	for _, kind := range []apikey.Kind{apikey.Live, apikey.Test, apikey.CI} {
		key, err := apikey.New(ids.NewGenerator(), "k0r", kind)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := apikey.Parse("k0r", key.Reveal())
		if err != nil || parsed.Kind() != kind || parsed.Hash() != key.Hash() {
			t.Errorf("%v parsed as %v, %v", key, parsed, err)
		}
	}
}

// Stored hashes outlive releases. This one is what sha256sum prints.
func TestHashIsSHA256OfTheWholeKey(t *testing.T) {
	if got := sample(t).Hash(); got != "93a621b0adad4c01c40ab41d042d68f5f2cce0f8fdf8bccacf66e08abdb0d2dd" {
		t.Errorf("Hash = %s", got)
	}
}

func TestZeroKeyIsEmpty(t *testing.T) {
	var key apikey.Key
	if got := key.Reveal() + key.Hash() + key.String(); got != "" || !key.IsZero() {
		t.Errorf("the zero Key shows %q", got)
	}
}

func TestEveryDigitIsEquallyLikely(t *testing.T) {
	counts := map[byte]int{}
	for b := range 256 {
		if key, err := apikey.New(from(bytes.Repeat([]byte{byte(b)}, 1000)), "k", apikey.CI); err == nil {
			counts[key.Reveal()[len("k_ci_")]]++
		}
	}
	if len(counts) != 62 {
		t.Errorf("%d digits occur, want 62", len(counts))
	}
	for digit, n := range counts {
		if n != 4 {
			t.Errorf("%d byte values give %c, want 4", n, digit)
		}
	}
}

func TestBadEntropyYieldsNoKey(t *testing.T) {
	if key, err := apikey.New(from(make([]byte, 47)), "k", apikey.CI); !key.IsZero() || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("from too few bytes: %v, %v", key, err)
	}
	if key, err := apikey.New(from(bytes.Repeat([]byte{0xff}, 1000)), "k", apikey.CI); !key.IsZero() || !strings.Contains(fmt.Sprint(err), "not random") {
		t.Errorf("from all ones: %v, %v", key, err)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	gen := idstest.NewGenerator(1)
	for _, platform := range []string{"", "0k", "K0r", "k_r", "k0r_", strings.Repeat("k", 17), "k0r_live_" + secret} {
		_, newErr := apikey.New(gen, platform, apikey.Live)
		_, parseErr := apikey.Parse(platform, platform+"_live_"+secret)
		if newErr == nil || parseErr == nil || strings.Contains(parseErr.Error(), secret) {
			t.Errorf("platform %q: New says %v, Parse says %v", platform, newErr, parseErr)
		}
	}
	if key, err := apikey.New(gen, "k0r", "prod"); err == nil {
		t.Errorf("minted %v", key)
	}
}

func TestSecretIsNeverPrinted(t *testing.T) {
	key := sample(t)
	type exported struct{ Key apikey.Key }
	type hidden struct {
		key     apikey.Key
		pointer *apikey.Key
	}
	for _, value := range []any{key, &key, exported{key}, hidden{key, &key}, &hidden{key, &key}, []apikey.Key{key}, map[int]any{1: key}} {
		var out strings.Builder
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d", "%c", "%p", "%t"} {
			out.WriteString(fmt.Errorf(verb, value).Error())
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		if got := out.String(); strings.Contains(got, secret[:8]) || strings.Contains(got, hex.EncodeToString([]byte(secret[:8]))) {
			t.Errorf("%T shows the secret: %s", value, got)
		}
	}
	if data, err := json.Marshal(exported{key}); err == nil {
		t.Errorf("marshalled to %s", data)
	}
}

func FuzzParse(f *testing.F) {
	for _, head := range []string{"k0r_live_", "k0r_test_", "k0r_ci_", "k0r_prod_", "k0r_LIVE_", "abc_live_", "live_", "k0r_", ""} {
		for _, tail := range []string{secret, secret[1:], secret + "0", secret + "\n", secret[:20] + "_" + secret[21:], ""} {
			f.Add(head + tail)
		}
	}
	valid := regexp.MustCompile(`^k0r_(live|test|ci)_[0-9A-Za-z]{43}$`)
	f.Fuzz(func(t *testing.T, text string) {
		key, err := apikey.Parse("k0r", text)
		if valid.MatchString(text) {
			if err != nil || key.Reveal() != text {
				t.Fatalf("Parse(%q) = %q, %v", text, key.Reveal(), err)
			}
		} else if !key.IsZero() || !errors.Is(err, apikey.ErrInvalid) || strings.Contains(err.Error(), secret[:8]) {
			t.Fatalf("Parse(%q) = %q, %v", text, key.Reveal(), err)
		}
	})
}
