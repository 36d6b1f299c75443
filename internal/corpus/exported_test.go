package corpus

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/analyzers"
)

// oneEach has a package for each exported analyzer, in which every analyzer's finding is wanted as analysistest reads it.
var oneEach = txtar.Parse([]byte(`
-- go.mod --
module example.com/app

go 1.26.0
-- .idlint.yml --
minters: [{func: example.com/app/kit.New, scheme: nanoid, prefix-arg: 0}]
entities: {User: {prefix: usr}}
routes: {funcs: [{func: example.com/app/kit.Get, path-arg: 0}]}
request-ids: {funcs: [example.com/app/kit.Trace]}
services:
  idscheme: {path: idscheme, schemes: [ulid], rules: {noinlineuuid: off}}
  idcolumn: {path: idcolumn, schemes: [ulid]}
-- kit/kit.go --
package kit

func New(prefix string) string { return prefix }

func Get(path string) {}

func Trace() string { return "" }
-- ids/ids.go --
package ids

import "example.com/app/kit"

func Make(kind string) string { return kit.New(kind) }
-- noinlineuuid/a.go --
package a

import "example.com/app/kit"

var Key = kit.New("usr") // want "noinlineuuid/mint"
-- prefixregistry/a.go --
package a

import "example.com/app/ids"

var Key = ids.Make("ord") // want "prefixregistry/unregistered"
-- opaqueid/a.go --
package a

import "example.com/app/kit"

func Region() string { return kit.Trace()[4:6] } // want "opaqueid/parse"
-- publicid/a.go --
package a

import "example.com/app/kit"

func Routes() { kit.Get("/orders/{id}") } // want "publicid/route"
-- idscheme/a.go --
package a

import "example.com/app/kit"

var OrderID = kit.New("") // want "idscheme/forbidden"
-- idcolumn/a.go --
package a

type Order struct {
	ID string "gorm:\"primaryKey;type:char(20)\"" // want "idcolumn/type"
}
-- idlint/a.go --
package a

/*idlint:ignore*/ // want "idlint/ignore"
const Unused = 1
`)).Files

func TestAnalyzersUnderAnalysistest(t *testing.T) {
	root := Lay(t, oneEach)
	for _, a := range analyzers.All() {
		t.Run(a.Name, func(t *testing.T) {
			results := analysistest.Run(t, root, a, "./"+a.Name)
			if len(results) != 1 || len(results[0].Action.Diagnostics) != 1 {
				t.Errorf("want one package with one finding, got %v", results)
			}
		})
	}
}

func TestAnalyzersUnderPlainMultichecker(t *testing.T) {
	s := multichecker.open(t, oneEach)
	got := s.execute(".", plainProgram.path(t), "./...").findings
	want := slices.DeleteFunc(withoutDetails(Check(t, oneEach)), func(f Finding) bool { return f.Level != "error" })
	slices.SortFunc(got, func(a, b Finding) int { return strings.Compare(a.File, b.File) })
	if len(want) != len(analyzers.All()) || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
