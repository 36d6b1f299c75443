package outline

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const awkward = "\ufeff" + `/* func comment() {} */ package p; import "fmt"
import (
	str "strings"; _ "embed"
	. ` + "`math`" + `)
const ( A, B = iota, 1.
	C, D )
const E = '}'
var (
	f, g = func() int { return len("}\"") }, map[string]struct{ X int }{"{": {1}}
	h = [...]int{1, 2} /* a
	*/ i chan
	int
)
type ( T[K comparable] struct{ fmt.Stringer }; U = T[int] )
type V struct
{}
func (t *(T[K])) M(...int) interface{ N() } { /* } */ return nil // }
}
func (V) N() []struct{ Y int } { _ = ` + "`\\`" + `; return nil }
func external(b str.Builder)
func
last() func() struct{} { return nil }`

// declared lists the names of each top-level declaration, as the parser sees them.
func declared(file *ast.File) (lists [][]string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil {
				name = receiver(decl.Recv)
			}
			lists = append(lists, []string{name})
		case *ast.GenDecl:
			var specs [][]string
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					specs = append(specs, []string{spec.Name.Name})
				case *ast.ValueSpec:
					specs = append(specs, strings.Fields(strings.Trim(fmt.Sprint(spec.Names), "[]")))
				}
			}
			if decl.Tok == token.CONST {
				specs = [][]string{slices.Concat(specs...)}
			}
			lists = append(lists, specs...)
		}
	}
	return lists
}

// receiver returns the name of a receiver's type, or "" if it has a form that no type checker accepts.
func receiver(list *ast.FieldList) string {
	if list.NumFields() != 1 {
		return ""
	}
	for expr := list.List[0].Type; ; {
		switch e := ast.Unparen(expr).(type) {
		case *ast.StarExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		case *ast.Ident:
			return e.Name
		default:
			return ""
		}
	}
}

// agree checks an outline against the parser, if that accepts the source.
func agree(t *testing.T, src []byte) {
	f := Parse(src)
	derived := map[string][]byte{"without bodies": f.WithoutBodies(), "header": Header(src)}
	for _, file := range Shake([]*File{f}, Names{Everything: true}, Observable, newUses()) {
		derived["shaken"] = file.Text
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return
	}
	want := declared(file)
	if slices.ContainsFunc(want, func(names []string) bool { return slices.Contains(names, "") }) {
		return
	}
	got := f.Names()
	if !slices.EqualFunc(got, want, slices.Equal) || f.Broken || f.Package != file.Name.Name || len(f.Imports) != len(file.Imports) {
		t.Fatalf("package %s, %d imports, broken: %t\n got %v\nwant %v", f.Package, len(f.Imports), f.Broken, got, want)
	}
	for what, text := range derived {
		again, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
		if err != nil || what != "shaken" && len(again.Imports) != len(file.Imports) {
			t.Fatalf("%s: %v in\n%s", what, err, text)
		}
	}
	if got, want := strings.Count(string(derived["without bodies"]), "\n"), strings.Count(string(src), "\n"); got != want {
		t.Fatalf("%d lines without bodies, want %d", got, want)
	}
}

func newUses() *Uses {
	return &Uses{ByPath: map[string]Names{}, PackageName: func(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }}
}

func FuzzParse(f *testing.F) {
	if _, err := parser.ParseFile(token.NewFileSet(), "", awkward, 0); err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(awkward))
	f.Add([]byte(strings.ReplaceAll(awkward, "\n", "\r\n")))
	f.Add([]byte("package p; import (); const (); var (); func f() {"))
	f.Fuzz(agree)
}

func TestAgreesWithTheParserOnTheStandardLibrary(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "*", "*.go"))
	if err != nil || len(names) < 500 {
		t.Fatalf("%d files, %v", len(names), err)
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) { agree(t, src) })
	}
}

func TestShake(t *testing.T) {
	files := []*File{Parse([]byte(`package p
import ("io"; "net/http"; t "time")
type Client struct{ conn *conn; Timeout t.Duration }
func (c *Client) Do(body io.Reader) { http.Get(unused) }
func Serve(http.Handler)
var Default = &Client{Timeout: limit}
var Sizes = [...]int{limit}
func (c *Client) send(*http.Request) t.Time
func (Sealed) seal(io.Writer)
func (Sealed) other(http.Header)
type Sealed struct{ Of interface{ seal(io.Writer) } }
var Sent = Client{}.send(nil)
`)), Parse([]byte(`package p
type conn struct{}
const ( first = iota; limit )
var unused = ""
`))}
	for name, want := range map[string]string{
		"Default": "Client Client Default conn; io[Reader] time[Duration]",
		"Sealed":  "Sealed Sealed; io[Writer]",
		"Sent":    "Client Client Client Sent conn; io[Reader] net/http[Request] time[Duration Time]",
		"Sizes":   "Sizes first limit;",
		"serve":   "Serve; net/http[Handler]",
		"Absent":  ";",
	} {
		uses, kept := newUses(), []string(nil)
		for _, file := range Shake(files, Names{name: true}, Observable, uses) {
			kept = append(kept, slices.Concat(Parse(file.Text).Names()...)...)
		}
		got := strings.Join(kept, " ") + ";"
		for _, path := range slices.Sorted(maps.Keys(uses.ByPath)) {
			got += fmt.Sprintf(" %s%v", path, slices.Sorted(maps.Keys(uses.ByPath[path])))
		}
		if got != want {
			t.Errorf("for %s: got %q, want %q", name, got, want)
		}
	}
}
