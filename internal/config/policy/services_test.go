package policy_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/idlint/idlint/internal/config/policy"
)

func TestLevels(t *testing.T) {
	for _, c := range []struct{ policy, rule, want string }{
		{"preset: ulid", "publicid/route", "off"},
		{"preset: [typeid, public-keys]", "publicid/route", "error"},
		{"preset: [public-keys, typeid]", "publicid/route", "off"},
		{"preset: [typeid, recommended]", "opaqueid/stored", "error"},
		{"rules: {noinlineuuid: ratchet}", "noinlineuuid/adhoc", "ratchet"},
		{"rules: {noinlineuuid: ratchet}", "noinlineuuid/inject", "off"},
		{"rules: {noinlineuuid/mint: warn, noinlineuuid: off}", "noinlineuuid/mint", "warn"},
		{"rules: {noinlineuuid: off}\nservices: {a: {rules: {noinlineuuid: warn}}}", "noinlineuuid/mint", "warn"},
		{"rules: {noinlineuuid/inject: warn}\nservices: {a: {rules: {noinlineuuid: error}}}", "noinlineuuid/inject", "error"},
		{"rules: {noinlineuuid/inject: off}\nservices: {a: {rules: {noinlineuuid: error}}}", "noinlineuuid/inject", "off"},
		{"services: {a: {rules: {noinlineuuid/mint: off, noinlineuuid: error}}}", "noinlineuuid/mint", "off"},
		{"preset: typeid\nservices: {a: {preset: recommended}}", "publicid/route", "error"},
		{"rules: {publicid/route: warn}\nservices: {a: {preset: public-keys}}", "publicid/route", "warn"},
		{"services: {.: {rules: {publicid: off}}, a: }", "publicid/route", "error"},
		{"services: {b: {rules: &old {publicid: warn}}, a: {rules: *old}}", "publicid/route", "warn"},
	} {
		if got := load(t, c.policy+"\n-- a/a.go --\n-- b/b.go --").ServiceAt("a").Levels[c.rule]; got.String() != c.want {
			t.Errorf("%s\n%s is %s, want %s", c.policy, c.rule, got, c.want)
		}
	}
}

func TestEveryPresetGivesEveryRuleALevel(t *testing.T) {
	for _, name := range policy.PresetNames() {
		levels := load(t, "preset: "+name).ServiceAt(".").Levels
		if !slices.Equal(slices.Sorted(maps.Keys(levels)), slices.Sorted(slices.Values(policy.RuleNames()))) {
			t.Errorf("%s has %v", name, levels)
		}
	}
}

func TestServices(t *testing.T) {
	p := load(t, `
preset: ulid
generator: {packages: [ids], ports: [example.com/app.Source.Next]}
sql: {files: [db/*.sql], dialect: postgres}
services:
  root: {path: .}
  shop: {path: ./shop/, preset: typeid, sql: {dialect: mysql}}
  cart: {path: shop/cart/..., schemes: [uuid], generator: {packages: [shop/cart/keys]}}
-- ids/ids.go --
-- shop/cart/keys/keys.go --
`)
	var at []string
	for _, name := range []string{".", "shopping", "shop", "shop/a.go", "shop/cart/a"} {
		at = append(at, p.ServiceAt(name).Name)
	}
	equal(t, at, "[root root shop shop cart]")
	equal(t, p.Services[0].Name, ".")
	shop, cart := p.ServiceAt("shop"), p.ServiceAt("shop/cart")
	equal(t, []any{shop.Schemes, shop.Pattern.Text, shop.RequireRegistry, shop.SQL.Files, shop.SQL.Dialect, p.Pattern}, "[[typeid] [a-z]{2,5} true [db/*.sql] mysql <nil>]")
	equal(t, []any{cart.Schemes, cart.Generator}, "[[uuid] {[shop/cart/keys] [example.com/app.Source.Next] [] [] true}]")
	for dir, want := range map[string]bool{"ids": true, "shop/cart/keys": true, "shop/ids": false, "ids/old": false} {
		if got := p.IsGenerator(policy.Package{Dir: dir, Name: "ids"}); got != want {
			t.Errorf("IsGenerator(%s) = %t", dir, got)
		}
	}
}

func TestLevelAt(t *testing.T) {
	p := load(t, `-- .idlint.yml --
preset: ulid
rules:
  opaqueid: warn
services:
  a: {rules: {opaqueid/parse: error}}
-- a/a.go --
`)
	for rule, line := range map[string]int{"noinlineuuid/mint": 0, "noinlineuuid/inject": 1, "opaqueid/order": 3, "opaqueid/parse": 5} {
		if got := p.ServiceAt("a").LevelAt(rule).Line; got != line {
			t.Errorf("the level of %s is set on line %d, want %d", rule, got, line)
		}
	}
}
