package inventory

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/display"
)

// repository declares and uses prefixes, each written "prefix=Entity".
func repository(name, declared, used string) Repository {
	repo := Repository{Name: name, Services: []Service{{Name: "."}}}
	for _, entry := range strings.Fields(declared) {
		prefix, entity, _ := strings.Cut(entry, "=")
		repo.Registry = append(repo.Registry, Declaration{Prefix: prefix, Entity: entity, Retired: entity == "Gone", Alias: entity == "Alias"})
	}
	for _, entry := range strings.Fields(used) {
		prefix, entity, _ := strings.Cut(entry, "=")
		repo.Services[0].Prefixes = append(repo.Services[0].Prefixes, PrefixUse{Prefix: prefix, Entity: entity})
	}
	return repo
}

func TestPrefixStatus(t *testing.T) {
	excused := repository("a", "p=Plan p=Price", "p")
	excused.Services[0].SharedPrefixes = []string{"p"}
	aliased := repository("a", "", "p=Pmt")
	aliased.Services[0].Prefixes[0].Aliases = []string{"Charge"}
	for name, c := range map[string]struct {
		repos []Repository
		want  Status
	}{
		"used":                   {[]Repository{repository("a", "p=Plan", "p=Owner")}, InUse},
		"unused":                 {[]Repository{repository("a", "p=Plan", "")}, Unused},
		"retired":                {[]Repository{repository("a", "p=Gone", "")}, Retired},
		"an alias":               {[]Repository{repository("a", "p=Plan p=Alias", "p")}, InUse},
		"one shared registry":    {[]Repository{repository("a", "p=PricePlan", ""), repository("b", "p=price_plan", "p")}, InUse},
		"two registries":         {[]Repository{repository("a", "p=Plan", ""), repository("b", "p=PricePlan", "")}, Collision},
		"a retired one reused":   {[]Repository{repository("a", "p=Gone", ""), repository("b", "p=Plan", "p")}, Collision},
		"registry against code":  {[]Repository{repository("a", "p=Plan", ""), repository("b", "", "p=Payment")}, Collision},
		"code against code":      {[]Repository{repository("a", "", "p=Plan"), repository("b", "", "p=Payment")}, Collision},
		"code of related names":  {[]Repository{repository("a", "", "p=Plan"), repository("b", "", "p=PricePlan")}, Unregistered},
		"code of one record":     {[]Repository{aliased, repository("b", "", "p=Charge")}, Unregistered},
		"code of no entity":      {[]Repository{repository("a", "p=Plan", ""), repository("b", "", "p")}, Unregistered},
		"excused at home":        {[]Repository{excused}, InUse},
		"excused only from home": {[]Repository{excused, repository("b", "p=Post", "")}, Collision},
	} {
		if got := (&Inventory{Repositories: c.repos}).Prefixes(); len(got) != 1 || got[0].Status != c.want {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

func TestShardsMergeInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := Repository{Name: "repo", Missing: []string{}}
		for i := range rapid.IntRange(1, 6).Draw(t, "services") {
			whole.Services = append(whole.Services, Service{Name: fmt.Sprint("s", i), Files: i})
		}
		var merged Inventory
		for _, service := range rapid.Permutation(append(whole.Services, whole.Services[0])).Draw(t, "order") {
			shard := Repository{Name: "repo", Services: []Service{service}, Missing: []string{}}
			for _, other := range whole.Services {
				if other.Name != service.Name {
					shard.Missing = append(shard.Missing, other.Name)
				}
			}
			if err := merged.Add(&Inventory{Repositories: []Repository{shard}}); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(merged.Repositories, []Repository{whole}) {
			t.Fatalf("got %+v, want %+v", merged.Repositories, whole)
		}
	})
}

const hostile = `"'><script>alert(1)</script><img src=x onerror=alert(1)>` + "\x1b\u202e"

func hostileInventory() *Inventory {
	at := Place{hostile, 1}
	service := Service{
		Name: hostile, Mints: []Mint{{hostile, hostile, hostile, at}, {hostile, hostile, Inline, at}}, Prefixes: []PrefixUse{{hostile, hostile, false, nil, at}},
		Columns: []Column{{hostile, hostile, hostile, at}}, Rules: []RuleState{{Rule: hostile, Level: hostile, Baselined: 1}},
		Debt: []Finding{{hostile, hostile, at}}, History: []Point{{hostile, 1}, {"0001-01-01", -5}, {"2026-01-01", 1 << 30}},
	}
	return &Inventory{Version: Version, Errors: []string{hostile}, Repositories: []Repository{{
		Name: hostile, Commit: hostile, Date: hostile, Shallow: true, Services: []Service{service}, Missing: []string{hostile},
		Registry: []Declaration{{Prefix: hostile, Entity: hostile, Place: at}, {Prefix: hostile, Entity: "Other", Place: at}},
	}}}
}

// FuzzPage holds that whatever is read as an inventory gives a page in which its names are only text.
func FuzzPage(f *testing.F) {
	seed, err := json.Marshal(hostileInventory())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte(`{"version": 1, "repositories": [{}, {"services": [{}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		inv, _, _ := parse(data)
		var merged Inventory
		if inv == nil || merged.Add(inv) != nil {
			return
		}
		page, err := merged.Page(time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		if strings.ContainsAny(string(page)+merged.Tables(display.AsText)+merged.Tables(display.AsMarkdown), "\x1b\u202e") {
			t.Error("a control character stands raw")
		}
		document, err := html.Parse(strings.NewReader(string(page)))
		if err != nil {
			t.Fatal(err)
		}
		for node := range document.Descendants() {
			if node.Type == html.ElementNode && (node.Data == "script" || node.Data == "img") {
				t.Errorf("the page has the element %s", node.Data)
			}
			for _, attribute := range node.Attr {
				if strings.HasPrefix(attribute.Key, "on") || attribute.Key == "src" {
					t.Errorf("%s has the attribute %s", node.Data, attribute.Key)
				}
			}
		}
	})
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		``:                                    "not JSON",
		`{"version": 1, "repositories": [{`:   "not JSON",
		`[]`:                                  "cannot be a JSON array",
		`{"version": 1, "findings": []}`:      "no inventory",
		`{"version": 1, "repositories": 3}`:   "repositories cannot be a JSON number",
		`{"repositories": "x", "version": 2}`: "upgrade idlint",
		strings.Repeat("[", 100_000):          "exceeded max depth",
		strings.Repeat(",", maxValues+1):      "more than 1000000 values",
		strings.Repeat("{", maxObjects+1):     "250000 objects",
		`{"version": 1, "repositories": [{}` + strings.Repeat(",{}", maxParts) + `]}`: "more than 10000 repositories",
	} {
		if inv, _, fault := parse([]byte(text)); inv != nil || !strings.Contains(fault, want) {
			t.Errorf("%.60s: got %q, want %q", text, fault, want)
		}
	}
}
