package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// An importer can tell any two of these declarations of X apart, so their shapes must differ.
const declarations = `const X = 1
const X = 2
const X int = 1
const X = "1"
var X int
var X uint
var X *int
var X []int
var X [1]int
var X [2]int
var X chan int
var X <-chan int
var X map[int]A
var X map[A]int
var X A
var X B
var X G[int]
var X G[A]
var X func()
func X() {}
func X(int) {}
func X(n int) {}
func X([]int) {}
func X(...int) {}
func X() int { return 0 }
func X[T any](T) {}
func X[T comparable](T) {}
type X int
type X = int
type X[T any] = []T
type X[T any] []T
type X int; func (X) M() {}
type X int; func (*X) M() {}
type X int; func (X) m() {}
type X int; func (X) M(A) {}
type X struct{ A }
type X struct{ A A }
type X struct{ a A }
type X struct{ A A "tag" }
type X struct{ A struct{}; B int }
type X struct{ A struct{ B int } }
type X interface{}
type X interface{ M() }
type X interface{ error }
type X interface{ int | A }
type X interface{ ~int | B2 }
type X interface{ int | B2 }`

func TestShapesTellDeclarationsApart(t *testing.T) {
	seen := map[string]string{}
	for decl := range strings.Lines(declarations) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", "package p; type (A int; B = A; B2 string; G[T any] []T); "+decl, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		text := string(exportOf(pkg.Scope().Lookup("X")).text)
		if seen[text] != "" {
			t.Errorf("the same export:\n%s%s", seen[text], decl)
		}
		seen[text] = decl
	}
}
