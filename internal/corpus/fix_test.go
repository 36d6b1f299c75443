package corpus

import (
	"slices"
	"strings"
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

var fixers = map[string]func(s *checkout, pattern string) outcome{
	"golangci-lint": func(s *checkout, pattern string) outcome { return s.run(".", "--fix", pattern) },
	"go fix": func(s *checkout, pattern string) outcome {
		return s.execute(".", "go", "fix", "-fixtool="+idlintProgram.path(s.t), pattern)
	},
	"go vet": func(s *checkout, pattern string) outcome {
		return s.execute(".", "go", "vet", "-fix", "-vettool="+idlintProgram.path(s.t), pattern)
	},
	"multichecker": func(s *checkout, pattern string) outcome {
		return s.execute(".", idlintProgram.path(s.t), "vet", "-fix", pattern)
	},
}

// Each host fixes the packages that it is given and no other, and leaves code that compiles.
func TestFixes(t *testing.T) {
	for name, fix := range fixers {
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

// Each host makes the fix in the package plain, and none of those that would break a build or mint from nil.
func TestNoHostMakesAnUnsafeFix(t *testing.T) {
	for name, fix := range fixers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := UnsafeFixes(t)
			s := golangci.open(t, files)
			result := fix(s, "./...")
			for _, f := range files {
				if fixed := readFile(t, s.root, f.Name) != string(f.Data); fixed != (f.Name == "plain/a.go") && strings.HasSuffix(f.Name, ".go") {
					t.Errorf("%s is fixed: %t\n%s", f.Name, fixed, result.output)
				}
			}

			// The fix is in the host's cache now, and what makes it unsafe is not in its key.
			Write(t, s.root, files[slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == "plain/a.go" })],
				txtar.File{Name: "ids/later_test.go", Data: []byte("package ids\n\nimport _ \"example.com/app/plain\"\n")})
			fix(s, "./...")
			says(t, readFile(t, s.root, "plain", "a.go"), "uuid.NewString()")
		})
	}
}

// golangci-lint drops the findings that its settings exclude, with their fixes.
func TestAnySelectionOfFixesCompiles(t *testing.T) {
	const code = "package order\n\nimport \"github.com/google/uuid\"\n\nvar First = uuid.NewString()\n\nvar Second = uuid.NewString()\n"
	for _, excluded := range []string{"First", "Second"} {
		t.Run(excluded, func(t *testing.T) {
			t.Parallel()
			s := golangci.open(t, unfixed)
			s.config = []string{"generated: strict", "rules: [{linters: [idlint], source: " + excluded + "}]"}
			Write(t, s.root, txtar.File{Name: "order/order.go", Data: []byte(code)})
			s.run(".", "--fix", "./order")
			says(t, readFile(t, s.root, "order", "order.go"), "ids.New()")
			if result := s.execute(".", "go", "build", "./order"); result.code != 0 {
				t.Error(result.output)
			}
		})
	}
}
