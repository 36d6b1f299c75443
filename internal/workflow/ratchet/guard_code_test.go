package ratchet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/workflow/ratchet"
)

const (
	baselineHead = "# idlint-baseline v1\n"
	rows         = ".idlint-baseline.tsv:: "
	// module has a minter of its own, so that these repositories need no dependency.
	module = `
-- go.mod --
module example.com/app

go 1.26

require example.com/kit v0.0.0

replace example.com/kit => ./testdata/kit
-- testdata/kit/go.mod --
module example.com/kit
-- testdata/kit/kit.go --
package kit

type ID string

func New() string { return "" }

func Route(path string) {}
`
	minters = "minters: [{func: example.com/kit.New, scheme: uuid}]\n"
	mint    = "\tnoinlineuuid/mint\texample.com/kit.New\t"
)

func file(pkg, code string) string {
	return "package " + pkg + "\n\nimport \"example.com/kit\"\n\nvar _ kit.ID\n\n" + code + "\n"
}

func grows(count int, declaration, pkg string) string {
	return fmt.Sprintf(`baseline allows %d of noinlineuuid/mint "example.com/kit.New" in %q of %q`, count, declaration, pkg)
}

func TestBaselines(t *testing.T) {
	t.Parallel()
	const f = "func F() string {\n\torderID := kit.New()\n\tuserID := kit.New()\n\treturn orderID + userID\n}"
	r := newRepository(t, module+`-- .idlint.yml --
`+minters+`rules: {noinlineuuid/mint: ratchet}
services: {lax: {rules: {noinlineuuid/mint: warn}}}
waivers: [{change: '`+grows(9, "F", "a")+`', reason: spent}]
-- .idlint-baseline.tsv --
`+baselineHead+"a\tF"+mint+"2\na\tGone"+mint+"1\n"+`-- a/a.go --
package a

import "example.com/kit"

`+f+`

func G() {}
-- lax/lax.go --
package lax

import "example.com/kit"

func Old() string { return kit.New() }
`)
	const (
		fresh   = "a/a.go:: func G() {} => func G() string { cartID := kit.New(); return cartID }"
		extract = "a/a.go:: userID := kit.New() => userID := user() && a/a.go:: func G => func user() string { return kit.New() }\nfunc G"
		promote = "mint: warn => mint: ratchet && lax/" + rows + "=> " + baselineHead + ".\tOld" + mint
	)
	for edits, want := range map[string]string{
		rows + "\t2 => \t1":              "",
		"git rm -q .idlint-baseline.tsv": "",
		rows + "\t2 => \t3":              grows(3, "F", "a"),
		rows + "\t2 => \t3 && reason: spent} => reason: spent}, {change: '" + grows(3, "F", "a") + "', reason: new}": "",
		// A row follows its code, and pays for no other: neither a stale row, nor that of a fix.
		rows + "F => H && a/a.go:: F => H":                           "",
		rows + "F" + mint + "2 => H" + mint + "3 && a/a.go:: F => H": grows(3, "H", "a"),
		rows + "Gone => G && " + fresh:                               grows(1, "G", "a"),
		rows + "\t2 => \t1\na\tG" + mint + "1 && a/a.go:: userID := kit.New() => userID := \"\" && " + fresh: grows(1, "G", "a"),
		rows + "\t2 => \t1\na\tuser" + mint + "1 && " + extract:                                              "",
		// The row that the helper came from may stay as it is, as long as no new code takes the place.
		rows + "Gone => user && " + extract:                                                   "",
		rows + "Gone => user && " + extract + " && a/a.go:: + userID => + userID + kit.New()": grows(2, "F", "a"),
		// Nor does a stale row pay for new code that takes its name.
		"a/a.go:: func G() {} => func Gone() string { return kit.New() }": grows(1, "Gone", "a"),
		"a/a.go:: userID := kit.New() => userID := \"u\" + kit.New()":     "",
		// Nor does a fix pay for new code beside it.
		"a/a.go:: userID := kit.New() => userID := \"\"\nprintln(kit.New())": grows(2, "F", "a"),
		// A first baseline holds old code, and no more.
		promote + "1\n": "",
		promote + "5\n": grows(5, "Old", "lax"),
		// A row that no service reads yet would be one prune away from counting.
		"a/" + rows + "=> " + baselineHead + ".\tG" + mint + "1\n": grows(1, "G", "a"),
	} {
		r.expect(edits, want)
	}
	moves := r.expect(rows+"\t2 => \t1\na\tuser"+mint+"1 && "+extract, "").Moves
	if len(moves) != 1 || moves[0].From.Declaration != "F" || moves[0].To.Declaration != "user" || moves[0].Count != 1 {
		t.Errorf("the moves are %v", moves)
	}
	if intakes := r.expect(promote+"1\n", "").Intakes; len(intakes) != 1 || intakes[0].Service.Name != "lax" || intakes[0].Count != 1 {
		t.Errorf("the intakes are %v", intakes)
	}
}

func TestGuardLoadsNoPackageWithoutCause(t *testing.T) {
	t.Parallel()
	r := newRepository(t, module+"-- .idlint.yml --\n"+minters+"rules: {noinlineuuid/mint: ratchet}\n-- .idlint-baseline.tsv --\n"+
		baselineHead+"a\tF"+mint+"2\n-- a/a.go --\npackage a\n\nimport \"example.com/kit\"\n\nfunc F() string { return kit.New() + kit.New() }\n"+
		"func G() string { return kit.New() } //idlint:ignore noinlineuuid/mint a lock\n")
	const broken = "a/a.go:: func F => var _ int = \"\"\n\nfunc F"
	if verdict := r.expect(broken+" && a/a.go:: { return kit.New() + kit.New() } => {\n// Two of them.\nreturn kit.New() + kit.New()\n} && "+rows+"\t2 => \t1", ""); len(verdict.Unloaded) > 0 {
		t.Errorf("it has loaded the code, and found %v", verdict.Unloaded)
	}
	r.change(broken + " && " + rows + "\t2 => \t3")
	if _, err := ratchet.Guard(t.Context(), r.session(), "main"); err == nil || !strings.Contains(err.Error(), "a.go:5") {
		t.Errorf("with a risen row in code that does not load, the error is %v", err)
	}
}

func TestMovedCode(t *testing.T) {
	t.Parallel()
	const f = "func F() string {\n\torderID := kit.New()\n\treturn orderID\n}"
	r := newRepository(t, module+`-- .idlint.yml --
`+minters+`schemes: [uuid]
rules: {noinlineuuid/mint: ratchet, idcolumn/type: ratchet}
services: {lax: {rules: {noinlineuuid/mint: warn}}}
exclude: [tools]
-- .idlint-baseline.tsv --
`+baselineHead+"a\tF"+mint+"1\ndb\t1.sql\tidcolumn/type\torders.id\t1\n-- a/a.go --\n"+file("a", f)+`-- a/clean.go --
package a

func G() {}
-- db/1.sql --
CREATE TABLE orders (id BIGINT PRIMARY KEY);
-- lax/lax.go --
package lax
-- tools/tools.go --
package tools
`)
	const code, cut = "code of a with baselined findings of noinlineuuid/mint moves to ", "a/a.go:: " + f + " => && "
	const header = "// Code generated by hand. DO NOT EDIT.\n\n"
	for edits, want := range map[string]string{
		"git mv a lax/a": code + "lax/a, where the rule is at warn",
		"git mv a lax/a && lax/a/a.go:: := kit.New() => := \"\"":                             "",
		"git mv a/a.go tools && tools/a.go:: F => Renamed && git rm -q .idlint-baseline.tsv": code + "tools, which is excluded",
		cut + "tools/new.go:: => " + file("tools", f):                                        code + "tools, which is excluded",
		cut + "tools/new.go:: => " + file("tools", "func F() { println(kit.New()) }"):        "",
		"a/a.go:: := kit.New() => := lax.Next() && a/a.go:: import => import \"example.com/app/lax\"\nimport && lax/next.go:: => " +
			file("lax", "func Next() string { return kit.New() }"): code + "lax, where the rule is at warn",
		"git mv db tools/db":      "code of db with baselined findings of idcolumn/type moves to tools/db, which is excluded",
		"git mv db lax/db":        "",
		"git mv a b":              "",
		"git mv a/clean.go tools": "",
		"git rm -qr a":            "",

		"git mv a/a.go a/a_gen.go && a/a_gen.go:: => " + header: "a/a_gen.go becomes a generated file, which is not checked",
		// A generator's output may take the place of hand-written code of the same names.
		"git rm -q a/clean.go && a/g_gen.go:: => " + header + "package a\n\nfunc G() { println() }\n": "",
	} {
		r.expect(edits, want)
	}
	if listed := r.expect("a/new.go:: => "+header+"package a\n && tools/new.go:: => "+header+"package tools\n", "").Generated; len(listed) != 1 {
		t.Errorf("the new generated files are %v", listed)
	}
}

func TestGeneratorsByName(t *testing.T) {
	t.Parallel()
	r := newRepository(t, "-- .idlint.yml --\nexclude: [tools]\n-- ids/ids.go --\npackage ids\n-- keys/keys.go --\npackage keys\n")
	for edits, want := range map[string]string{
		"billing/uid/u.go:: => package uid":                              "the package billing/uid becomes a generator by its name",
		"keys/keys.go:: keys => idgen":                                   "the package keys becomes a generator by its name",
		"git mv ids lib && other/id.go:: => package id":                  "the package other becomes a generator by its name",
		"ids/more.go:: => package ids":                                   "",
		"git mv ids uid && uid/ids.go:: ids => uid":                      "",
		"tools/uid/u.go:: => package uid":                                "",
		"uid/u_test.go:: => package uid":                                 "",
		"=> generator: {packages: [ids]}\n && uid/u.go:: => package uid": "",
	} {
		r.expect(edits, want)
	}

	r = newRepository(t, "-- .idlint.yml --\n-- a/a.go --\npackage a\n")
	if first := r.expect("ids/ids.go:: => package ids", "").Generators; len(first) != 1 {
		t.Errorf("the first generators are %v", first)
	}
	r.expect("ids/ids.go:: => package ids && uid/u.go:: => package uid", "the package uid becomes a generator by its name")
}

func TestNewlyCoveredFindings(t *testing.T) {
	t.Parallel()
	const ignore = "//idlint:ignore noinlineuuid/mint a lock\n"
	r := newRepository(t, module+"-- .idlint.yml --\n"+minters+"-- a/a.go --\n"+
		file("a", ignore+"func F() string {\n\tlock := kit.New()\n\treturn lock\n}\n\nfunc G() string { return kit.New() }"))
	for edits, want := range map[string][]int{
		"a/a.go:: return lock => return lock + kit.New()":           {10},
		"a/a.go:: func G => " + ignore + "func G":                   {14},
		"a/a.go:: return lock => return lock + lock":                nil,
		"git mv a b && b/a.go:: func F() string => func E() string": nil,
	} {
		var got []int
		for _, f := range r.expect(edits, "").Covered {
			got = append(got, f.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the lines %v are newly covered, want %v", edits, got, want)
		}
	}
}

func TestIgnores(t *testing.T) {
	t.Parallel()
	r := newRepository(t, `
-- .idlint.yml --
exclude: [tools]
-- a.go --
package a

func F() {
	one() //nolint:idlint
	two() //idlint:ignore publicid agreed
}

func G() {
	three()
}
-- b.go --
//idlint:file-ignore publicid,opaqueid until=2030-01-01 old
package a
-- db/1.sql --
CREATE TABLE a (id TEXT);
`)
	for edits, want := range map[string]string{
		"a.go:: three() => three() //nolint:idlint":                                    "G of a.go gains a nolint with no reason",
		"a.go:: three() => three() //nolint\nfour() //nolint:all":                      "G of a.go gains a nolint with no reason; G of a.go gains a nolint with no reason (2)",
		"a.go:: three() => three() //idlint:ignore publicid":                           "G of a.go gains an ignore that is malformed or has no reason",
		"a.go:: one() //nolint:idlint => one() && a.go:: three() => three() //nolint":  "G of a.go gains a nolint with no reason",
		"a.go:: => //nolint:idlint // old code\n":                                      "a.go gains a nolint over the whole file",
		"a.go:: => // Code generated by hand. DO NOT EDIT.\n\n":                        "a.go becomes a generated file, which is not checked",
		"a.go:: three() => three(`{{/* idlint:file-ignore publicid old */}}`)":         "a.go gains an ignore of publicid over the whole file",
		"a.go:: three() => three(`CREATE TABLE a (id int) -- idlint:ignore idcolumn`)": "G of a.go gains an ignore that is malformed or has no reason",
		"b.go:: 2030 => 2031":                                "b.go gains an ignore of publicid,opaqueid until 2031-01-01 over the whole file",
		"b.go:: opaqueid => idscheme":                        "b.go gains an ignore of publicid,idscheme until 2030-01-01 over the whole file",
		"db/1.sql:: => -- idlint:file-ignore idcolumn old\n": "db/1.sql gains an ignore of idcolumn over the whole file",
		"b.go:: publicid,opaqueid until=2030-01-01 old => publicid/route until=2029-01-01 new": "",
		"db/1.sql:: => --- * IDLINT:file-ignore idcolumn old\n\x00":                            "db/1.sql gains an ignore of idcolumn over the whole file",
		"git mv b.go c.go && git mv a.go d.go":                                                 "",
		"a.go:: one() => first() && a.go:: agreed => agreed in writing":                        "",
		"a.go:: func F => func E":                                                              "",
		"a.go:: three() => three(`//nolint`) //nolint:errcheck":                                "",
		"a_test.go:: => //nolint\npackage a && tools/t.go:: => //nolint\npackage t":            "",
		"mock.go:: => // Code generated by mock. DO NOT EDIT.\n\n//nolint\npackage a":          "",
	} {
		if verdict := r.expect(edits, want); len(verdict.Ignores) > 0 {
			t.Errorf("%s lists %v", edits, verdict.Ignores)
		}
	}
	listed := r.expect("a.go:: three() => three() //nolint:idlint // a lock's name && db/1.sql:: ; => ; -- idlint:ignore idcolumn/type the broker's", "").Ignores
	if len(listed) != 2 || listed[0].Position.Line != 9 || listed[1].Text != "an ignore of idcolumn/type: the broker's" {
		t.Errorf("the new ignores are %v", listed)
	}
}
