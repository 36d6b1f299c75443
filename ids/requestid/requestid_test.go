package requestid_test

import (
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/requestid"
)

const (
	tail   = "-018f4a2b3c4d-9f8e7d6c5b4a3928"
	sample = "req_eu1" + tail
)

var validity = map[string]bool{
	sample: true, "req_eu" + tail: true, "req_local" + tail: true, "req_bol-dev" + tail: true, "req_b-1" + tail: true,

	"": false, "req_" + tail: false, "req_e" + tail: false, "req_euwe" + tail: false, "req_bol-prod" + tail: false,
	"req_a-b-c" + tail: false, "req_EU1" + tail: false, "req_eu1" + strings.ToUpper(tail): false,
	sample + "\n": false, " " + sample: false, sample + "0": false, sample[:len(sample)-1]: false,
	"req_us1-018f4a2b3c4d-a1b2c3d4e5f6g7h8": false,
}

func TestParse(t *testing.T) {
	for text, valid := range validity {
		id, err := requestid.Parse(text)
		if valid && id.String() != text || !valid && (!id.IsZero() || !errors.Is(err, ids.ErrInvalid)) {
			t.Errorf("Parse(%q) = %q, %v", text, id, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range validity {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := requestid.Parse(text)
		if id.IsZero() != (err != nil) {
			t.Fatalf("Parse(%q) = %q, %v", text, id, err)
		}
		if err == nil && (id.String() != text || len(text) > 41 || strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "") {
			t.Fatalf("accepted %q as %q, which is not safe to log", text, id)
		}
	})
}

func TestJSON(t *testing.T) {
	var id requestid.ID
	if _, err := json.Marshal(id); !errors.Is(err, ids.ErrZero) {
		t.Errorf("marshalling the zero ID: %v", err)
	}
	const quoted = `"` + sample + `"`
	if err := json.Unmarshal([]byte(quoted), &id); err != nil {
		t.Fatal(err)
	}
	if data, err := json.Marshal(id); string(data) != quoted {
		t.Errorf("Marshal = %s, %v", data, err)
	}
	if err := json.Unmarshal([]byte(`"req_"`), &id); err == nil || !id.IsZero() {
		t.Errorf("Unmarshal left %q, %v", id, err)
	}
}

func TestDeploymentsAreValidated(t *testing.T) {
	gen := idstest.NewGenerator(1)
	for _, region := range []string{"", "u", "US1", "us-1", "a-b", "east1", "us1\n", "locals"} {
		if _, err := requestid.NewSource(gen, region); err == nil {
			t.Errorf("accepted the region %q", region)
		}
	}
	for _, tag := range []string{"", "prod", "Dev", "a-b"} {
		_, siteErr := requestid.NewSiteSource(gen, tag, "dev")
		_, envErr := requestid.NewSiteSource(gen, "bol", tag)
		if siteErr == nil || envErr == nil {
			t.Errorf("the tag %q gave %v as a site and %v as an environment", tag, siteErr, envErr)
		}
	}
	if id, err := new(requestid.Source).New(); err == nil {
		t.Errorf("the zero Source minted %v", id)
	}
}

func TestTinyValuesKeepTheirWidth(t *testing.T) {
	gen := ids.NewGenerator(
		ids.WithClock(func() time.Time { return time.UnixMilli(1) }),
		ids.WithEntropy(strings.NewReader(strings.Repeat("\x00", 100))))
	source, err := requestid.NewSiteSource(gen, "bol", "dev")
	if err != nil {
		t.Fatal(err)
	}
	if id, err := source.New(); id.String() != "req_bol-dev-000000000001-0000000000000000" {
		t.Errorf("New = %q, %v", id, err)
	}
}

// serve sends one request through the middleware, and returns it as the handler saw it.
func serve(t *testing.T, gen ids.Generator, inbound []string) (*http.Request, *httptest.ResponseRecorder) {
	t.Helper()
	source, err := requestid.NewSource(gen, "us1")
	if err != nil {
		t.Fatal(err)
	}
	request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	request.Header[requestid.Header] = slices.Clone(inbound)
	var seen *http.Request
	source.Middleware(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { seen = r })).ServeHTTP(response, request)
	if !slices.Equal(request.Header[requestid.Header], inbound) {
		t.Errorf("the middleware changed its caller's request")
	}
	return seen, response
}

func TestMiddlewareKeepsOnlyAValidID(t *testing.T) {
	check := func(keep bool, inbound ...string) {
		seen, response := serve(t, idstest.NewGenerator(1), inbound)
		id := requestid.FromContext(seen.Context()).String()
		if _, err := requestid.Parse(id); err != nil || slices.Contains(inbound, id) != keep {
			t.Errorf("inbound %q gave %q", inbound, id)
		}
		for _, header := range []http.Header{seen.Header, response.Header()} {
			if got := header.Values(requestid.Header); !slices.Equal(got, []string{id}) {
				t.Errorf("inbound %q: header has %q, want %q", inbound, got, id)
			}
		}
	}
	for text, valid := range validity {
		check(valid, text)
	}
	check(false)
	check(false, sample, "malformed")
}

func TestMiddlewareFailsWithoutEntropy(t *testing.T) {
	var logged strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	for _, available := range []int{0, 10} { // The time needs ten bytes, then the random part fails.
		logged.Reset()
		seen, response := serve(t, ids.NewGenerator(ids.WithEntropy(strings.NewReader(strings.Repeat("x", available)))), nil)
		if seen != nil || response.Code != http.StatusInternalServerError || !strings.Contains(logged.String(), io.EOF.Error()) {
			t.Errorf("handler saw %v, status %d, log %q", seen, response.Code, logged.String())
		}
	}
}
