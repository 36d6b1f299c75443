package lsp_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/corpus"
	"github.com/idlint/idlint/internal/host/lsp"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
)

func (e *editor) take(name, piece, title string) {
	e.t.Helper()
	if !e.apply(name, e.find(name, piece), title) {
		e.t.Fatalf("%q is not among %+v, for %q", title, e.actions(name, e.find(name, piece)), e.listed())
	}
}

// The import goes only with the last call that needs it.
func TestFixOfUnsavedText(t *testing.T) {
	e := start(t, shop)
	const before = "package a\n\nimport \"github.com/google/uuid\"\n\nvar a, _ = \"😀\", uuid.NewString()\nvar b = uuid.NewString()\n"
	const after = "package a\n\nimport \"example.com/app/ids\"\n\nvar a, _ = \"😀\", ids.NewString()\nvar b = ids.NewString()\n"
	for _, lineEnd := range []string{"\n", "\r\n"} {
		e.set("a/a.go", strings.ReplaceAll(before, "\n", lineEnd))
		e.take("a/a.go", "var a", "Call ids.NewString")
		e.take("a/a.go", "var b", "Call ids.NewString")
		e.expect()
		if got := e.text("a/a.go"); got != strings.ReplaceAll(after, "\n", lineEnd) {
			t.Errorf("got %q", got)
		}
	}
	e.set("a/a.go", before+"func f(")
	if e.apply("a/a.go", e.find("a/a.go", "var b"), "Call") {
		t.Error("a fix is offered for half-typed code")
	}
}

// The server verifies a fix when the action is resolved, or else when it is asked for.
func TestNoUnsafeFixIsHandedOut(t *testing.T) {
	for _, resolves := range [][]string{{"edit"}, nil} {
		t.Run(fmt.Sprint(resolves), func(t *testing.T) {
			t.Parallel()
			e := dial(t, session.Session{CacheDir: t.TempDir()}, corpus.Lay(t, corpus.UnsafeFixes(t)))
			e.Resolves = resolves
			must(t, e.Initialize(t.Context(), nil, e.root))
			for dir, objection := range map[string]string{
				"tested": "a_test.go:3:8: ids already declared", "windows": "a_windows.go:3:6: ids already declared", "cycle": "import cycle",
				"below": "import cycle", "platform": "undefined: seed", "field": "built without its gen", "parameter": "gen is given nil",
			} {
				if name := dir + "/a.go"; e.apply(name, e.find(name, "Key("), "Call") {
					t.Errorf("%s is fixed", name)
				}
				if shown := e.Shown(); resolves != nil && (len(shown) == 0 || !strings.Contains(shown[len(shown)-1], objection)) {
					t.Errorf("of %s, the user is told %q", dir, shown)
				}
			}
			e.take("held/a.go", "uuid.New", "Call s.gen.New")

			e.set("plain/a_test.go", "package a\n\nvar ids int\n")
			if e.apply("plain/a.go", e.find("plain/a.go", "uuid.New"), "Call") {
				t.Error("a test that is not saved is overlooked")
			}
			e.set("plain/a_test.go", "package a\n")
			e.take("plain/a.go", "uuid.New", "Call ids.New")
		})
	}
}

func TestAnActionIsNotResolvedForAnotherText(t *testing.T) {
	e := dial(t, session.Session{}, lay(t, "-- ids/ids.go --\npackage ids\nMINT\n-- a/a.go --\npackage a\nMINT"))
	e.Resolves = []string{"edit"}
	must(t, e.Initialize(t.Context(), nil, e.root))
	action := e.actions("a/a.go", e.find("a/a.go", "uuid.New"))[0]
	e.set("a/a.go", e.text("a/a.go")+"\nvar ids int\n")
	if err, _ := errors.AsType[*jsonrpc2.Error](e.Call(t.Context(), "codeAction/resolve", action, nil)); action.Edit != nil || err == nil || err.Code != protocol.ContentModified {
		t.Errorf("%+v gives %v", action, err)
	}
}

func TestIgnoreAwaitsItsReason(t *testing.T) {
	for _, test := range []struct{ name, old, text string }{
		{"shop/order.go", `"ord"`, `"zzz"`},
		{"shop/order.go", `"ord")}`, `"zzz")} // a comment`},
		{"shop/order.go", "\treturn Order{ID: ids.New(\"ord\")}", "\tids.New(\"zzz\"); _ = `\n`\n\treturn Order{}"},
		{"shop/kind.go", "const Kind", "const Schema = `\nCREATE TABLE a (\nid serial PRIMARY KEY\n)`\nfunc Migrate(db interface{ Exec(string, ...any) }) { db.Exec(Schema) }\nconst Kind"},
		{"db/1.sql", "text", "serial"},
		{"web/page.html", ".Slug", ".ID"},
		{"api.yaml", "{slug}", "{id}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			e := start(t, shop)
			e.replace(test.name, test.old, test.text)
			e.settle()
			found := e.Diagnostics()[e.path(test.name)]
			if len(found) != 1 || !e.apply(test.name, found[0].Range, "Ignore") {
				t.Fatalf("no action for %q", e.listed())
			}
			e.settle()
			if list := e.listed(); len(list) != 2 || !strings.Contains(strings.Join(list, ""), "idlint/ignore") {
				t.Fatalf("without a reason, the editor shows %q", list)
			}
			directive := "idlint:ignore " + found[0].Code.(string) + " "
			e.replace(test.name, directive, directive+"it is agreed")
			e.expect()
		})
	}
}

const invoices = `
-- ids/ids.go --
package ids

import "github.com/google/uuid"

func New(prefix string) string { return prefix + "_" + uuid.NewString() }
-- bill/bill.go --
package bill

import "example.com/app/ids"

type LineItem struct{ ID string }

var _ = LineItem{ID: ids.New("li")}
`

func TestRegisterAPrefixAndFindIt(t *testing.T) {
	const listed = "-- .idlint.yml --\nprefixes: {registry: [FILE]}\n"
	for _, test := range []struct{ name, policy, before, added, definition string }{
		{".idlint.yml", "", "entities:\n  Order: {prefix: ord} # first\n", "  LineItem:\n    prefix: li\n", "4 `li`"},
		{".idlint.yml", "", "preset: typeid\nschemes: [uuid]\nrules: {idscheme: off}\n", "entities:\n  LineItem:\n    prefix: li\n", "6 `li`"},
		{"ids.md", listed, "| Entity | Prefix | Notes |\n|-|-|-|\n| Order | `ord_` | first |\n", "| LineItem | `li_` | |\n", "4 ``li_``"},
		{"ids.md", listed, "Prefix | Entity\r\n--|--\r\nord, o | Order\r\n", " li | LineItem \r\n", "4 `li`"},
		{"ids/p.go", listed, "package ids\n\nconst PrefixOrder = \"ord\"\n", "const PrefixLineItem = \"li\"\n", "4 `PrefixLineItem`"},
		{"ids/p.go", listed, "package ids\n\ntype P string\n\nconst ORDER_PREFIX = P(\"ord_\") // first\n", "const LINE_ITEM_PREFIX = P(\"li_\")\n", "6 `LINE_ITEM_PREFIX`"},
	} {
		t.Run(test.name, func(t *testing.T) {
			e := start(t, invoices+strings.Replace(test.policy, "FILE", test.name, 1)+"-- "+test.name+" --\n"+test.before)
			e.take("bill/bill.go", `"li"`, `Register the prefix "li" for LineItem in `+test.name)
			if got := e.text(test.name); got != test.before+test.added {
				t.Errorf("got %q", got)
			}
			e.expect()
			var places []protocol.Location
			if e.ask("definition", "bill/bill.go", e.find("bill/bill.go", `li"`), &places); len(places) != 1 || e.quote(places[0]) != test.name+":"+test.definition {
				t.Errorf("the definition is %+v", places)
			}
		})
	}
}

func TestAnEntityKeepsItsPrefix(t *testing.T) {
	e := start(t, invoices+"-- .idlint.yml --\nentities: {LineItem: {prefix: lin}}\n")
	if actions := e.actions("bill/bill.go", e.find("bill/bill.go", `"li"`)); len(actions) == 0 || e.apply("bill/bill.go", e.find("bill/bill.go", `"li"`), "Register") {
		t.Errorf("got %+v", actions)
	}
}

func TestHover(t *testing.T) {
	e := start(t, shop)
	e.replace("shop/order.go", "func New", "var _, _ = \"😀\", ids.New(\"a*b\")\nfunc broken( {\nfunc New")
	e.replace("shop/order.go", "func broken( {\n", "")
	e.settle()
	e.replace("shop/order.go", "type Order", "func broken( {\ntype Order")
	for _, test := range []struct {
		name, piece string
		want        []string
	}{
		{"shop/order.go", `ord"`, []string{"**ord** is the prefix of **Order**, by .idlint.yml:2."}},
		{".idlint.yml", `rd}`, []string{"**Order**"}},
		{"shop/order.go", `a*b`, []string{`**a\*b** is not registered`, "# prefixregistry/unregistered", "## Why"}},
		{"shop/order.go", `struct`, nil},
	} {
		var hover *protocol.Hover
		e.ask("hover", test.name, e.find(test.name, test.piece), &hover)
		if (hover == nil) != (test.want == nil) || slices.ContainsFunc(test.want, func(s string) bool { return !strings.Contains(hover.Contents.Value, s) }) {
			t.Errorf("on %s: %+v", test.piece, hover)
		}
	}
}

func TestLifeCycle(t *testing.T) {
	e := dial(t, session.Session{}, t.TempDir())
	fails := func(code int64, method string, params any) {
		t.Helper()
		if err, _ := errors.AsType[*jsonrpc2.Error](e.Call(t.Context(), method, params, nil)); err == nil || err.Code != code {
			t.Errorf("%s gives %v, and not the code %d", method, err, code)
		}
	}
	fails(protocol.ServerNotInitialized, "textDocument/hover", nil)
	must(t, e.Initialize(t.Context(), nil, e.root))
	fails(jsonrpc2.CodeMethodNotFound, "textDocument/rename", nil)
	fails(jsonrpc2.CodeInvalidParams, "textDocument/hover", nil)
	must(t, e.Notify(t.Context(), "textDocument/didChange", "nonsense"))
	e.send("didChange", "closed.go", "", protocol.ContentChange{Text: "package a"})
	e.open("a.sql")
	e.send("didChange", "a.sql", "", protocol.ContentChange{Range: &protocol.Range{Start: protocol.Position{Line: 9}, End: protocol.Position{Line: -1}}})
	e.expect()
	if shown := e.Shown(); len(shown) > 0 {
		t.Errorf("in a folder without Go, the user was told %q", shown)
	}
	must(t, e.Call(t.Context(), "shutdown", nil, nil))
	fails(jsonrpc2.CodeInvalidRequest, "textDocument/hover", nil)
	_ = e.Notify(t.Context(), "exit", nil)
	must(t, <-e.served)

	e = dial(t, session.Session{}, e.root)
	_ = e.Close()
	if !errors.Is(<-e.served, lsp.ErrNoShutdown) {
		t.Error("an editor that leaves without a word is not told apart")
	}
}
