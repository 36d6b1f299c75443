package corpus

import (
	"testing"

	"golang.org/x/tools/txtar"
)

var unfixed = txtar.Parse([]byte(`
-- go.mod --
module example.com/app

go 1.26.0

require github.com/google/uuid v1.6.0
-- vendor/modules.txt --
# github.com/google/uuid v1.6.0
## explicit
github.com/google/uuid
-- vendor/github.com/google/uuid/uuid.go --
package uuid

func NewString() string { return "" }
-- ids/ids.go --
package ids

import "github.com/google/uuid"

func New() string { return uuid.NewString() }
-- order/order.go --
package order

import "github.com/google/uuid"

func Keys() (string, string) { return uuid.NewString(), uuid.NewString() }
-- shop/shop.go --
package shop

import (
	"example.com/app/order"
	"github.com/google/uuid"
)

var First, Second = order.Keys()

var Key = uuid.NewString()

var Lock = uuid.NewString() //nolint:idlint
`)).Files

// Each host fixes the packages that it is given and no other, and leaves code that compiles.
func TestFixes(t *testing.T) {
	for name, fix := range map[string]func(s *checkout, pattern string) outcome{
		"golangci-lint": func(s *checkout, pattern string) outcome { return s.run(".", "--fix", pattern) },
		"go fix": func(s *checkout, pattern string) outcome {
			return s.execute(".", "go", "fix", "-fixtool="+idlintProgram.path(s.t), pattern)
		},
		"multichecker": func(s *checkout, pattern string) outcome {
			return s.execute(".", idlintProgram.path(s.t), "vet", "-fix", pattern)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := golangci.open(t, unfixed)
			fix := func(pattern string) {
				if result := fix(s, pattern); result.code != 0 {
					t.Fatalf("exit %d:\n%s", result.code, result.output)
				}
			}
			fix("./shop")
			says(t, readFile(t, s.root, "shop", "shop.go"), "var Key = ids.New()\n\nvar Lock = uuid.NewString() //nolint")
			s.expect("./...", "order/order.go:5 error noinlineuuid/mint", "order/order.go:5 error noinlineuuid/mint")
			fix("./...")
			says(t, readFile(t, s.root, "order", "order.go"), "return ids.New(), ids.New()")
			s.expect("./...")
		})
	}
}
