package lsp_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// variants are what each file may hold. They change what other files mean, and now and then whether those compile.
// Each ~ becomes white space or a comment, so that places move.
var variants = map[string][]string{
	".idlint.yml": {
		"entities: {Order: {prefix: ord}}\nschemes: [uuid]\nroutes: {specs: [api.yaml]}\nrules: {noinlineuuid/mint: ratchet, publicid: error}",
		"entities: {Order: {prefix: ord}, Voucher: {prefix: vch}}\nrules: {noinlineuuid: warn, publicid: warn}",
		"entities: {Order: {prefix: ord}, Other: {prefix: ord}}\nexclude: [bill]\nschemes: [ulid]",
	},
	".idlint-baseline.tsv": {"# idlint-baseline v1\n", "# idlint-baseline v1\nshop\tMint\tnoinlineuuid/mint\tgithub.com/google/uuid.NewString\t1\n"},
	"ids/ids.go": {
		`package ids; import "github.com/google/uuid"; ~func New(prefix string) string { return prefix + "_" + ~uuid.NewString() }`,
		`package ids; import "github.com/google/uuid"; ~func New(string) string { return "any_" + ~uuid.NewString() }`,
		`package ids; func New(string) string { return "" }`,
	},
	"shop/order.go": {
		`package shop; import "example.com/app/ids"; const Kind = "ord"; type Order struct{ Ref string }; func New() Order { return Order{Ref: ~ids.New(~Kind)} }`,
		`package shop; import "example.com/app/ids"; const Kind = ~"vch"; type Order struct{ Ref string }; func New() Order { return Order{Ref: ~ids.New(~Kind)} }`,
		`package shop; const Kind = "zzz"; type Order struct{ Ref string }`,
		`package shop; type Order struct{}`,
	},
	"shop/extra.go": {
		"package shop",
		`package shop; import "github.com/google/uuid"; func Mint() string { return ~uuid.NewString() }`,
		`package shop; import "github.com/google/uuid"; func Mint() string { return ~uuid.NewString() } //idlint:ignore noinlineuuid it is old`,
		"//go:build windows\n\npackage shop; import \"github.com/google/uuid\"; func Other() string { return ~uuid.NewString() }",
		"package shop; func Mint() {} //idlint:ignore noinlineuuid it is old",
	},
	"bill/bill.go": {
		`package bill; import ("strings"; "example.com/app/ids"); var Kind = ~strings.Split(ids.New("ord"), "_")[1]`,
		`package bill; import ("example.com/app/ids"; "example.com/app/shop"); var ID = ids.New(~shop.Kind)`,
		`package bill; import ("strings"; "example.com/app/shop"); func Kind(o shop.Order) string { return ~strings.Split(~o.Ref, "_")[1] }`,
	},
	"db/1.sql":      {"CREATE TABLE orders (~id serial PRIMARY KEY);", "CREATE TABLE orders (~id uuid PRIMARY KEY);"},
	"db/2.sql":      {"SELECT 1;", "~ALTER TABLE orders ALTER COLUMN id TYPE uuid;", "DROP TABLE orders;"},
	"web/page.html": {`~<a href="/orders/{{.ID}}">`, `~<a href="/orders/{{.Slug}}">`},
	"api.yaml":      {"openapi: 3.0.0\npaths:\n  /é😀/{id}:\n    get: {}", "openapi: 3.0.0\n\npaths:\n  /orders/{slug}:\n    get: {}"},
}

func drawText(rt *rapid.T, name string) string {
	text := rapid.SampledFrom(variants[name]).Draw(rt, name)
	for strings.Contains(text, "~") {
		text = strings.Replace(text, "~", rapid.SampledFrom([]string{"", "/*é😀*/", "/**/\t"}).Draw(rt, "gap"), 1)
	}
	if filepath.Ext(name) == ".go" {
		text = strings.Replace(text, "; ", "\n", rapid.IntRange(0, 3).Draw(rt, "lines"))
	}
	return strings.ReplaceAll(text+"\n", "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(rt, "line end"))
}

// typeIn sends the change of a buffer as one range, which holds all that differs.
func (e *editor) typeIn(name, text string) {
	e.open(name)
	old, now := []rune(e.text(name)), []rune(text)
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] && old[head] != '\r' {
		head++
	}
	for tail < min(len(old), len(now))-head && old[len(old)-1-tail] == now[len(now)-1-tail] && old[len(old)-1-tail] != '\n' {
		tail++
	}
	span := protocol.Range{Start: positionAfter(string(old[:head])), End: positionAfter(string(old[:len(old)-tail]))}
	e.buffers[name] = text
	e.send("didChange", name, "", protocol.ContentChange{Range: &span, Text: string(now[head : len(now)-tail])})
}

// spelledOut lists the findings that the editor shows, with all that the command tells of them.
func (e *editor) spelledOut() (list []string) {
	for path, diagnostics := range e.Diagnostics() {
		for _, d := range diagnostics {
			line := fmt.Sprintln(source.Relative(e.root, path), d.Range.Start, severities[d.Severity], d.Code, d.Message, d.Source)
			for _, step := range d.RelatedInformation {
				line += fmt.Sprintln("\t", source.Relative(e.root, step.Location.URI.Path()), step.Location.Range.Start, step.Message)
			}
			if d.Code != nil {
				list = append(list, line)
			}
		}
	}
	slices.Sort(list)
	return list
}

// fresh is spelledOut for a run of the command's own kind, without a cache, in a directory that has what the editor shows.
func (e *editor) fresh(dir string) (list []string) {
	s := session.Session{Files: source.Disk{}, Dir: dir}
	req, err := s.Request(nil)
	must(e.t, err)
	must(e.t, s.Check(e.t.Context(), req, func(req driver.Request, run *record.Run) {
		place := func(file string, line, column int) (string, protocol.Position) {
			name := source.Relative(dir, req.Policy.Abs(file))
			lines := strings.SplitAfter(e.text(name), "\n")
			return name, positionAfter(strings.Join(lines[:line-1], "") + lines[line-1][:column-1])
		}
		for _, f := range run.Findings {
			severity := "warning"
			if f.Fails() {
				severity = "error"
			} else if f.Status == finding.Baselined {
				severity = "hint"
			}
			name, pos := place(f.File, f.Line, f.Column)
			line := fmt.Sprintln(name, pos, severity, f.Rule, f.Message, "idlint")
			for _, step := range f.Trace {
				name, pos := place(step.File, step.Line, step.Column)
				line += fmt.Sprintln("\t", name, pos, step.Message)
			}
			if f.Status != finding.Ignored {
				list = append(list, line)
			}
		}
	}))
	slices.Sort(list)
	return list
}

// mirror gives another directory the files as the editor shows them.
func (e *editor) mirror(dir string) {
	other := &editor{t: e.t, root: dir}
	for name := range variants {
		if text := e.text(name); text != "" {
			other.write(name, text)
		} else {
			must(e.t, os.RemoveAll(other.path(name)))
		}
	}
}

func (e *editor) randomStep(rt *rapid.T) {
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(variants))).Draw(rt, "file")
	_, open := e.buffers[name]
	switch step := rapid.SampledFrom([]string{"type", "type", "type", "type and save", "break and type", "close", "write", "remove"}).Draw(rt, "step"); {
	case step == "close" && open:
		e.close(name)
	case step == "write":
		e.write(name, drawText(rt, name))
	case step == "remove" && name != ".idlint.yml":
		must(rt, os.RemoveAll(e.path(name)))
	default:
		text := drawText(rt, name)
		if step == "break and type" {
			e.typeIn(name, string([]rune(text)[:len([]rune(text))/2])+"{{(\n")
			e.settle()
		}
		if e.typeIn(name, text); step == "type and save" {
			e.save(name)
		}
	}
}

func TestDiagnosticsEqualAFreshRun(t *testing.T) {
	t.Parallel()
	var traced, found int
	rapid.Check(t, func(rt *rapid.T) {
		root, mirror := lay(t, ""), lay(t, "")
		e := &editor{t: rt, root: root}
		for name, texts := range variants { // the first of each give a finding with a trace
			e.write(name, strings.ReplaceAll(texts[0], "~", ""))
		}
		e = connect(rt, session.Session{CacheDir: t.TempDir()}, root, root)
		for range 12 {
			for range rapid.IntRange(1, 3).Draw(rt, "steps") {
				e.randomStep(rt)
			}
			e.mirror(mirror)
			want := e.fresh(mirror)
			e.await(e.spelledOut, want)
			found, traced = found+len(want), traced+strings.Count(strings.Join(want, ""), "\t")
		}
	})
	t.Logf("%d findings were compared, with %d steps of traces", found, traced)
	if found == 0 || traced == 0 {
		t.Error("the edits made no finding with a trace")
	}
}
