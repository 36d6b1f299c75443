package publicid

import (
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
)

// holes turns each § into the mark for an unknown piece of text.
func holes(s string) string { return strings.ReplaceAll(s, "§", value.Hole) }

var templates = []struct {
	syntax   catalog.Syntax
	template string
	want     string
}{
	{catalog.Braces, "GET /a/{id}/b/{rest...}", "id rest"},
	{catalog.Braces, "/a/{$}", ""},
	{catalog.Braces, "/a/{id:[0-9]{2,4}}/{name}", "id name"},
	{catalog.Braces, "/a/{code:x{id}/y}", "code"},
	{catalog.Braces, "/v1/{memo.name=memos/*}:undo", "memo.name"},
	{catalog.Braces, "/a/{id?}/{*path}/{ user-id }", "id path user-id"},
	{catalog.Braces, "/a/{id:uint64 min(1) else 504}", "id"},
	{catalog.Braces, "/a/{größe}/{open", "größe open"},
	{catalog.Braces, "host:8080/:id", ""},
	{catalog.Colons, "/a/:id/*rest", "id rest"},
	{catalog.Colons, "/a/:from-:to.:format?", "from to format"},
	{catalog.Colons, `/a/x\:id/{id}/*`, ""},
	{catalog.Colons, "/a/:id<regex(a:b)>/:name", "id name"},
	{catalog.Colons, "/a/:id:int/?:page([0-9]:x)", "id page"},
	{catalog.Colons, "/a/:", ""},
	{catalog.Colons, "/a/:user-id", "user-id"},
	{catalog.Colons | catalog.Hyphens, "/a/:id-small/:from-:to", "id from to"},
	{catalog.Braces | catalog.AnyName, "/a/{pet:id}.{$format}:undo", "pet:id $format"},
	{catalog.Braces | catalog.Colons, "/:a/{b}:undo", "a b"},
}

func TestParameters(t *testing.T) {
	for _, test := range templates {
		var got []string
		for _, p := range parameters(test.template, test.syntax) {
			got = append(got, p.name)
		}
		if !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("%s has the parameters %q, want %q", test.template, got, test.want)
		}
	}
}

func FuzzParameters(f *testing.F) {
	for _, test := range templates {
		f.Add(test.template)
	}
	f.Fuzz(func(t *testing.T, template string) {
		for _, syntax := range []catalog.Syntax{catalog.Braces | catalog.AnyName, catalog.Colons | catalog.Hyphens, catalog.Braces, catalog.Colons, catalog.Braces | catalog.Colons} {
			last := -1
			for _, p := range parameters(template, syntax) {
				if p.start <= last || !strings.Contains("{:*", template[p.start:p.start+1]) || !strings.Contains(template[p.start:], p.name) {
					t.Errorf("%q has no parameter %q at %d", template, p.name, p.start)
				}
				last = p.start
			}
		}
	})
}

var urls = map[string]bool{
	"/orders/§":               true,
	"orders/§":                true,
	"§/orders/§":              true,
	"https://§:§/orders/§":    true,
	"/orders/§?next=/admin/":  true,
	"/administrators/§":       true,
	"/shop/ops/§":             true,
	"/Admin/orders/§":         false,
	"§/webhooks/§":            false,
	"/ops/jobs/§":             false,
	"https://example.net/a/§": false,
	"//cdn.example.net/§":     false,
	"s3://§/§":                false,
}

func TestIsOurPublicURL(t *testing.T) {
	var pol policy.Policy
	pol.Routes.Internal = []string{"/ops/**"}
	for url, want := range urls {
		if got := isOurPublicURL(&pol, holes(url)); got != want {
			t.Errorf("isOurPublicURL(%q) = %t, want %t", url, got, want)
		}
	}
}

func FuzzQueryNeverMakesAURLInternal(f *testing.F) {
	for url := range urls {
		f.Add(holes(url))
	}
	f.Fuzz(func(t *testing.T, url string) {
		var pol policy.Policy
		if isOurPublicURL(&pol, url) != isOurPublicURL(&pol, url+"?next=/admin/") {
			t.Errorf("a query changes the verdict on %q", url)
		}
	})
}
