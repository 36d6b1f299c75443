package policy_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

func TestFaults(t *testing.T) {
	const files = "\n-- go.mod --\nmodule app\n-- keygen/keygen.go --\npackage keygen\ntype Kind string\nconst User Kind = `usr`\n"
	const markdown = "prefixes: {registry: ids.md}\n-- ids.md --\n"
	const code = "prefixes: {registry: ids.go}\n-- ids.go --\npackage ids\n"
	for _, c := range []struct{ policy, want string }{
		{"\ngenrator: {}", `.idlint.yml:2:1: unknown key "genrator"; did you mean generator?`},
		{"services: {keygen: {rule: {}}}", `1:21: unknown key "rule"; did you mean rules?`},
		{"rules: {}\nRules: {}", `2:1: the key "Rules" repeats that on line 1`},
		{"entities: {OrgUnit: {}, org_unit: {}}", "repeats"},
		{"rules: {publicid/ruote: off}", "did you mean publicid/route?"},
		{"rules: {publicid: warning}", "did you mean warn?"},
		{"rules: {publicid: }", "publicid has no level"},
		{"rules: [publicid]", "rules is not a map"},
		{"rules:warn", "with a space after each colon"},
		{"preset: typid", "did you mean typeid?"},
		{"schemes: []", "1:10: schemes lists 0 values"},
		{"schemes: [prefixed-ulid]", "unknown scheme"},
		{"entities: {A: {class: x}}", "declare it under classes"},
		{"preset: matrix\nentities: {A: {class: singelton}}", "did you mean singleton?"},
		{"entities: {A: {types: [B]}, B: {}}", "already a name of the entity B"},
		{"generated: maybe", "neither true nor false"},
		{"minters: [{scheme: ulid}]", "has no func"},
		{"minters: [{func: New}]", "write importpath.Name"},
		{"minters: [{func: keygen.New}]", "keygen is no import path"},
		{"minters: [{func: app/keygen.New, prefix-arg: -1}]", "no argument's position"},
		{"prefixes: {pattern: [a-z]}", "in quotes"},
		{"prefixes: {pattern: 'a)(b'}", "the pattern is not valid"},
		{"exclude: ['[a']", "not a valid glob"},
		{"exclude: [../a]", "can match no file"},
		{"exclude:\n  - !keep", "in quotes"},
		{"exclude:\n  - *.pb.go", "in quotes"},
		{"routes: {internal: [GET /ops]}", "without a method"},
		{"build-tags: [a -toolexec=b]", "no build tag"},
		{"sql: {ignore: [{column: id, reason: r}]}", "table.column"},
		{"waivers: [{change: c, reason: ' '}]", "has no reason"},
		{"rules:\n\tpublicid: off", ":2: not valid YAML: found character that cannot start any token; indent with spaces"},
		{"<<<<<<< HEAD\na: 1\n=======\nb: 1\n>>>>>>> other", "merge conflict"},
		{"{}\n---\nrules: {}", "3:1: a second YAML document"},
		{"a\x00b", "save it as UTF-8"},
		{"generator: {packages: [keygne]}", "1:24: the directory keygne does not exist; did you mean keygen?"},
		{"generator: {packages: [app/keygne]}", "the package app/keygne does not exist; did you mean keygen?"},
		{"services: {a: {path: go.mod}}", "not a directory"},
		{"services: {a: {path: keygen}, b: {path: keygen/}}", "same path as a"},
		{"services: {.: {path: keygen}}", "give this service a name"},
		{"extends: base.yml", "the file base.yml does not exist"},
		{"extends: example.com/kit/idlint.yml", "nor in a module that go.mod requires"},
		{"extends: a.yml\n-- a.yml --\nextends: .idlint.yml", "a.yml:1:10: extends leads back to"},
		{"extends: a.yml\n-- a.yml --\n\nprest: ulid", `a.yml:2:1: unknown key "prest"`},
		{"prefixes: {registry: go.mod}", "ends in .md"},
		{"prefixes: {registry: keygen/keygen.go}", "choose constants such as User with match or type"},
		{"prefixes: {registry: [{file: keygen/keygen.go, type: Knid}]}", "did you mean Kind?"},
		{"prefixes: {registry: [{file: keygen/keygen.go, match: P*}]}", "no string constant matches P*"},
		{"prefixes: {registry: [{file: keygen/keygen.go, match: User}]}", "exactly one *"},
		{code + "var UserPrefix = `usr`", "const, not var"},
		{code + "const UserPrefix = base + `usr`", "ids.go:2:7: the value of UserPrefix depends on another file"},
		{code + "const (", "the registry is not valid Go"},
		{markdown + "| Prefix | Type |\n|-|-|\n|a|A|", "no table with the columns Prefix and Entity"},
		{markdown + tableHead, "declares no prefix"},
		{markdown + tableHead + "| usr | |", `ids.md:3:3: the prefix "usr" has no entity`},
		{markdown + tableHead + "| usr (old) | User |", "more than a prefix"},
	} {
		t.Run("", func(t *testing.T) { refuses(t, layOut(t, c.policy+files), c.want) })
	}
}

func TestFaultsAreJoined(t *testing.T) {
	if text := refuses(t, layOut(t, "prest: a\nruls: b"), "preset"); !strings.Contains(text, "rules") {
		t.Error(text)
	}
}

func TestLimits(t *testing.T) {
	bomb, doubling, chain := "a0: &a0 [x, x]\n", "const c0 = `xx`\n", "extends: 0.yml\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		doubling += fmt.Sprintf("const c%d = c%d + c%[2]d\n", i+1, i)
		chain += fmt.Sprintf("-- %d.yml --\nextends: %d.yml\n", i, i+1)
	}
	const markdown = "prefixes: {registry: ids.md}\n-- ids.md --\n"
	for name, c := range map[string]struct{ policy, want string }{
		"size":        {strings.Repeat("# comment\n", 110_000), "larger than the limit"},
		"brackets":    {"rules: " + strings.Repeat("[", 100_000), "nested too deep"},
		"blocks":      {strings.Repeat("- ", 100_000), "nested too deep"},
		"depth":       {"rules: " + strings.Repeat("[", 40) + strings.Repeat("]", 40), "nested more than"},
		"alias bomb":  {bomb, "aliases"},
		"long alias":  {"a: &a " + strings.Repeat("x", 500_000) + "\nexclude: [" + strings.Repeat("*a,", 1000) + "]", "aliases"},
		"alias cycle": {"rules: &a {<<: *a}", "nested more than"},
		"extends":     {chain, "extend each other"},
		"services":    {"services:\n" + repeat(2001, "  s%d:\n"), "more than 2000 services"},
		"classes":     {"classes:\n" + repeat(101, "  c%d: ulid\n"), "more than 100 classes"},
		"presets":     {"preset: [" + strings.Repeat("ulid,", 101) + "]", "lists 101 values"},
		"pattern":     {"prefixes: {pattern: " + strings.Repeat("a", 501) + "}", "longer than"},
		"glob":        {"exclude: ['" + strings.Repeat("{a,b}", 7) + "']", "split it"},
		"files":       {"prefixes: {registry: [" + strings.Repeat("a.md,", 1001) + "]}", "more than 1000 registry files"},
		"total":       {"prefixes: {registry: [a.go, a.go, a.go, a.go, a.go]}\n-- a.go --\npackage a\nconst APrefix = `a`\n//" + strings.Repeat("x", 1_000_000), "more than 4 MiB"},
		"lines":       {markdown + strings.Repeat("a\n", 20_001), "more than 20000 lines"},
		"quotes":      {markdown + strings.Repeat("> ", 100_000) + "a", "nested too deep"},
		"bullets":     {markdown + strings.Repeat("- ", 100_000) + "*", "nested too deep"},
		"columns":     {markdown + strings.Repeat("|a", 40) + "\n" + strings.Repeat("|-", 40), "columns"},
		"constant":    {"prefixes: {registry: a.go}\n-- a.go --\npackage a\n" + doubling + "const APrefix = c60", "declares no prefix"},
	} {
		t.Run(name, func(t *testing.T) { refuses(t, layOut(t, c.policy), c.want) })
	}
}

func TestStaysInTheRepository(t *testing.T) {
	outside := layOut(t, "-- private.yml --\nhunter2: x\n-- private.go --\nhunter2")
	for text, want := range map[string]string{
		"extends: " + filepath.Join(outside, "private.yml"):      "absolute path",
		"extends: ../" + filepath.Base(outside) + "/private.yml": "outside the repository",
		"extends: out/private.yml":                               "outside the repository",
		"extends: .git/HEAD":                                     "outside the repository",
		"prefixes: {registry: out/private.go}":                   "outside the repository",
		"services: {a: {path: out}}":                             "outside the policy's",
		"services: {a: {path: ..}}":                              "outside the policy's",
		"services: {a: {path: .git}}":                            "outside the policy's",
		"extends: folder.yml\n-- folder.yml/a --":                "not a regular file",
	} {
		root := layOut(t, text)
		link(t, outside, filepath.Join(root, "out"))
		refuses(t, root, want)
	}
	for _, text := range []string{"extends: out/private.yml", "prefixes: {registry: out/private.go}"} {
		root := layOut(t, text)
		link(t, outside, filepath.Join(root, "out"))
		if err := os.RemoveAll(filepath.Join(root, ".git")); err != nil {
			t.Fatal(err)
		}
		if message := refuses(t, root, "is not quoted"); strings.Contains(message, "hunter2") {
			t.Errorf("outside git, the error quotes a foreign file: %s", message)
		}
	}
}

// FuzzLoad feeds one text as a policy and as each kind of registry.
func FuzzLoad(f *testing.F) {
	f.Add("preset: [typeid]\nservices: {a: &a {path: ., rules: {publicid: off}}}\nminters: [{func: a.b/c.D}]\ngenerator: {packages: [a/...]}")
	f.Add(tableHead + "| `a` | **A** |\n\n|b, c|[B](b)|\n")
	f.Add("package a\nconst (\nAPrefix Kind = `a` + b\nBPrefix\nb = Kind(\"_\")\n)")
	root := layOut(f, "-- md.yml --\nprefixes: {registry: input.md}\n-- go.yml --\nprefixes: {registry: input.go}\n-- input.yml --\n-- input.md --\n-- input.go --")
	f.Fuzz(func(t *testing.T, text string) {
		for input, file := range map[string]string{"input.yml": "input.yml", "input.md": "md.yml", "input.go": "go.yml"} {
			p, err := policy.LoadFrom(source.NewOverlay(map[string][]byte{filepath.Join(root, input): []byte(text)}), root, file)
			if _, ok := errors.AsType[source.Problem](err); !ok && (err != nil || p.ServiceAt("a") == nil) {
				t.Errorf("as %s: %v", input, err)
			}
		}
	})
}
