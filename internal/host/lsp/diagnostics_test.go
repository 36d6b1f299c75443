package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

// shop has no finding.
const shop = `
-- .idlint.yml --
entities:
  Order: {prefix: ord}
rules: {idcolumn/type: error, publicid: error}
schemes: [uuid]
routes: {specs: [api.yaml]}
-- ids/ids.go --
package ids

import "github.com/google/uuid"

func New(prefix string) string { return prefix + "_" + uuid.NewString() }

func NewString() string { return uuid.NewString() }
-- shop/kind.go --
package shop

const Kind = "ord"
-- shop/order.go --
package shop

import "example.com/app/ids"

type Order struct{ ID string }

func NewOrder() Order {
	return Order{ID: ids.New("ord")}
}
-- db/1.sql --
CREATE TABLE orders (
	id text PRIMARY KEY
);
-- web/page.html --
<p>{{.Name}}</p>
<a href="/orders/{{.Slug}}">order</a>
-- api.yaml --
openapi: 3.0.0
paths:
  /orders/{slug}:
    get: {}
`

func TestUnsavedTextOfEachKind(t *testing.T) {
	e := start(t, shop)
	e.replace("shop/order.go", `ids.New("ord")`, `/* é😀 */ ids.New("zzz")`)
	e.replace("db/1.sql", "id text", "/* 😀 */ id serial")
	e.replace("web/page.html", "{{.Slug}}", "😀/{{.ID}}")
	e.replace("api.yaml", "{slug}", "{id}")
	others := []string{
		"db/1.sql:2 `id` error idcolumn/type", "web/page.html:2 `.ID` error publicid/template", "api.yaml:3 `/orders/{id}` error publicid/route",
	}
	e.expect(append(others, "shop/order.go:8 `\"zzz\"` error prefixregistry/unregistered")...)
	e.replace(".idlint.yml", "prefix: ord", "prefix: zzz")
	e.expect(others...)
	for name := range e.buffers {
		e.close(name)
	}
	e.expect()
}

func TestAnEditReachesAnotherFileWithItsTrace(t *testing.T) {
	e := start(t, shop+`-- bill/bill.go --
package bill

import (
	"example.com/app/ids"
	"example.com/app/shop"
)

func New() string { return ids.New(shop.Kind) }
`)
	e.replace("shop/kind.go", `Kind = "ord"`, `/*😀*/ Kind = "zzz"`)
	e.expect("bill/bill.go:8 `shop.Kind` error prefixregistry/unregistered")
	e.replace("ids/ids.go", "prefix + ", `"ord" + `)
	e.replace("ids/ids.go", "prefix string", "_ string")
	e.expect()

	e.set("bill/bill.go", "package bill\n\nimport \"example.com/app/ids\"\nimport \"strings\"\n\nvar _ = strings.Split(/*😀*/ ids.New(\"\"), \"_\")\n")
	e.settle()
	var places []string
	for _, d := range e.Diagnostics()[e.path("bill/bill.go")] {
		for _, step := range d.RelatedInformation {
			places = append(places, e.quote(step.Location))
		}
	}
	if !slices.Contains(places, "ids/ids.go:5 `uuid.NewString`") || !slices.Contains(places, "bill/bill.go:6 `strings.Split`") {
		t.Errorf("the trace of %q is %q", e.listed(), places)
	}
}

func TestLevelsAndBaselines(t *testing.T) {
	e := start(t, "-- .idlint.yml --\nrules: {noinlineuuid/mint: ratchet}\n-- a/a.go --\npackage a\nMINT\n")
	const finding = "a/a.go:3 `uuid.NewString` %s noinlineuuid/mint"
	at := func(severity string) string { return strings.Replace(finding, "%s", severity, 1) }
	e.expect(at("error"))
	e.write(".idlint-baseline.tsv", "# idlint-baseline v1\na\tMint\tnoinlineuuid/mint\tgithub.com/google/uuid.NewString\t1\n")
	e.expect(at("hint"))
	e.write(".idlint.yml", "rules: {noinlineuuid/mint: warn}\n")
	e.expect(at("warning"))
	e.replace("a/a.go", "() }", "() } //idlint:ignore noinlineuuid it is a test")
	e.expect()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	e := start(t, shop)
	e.write("a/a.go", "\ufeffpackage a; "+strings.ReplaceAll(mint, "\n", "; ")+"\r\n")
	e.write("db/2.sql", "\ufeffCREATE TABLE a (id serial PRIMARY KEY);\r\nCREATE TABLE b (id serial PRIMARY KEY);\r\n")
	want := []string{"a/a.go:1 `uuid.NewString` error noinlineuuid/mint", "db/2.sql:1 `id` error idcolumn/type", "db/2.sql:2 `id` error idcolumn/type"}
	e.expect(want...)
	e.open("a/a.go")
	e.open("db/2.sql")
	e.expect(want...)
	for _, name := range []string{"a/a.go", "db/2.sql"} { // not every editor takes the mark out
		e.set(name, "\ufeff"+e.text(name))
	}
	e.expect(want...)
}

// Each keystroke of a new function leaves the findings above it, below it and in an importer, and adds nothing.
func TestHalfTypedGo(t *testing.T) {
	e := start(t, shop+"-- bill/bill.go --\npackage bill\nimport \"example.com/app/shop\"\nvar ID = shop.Issue(\"zzz\")\n")
	e.set("shop/issue.go", `package shop

import "example.com/app/ids"

var first = ids.New("aaa")
func Issue(kind string) string {
	/**/
	ids.New("ccc") //idlint:ignore prefixregistry it is old
	return ids.New(kind)
}
/*2*/
var last = ids.New("bbb")
`)
	want := []string{
		"bill/bill.go:3 `\"zzz\"` error prefixregistry/unregistered",
		"shop/issue.go:12 `\"bbb\"` error prefixregistry/unregistered", "shop/issue.go:5 `\"aaa\"` error prefixregistry/unregistered",
	}
	for _, typing := range [][2]string{{"/**/", `if s := "é"; f(s[0], '}') { _ = missing.X }; `}, {"/*2*/", "func g(a []int) { _ = `x` } "}} {
		for _, r := range typing[1] {
			e.replace("shop/issue.go", typing[0], string(r)+typing[0])
			if e.settle(); !slices.Equal(e.listed(), want) {
				t.Fatalf("the editor shows %q for\n%s", e.listed(), e.text("shop/issue.go"))
			}
		}
	}
	e.replace("shop/issue.go", `New("aaa")`, `New("aab`)
	e.expect(want[:2]...)
	if shown := e.Shown(); len(shown) > 0 {
		t.Errorf("the user was told %q", shown)
	}
}

func TestHalfTypedHeaders(t *testing.T) {
	e := start(t, "-- a/a.go --\npackage a\n-- a/b.go --\npackage a\nMINT\n")
	for _, header := range []string{
		"package a\nimport \"\"", "package a\nimport \"net/\"", "package a\nimport \"example.com/app/a\"", "package a\nimport \"./\"",
		"//go:build linux &&\n\npackage a", "package ab",
	} {
		e.set("a/a.go", header)
		if e.settle(); !slices.Equal(e.listed(), []string{minted("a/b.go")}) || len(e.Shown()) > 0 {
			t.Errorf("for %q the editor shows %q, and was told %q", header, e.listed(), e.Shown())
		}
	}
}

func TestAFileThatIsBrokenWhenItIsOpened(t *testing.T) {
	e := start(t, "-- a/a.go --\npackage a\nMINT\nfunc f() {\n\tg(\n\t_ = uuid.New()\n}\n-- a/empty.go --\n")
	e.open("a/a.go")
	e.open("a/empty.go")
	e.set("a/new.go", "pack")
	e.expect("a/a.go:3 `uuid.NewString` error noinlineuuid/mint", "a/a.go:6 `uuid.New` error noinlineuuid/mint")
}

func TestHalfTypedTemplatesAndSpecs(t *testing.T) {
	e := start(t, shop)
	e.replace("web/page.html", ".Slug", ".ID")
	e.replace("api.yaml", "{slug}", "{id}")
	e.settle()
	e.replace("web/page.html", "<p>", "\n{{i<p>")
	e.replace("api.yaml", "paths:", "info: {\npaths:")
	e.settle()
	e.replace("web/page.html", "{{i", "{{if")
	e.settle()
	for _, kept := range []string{"web/page.html:3 `.ID` error publicid/template", "api.yaml:4 `/orders/{id}` error publicid/route"} {
		if !slices.Contains(e.listed(), kept) {
			t.Errorf("%s is not among %q", kept, e.listed())
		}
	}
	e.replace("web/page.html", "{{if", "")
	e.replace("web/page.html", ".ID", ".Slug")
	e.close("api.yaml")
	e.expect()
}

func TestAFaultInThePolicy(t *testing.T) {
	e := start(t, shop+"-- a/a.go --\npackage a\nMINT\n")
	const minted, fault = "a/a.go:3 `uuid.NewString` error noinlineuuid/mint", ".idlint.yml:4 `shemes:` error"
	e.replace(".idlint.yml", "schemes", "shemes")
	e.expect(fault, minted)
	if shown := e.Shown(); len(shown) > 0 {
		t.Errorf("while typing, the user was told %q", shown)
	}
	e.save(".idlint.yml")
	e.expect(fault)
	e.replace("a/a.go", "Mint", "Other")
	if e.settle(); len(e.Shown()) != 1 || !strings.Contains(e.Shown()[0], "shemes") {
		t.Errorf("nothing is checked, and the user was told %q", e.Shown())
	}
	e.replace(".idlint.yml", "shemes", "schemes")
	e.expect(minted)
}

func TestNothingStaleIsPublished(t *testing.T) {
	e := start(t, shop)
	e.open("shop/order.go")
	e.settle()
	texts := map[int]string{}
	var published []protocol.PublishDiagnosticsParams
	e.Observe(func(p protocol.PublishDiagnosticsParams) { published = append(published, p) })
	const edits = 200
	for i := range edits {
		prefix := strings.Repeat("z", i+1)
		version, err := e.Send(t.Context(), "didChange", e.path("shop/order.go"), "",
			protocol.ContentChange{Text: strings.Replace(e.text("shop/order.go"), `"ord"`, `"`+prefix+`"`, 1)})
		must(t, err)
		texts[version] = prefix
	}
	e.settle()
	e.Observe(nil)
	for _, p := range published {
		if len(p.Diagnostics) != 1 || !strings.Contains(p.Diagnostics[0].Message, `"`+texts[*p.Version]+`"`) {
			t.Errorf("version %d has %+v", *p.Version, p.Diagnostics)
		}
	}
	if len(published) == 0 || len(published) == edits || len(texts[*published[len(published)-1].Version]) != edits {
		t.Errorf("%d of %d versions were published, and the last must be among them", len(published), edits)
	}
}
