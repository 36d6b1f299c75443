package idflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/corpus"
)

const (
	policyFile = "entities: {User: {prefix: usr}}\n"
	generator  = `package ids

import "crypto/rand"

func New(prefix string) string { return prefix + "_" + rand.Text() }
`
)

// Each hop is a function body that passes its parameter a to NEXT, and keeps its parameter b away from it.
var hops = []string{
	`return NEXT(a, b)`,
	`c := a; return NEXT(c, b)`,
	`c := b; c = a; return NEXT(c, b)`,
	`var c string; if len(b) > 0 { c = a } else { c = a }; return NEXT(c, b)`,
	`c := a; if len(b) > 9 { c = b; return c }; return NEXT(c, b)`,
	`type text string; return NEXT(string(text(a)), b)`,
	`return NEXT(fmt.Sprintf("%[2]s%[1]s", "", a), b)`,
	`return NEXT(strings.TrimSpace(a), b)`,
	`list := append([]string(nil), a); return NEXT(list[0], b)`,
	`for _, c := range []string{a} { return NEXT(c, b) }; return b`,
	`f := func(x, y string) string { return NEXT(y, x) }; return f(b, a)`,
	`return func() string { return NEXT(a, b) }()`,
	`d, c := func() (string, string) { return b, a }(); return NEXT(c, d)`,
	`var v any = a; return NEXT(v.(string), b)`,
	`p := struct{ first, second string }{a, b}; return NEXT(p.first, p.second)`,
	`if len(b) > 9 { return SELF(a, b[1:]) }; return NEXT(a, b)`,
}

// chain returns the packages of a random path of hops to the generator, and the import path of its start.
func chain(t *rapid.T, name string) (files []txtar.File, start string) {
	next := "ids"
	for i, hop := range rapid.SliceOfN(rapid.SampledFrom(hops), 1, 6).Draw(t, "hops") {
		dir := fmt.Sprintf("%s/hop%d", name, i)
		call := "next.Pass"
		if i == 0 {
			call = "mint"
		}
		source := fmt.Sprintf("package hop\n\nimport (\n\t\"fmt\"\n\t\"strings\"\n\n\tnext %q\n)\n\nvar _, _ = fmt.Sprint, strings.Cut\n\n", corpus.Module+"/"+next)
		if i == 0 {
			source += "func mint(a, _ string) string { return next.New(a) }\n\n"
		}
		source += "func Pass(a, b string) string { " + strings.NewReplacer("NEXT", call, "SELF", "Pass").Replace(hop) + " }\n"
		files, next = append(files, txtar.File{Name: dir + "/hop.go", Data: []byte(source)}), dir
	}
	return files, corpus.Module + "/" + next
}

// A prefix is followed along any path of hops across packages, and the value that travels beside it is not.
func TestAnyPathIsFollowedAndNoOther(t *testing.T) {
	files := []txtar.File{{Name: ".idlint.yml", Data: []byte(policyFile)}, {Name: "ids/ids.go", Data: []byte(generator)}}
	var want []string
	for seed := range 60 {
		name := fmt.Sprintf("case%02d", seed)
		files = append(files, rapid.Custom(func(t *rapid.T) []txtar.File {
			path, start := chain(t, name)
			use := fmt.Sprintf("package use\n\nimport hop %q\n\nvar _ = hop.Pass(\"usr\", \"beside\")\nvar _ = hop.Pass(\"bad\", \"usr\")\n", start)
			return append(path, txtar.File{Name: name + "/use.go", Data: []byte(use)})
		}).Example(seed)...)
		want = append(want, name+`/use.go:6 prefix "bad"`)
	}
	var got []string
	for _, f := range corpus.Check(t, files) {
		subject, _, _ := strings.Cut(f.Text, " is not registered")
		got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, subject))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func repeat(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// word spells a number in letters.
func word(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(n))
}

// Code that makes other taint analyses hang still gives its findings.
func TestLargeAndTangledCode(t *testing.T) {
	const n = 3000
	for name, test := range map[string]struct {
		code, rule string
		want       int
	}{
		"mutual recursion": {
			repeat(n, func(i int) string {
				return fmt.Sprintf("func f%d(k string, n int) string { if n > 1 { return f%d(k, n) }; return f%d(k, n) }", i+1, min(i+2, n), i)
			}) + fmt.Sprintf("func f0(k string, n int) string { if n > 0 { return f%d(k, n) }; return ids.New(k) }\nvar _ = f%d(\"bad\", 1)\n", n, n/2),
			"prefixregistry/unregistered", 1,
		},
		"recursion that grows a path": {
			repeat(n, func(i int) string {
				return fmt.Sprintf("func f%d(k string, n int) { if n > 1 { f%d(k+\"/a\", n) }; f%d(\"/b\"+k, n) }", i+1, min(i+2, n), i)
			}) + "func f0(k string, n int) { f1(k, n); http.Handle(k, nil) }\nfunc g() { f3(\"/x/{id}\", 1) }\n",
			"publicid/route", 1,
		},
		"chained branches": {
			"func f(n int) {\ns := \"/a\"\n" + repeat(400, func(i int) string { return fmt.Sprintf("if n > %d { s += \"/b%d\" }", i, i) }) +
				"http.Handle(s+\"/{id}\", nil)\n}\n",
			"publicid/route", 1,
		},
		"a switch of prefixes": {
			"func prefix(n int) string {\nswitch n {\n" + repeat(5000, func(i int) string { return fmt.Sprintf("case %d: return %q", i, word(i)) }) +
				"}\nreturn \"usr\"\n}\nfunc f(n int) string { return ids.New(prefix(n)) }\n",
			"prefixregistry/unregistered", 5000,
		},
		"branches that each assign a prefix": {
			"func f(n int) string {\nk := \"usr\"\n" + repeat(n, func(i int) string { return fmt.Sprintf("if n > %d { k = %q }", i, word(i)) }) +
				"return ids.New(k)\n}\n",
			"prefixregistry/unregistered", n,
		},
		"a field that is given every prefix": {
			"type kind struct{ prefix string }\n" + repeat(n, func(i int) string { return fmt.Sprintf("var _ = kind{%q}", word(i)) }) +
				"func (k kind) New() string { return ids.New(k.prefix) }\n",
			"prefixregistry/unregistered", n,
		},
		"a variable past the bound": {
			"func f(n int) {\ns := \"\"\n" + repeat(n, func(i int) string { return fmt.Sprintf("if n > %d { s += %q }", i, word(i)) }) + "http.Handle(s+\"/\", nil)\n}\n",
			"idlint/unseen", 1,
		},
		"a loop that reassigns": {
			"func f() { k := \"bad\"; for range 9 { old := k; k = old; _ = ids.New(k) } }\n",
			"prefixregistry/unregistered", 1,
		},
		"a long table": {
			"var table = []struct{ method, path string }{\n" + repeat(n, func(i int) string { return fmt.Sprintf(`{"GET", "/a%d/{id}"},`, i) }) +
				"}\nfunc f() { for _, r := range table { http.Handle(r.method+\" \"+r.path, nil) } }\n",
			"publicid/route", n,
		},
		"fifty thousand lines that share a field": {
			"type User struct{ ID, URL string }\n" + repeat(10_000, func(i int) string {
				return fmt.Sprintf("func f%d() User {\nu := User{ID: ids.New(\"usr\")}\nu.URL = \"/users/\" + u.ID\nreturn u\n}", i)
			}),
			"publicid/link", 10_000,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			header := "package big\n\nimport (\n\t\"net/http\"\n\n\t\"" + corpus.Module + "/ids\"\n)\n\nvar _, _ = http.Handle, ids.New\n\n"
			findings := corpus.Check(t, []txtar.File{
				{Name: ".idlint.yml", Data: []byte(policyFile)},
				{Name: "ids/ids.go", Data: []byte(generator)},
				{Name: "big/big.go", Data: []byte(header + test.code)},
			})
			if other := slices.IndexFunc(findings, func(f corpus.Finding) bool { return f.Rule != test.rule }); other >= 0 {
				t.Errorf("unexpected finding: %s", findings[other])
			}
			if len(findings) != test.want {
				t.Errorf("%d findings of %s, want %d", len(findings), test.rule, test.want)
			}
		})
	}
}
