package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// fleet is a clean repository that imports nothing, so that a host's run on it takes a moment whatever its cache holds.
var fleet = txtar.Parse([]byte(`
-- go.mod --
module example.com/app

go 1.26.0
-- .idlint.yml --
minters:
  - {func: example.com/app/kit.New, scheme: nanoid, prefix-arg: 0}
prefixes:
  registry: [ids.md]
services:
  billing: {path: billing, rules: {noinlineuuid/mint: error}}
-- ids.md --
| Prefix | Entity |
|---|---|
| usr | User |
| inv | Invoice |
-- kit/kit.go --
package kit

const Version = 1

func New(prefix string) string { return prefix }
-- ids/ids.go --
package ids

import "example.com/app/kit"

func Make(kind string) string { return kit.New(kind) }
-- users/users.go --
package users

import "example.com/app/ids"

func Create() string { return ids.Make("usr") }
-- billing/billing.go --
package billing

import "example.com/app/kit"

const Version = kit.Version

func Charge() string { return "" }
-- shop/shop.go --
package shop

import (
	"example.com/app/billing"
	"example.com/app/users"
)

func Sell() string { return users.Create() + billing.Charge() }
`)).Files

// What the edits of fleet bring out.
const (
	inlineMint   = "billing/billing.go:7 error noinlineuuid/mint"
	unregistered = "users/users.go:5 error prefixregistry/unregistered"
)

// eachHost runs a test on a copy of fleet in each host.
func eachHost(t *testing.T, list []host, test func(*checkout)) {
	for _, h := range list {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			test(h.open(t, fleet))
		})
	}
}

// edit applies pairs of old and new text to a file.
func (s *checkout) edit(file string, pairs ...string) {
	s.t.Helper()
	s.write(file, replaced(s.t, readFile(s.t, s.root, file), pairs...))
}

func (s *checkout) write(file, text string) {
	s.t.Helper()
	Write(s.t, s.root, txtar.File{Name: file, Data: []byte(text)})
}

func (s *checkout) mintInline() {
	s.t.Helper()
	s.edit("billing/billing.go", `return ""`, `return kit.New("inv")`)
}

// expect checks a pattern at the root.
func (s *checkout) expect(pattern string, want ...string) {
	s.t.Helper()
	s.expectIn(".", pattern, want...)
}

// expectIn checks twice, since the second answer comes from the host's cache.
func (s *checkout) expectIn(dir, pattern string, want ...string) {
	s.t.Helper()
	for _, run := range []string{"first", "second"} {
		var got []string
		for _, f := range s.check(dir, pattern) {
			got = append(got, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Level, f.Rule))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			s.t.Fatalf("%s, %s run: got %q, want %q", pattern, run, got, want)
		}
	}
}

// expectFailure checks, twice, that the host cannot do its job and says why.
func (s *checkout) expectFailure(pattern string, says ...string) {
	s.t.Helper()
	for _, run := range []string{"first", "second"} {
		result := s.run(".", pattern)
		lacks := func(text string) bool { return !strings.Contains(result.output, text) }
		if result.code != s.failure || slices.ContainsFunc(says, lacks) || !lacks("goroutine ") {
			s.t.Fatalf("%s run: want exit %d and %q, got exit %d:\n%s", run, s.failure, says, result.code, result.output)
		}
	}
}
