package lsp_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/cli"
	"github.com/idlint/idlint/internal/corpus"
	"github.com/idlint/idlint/internal/host/lsp"
	"github.com/idlint/idlint/internal/host/lsp/client"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/workflow/safefix"
)

// The command line can ask the property tests for more checks, and for another seed.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.checks", "5"), flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.shrinktime", "0s")); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"idlint": func() { os.Exit(cli.Main(os.Args[1:])) }}) // puts it on the PATH
}

// patience is only reached by a test that fails.
const patience = time.Minute

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(string, ...any)
	Cleanup(func())
	Context() context.Context
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// An editor is a user's side of a server. It names files relative to root, and counts columns without the server's help.
type editor struct {
	*client.Client
	t       failer
	root    string
	buffers map[string]string
	served  chan error
}

// lay writes a repository. In its files MINT stands for an import and a function with a finding, on two lines.
func lay(t *testing.T, archive string) string {
	return corpus.Lay(t, txtar.Parse([]byte(strings.ReplaceAll(archive, "MINT", mint))).Files)
}

const mint = "import \"github.com/google/uuid\"\nfunc Mint() string { return uuid.NewString() }"

// start lays out a repository and opens it.
func start(t *testing.T, archive string) *editor {
	t.Parallel()
	root := lay(t, archive)
	return connect(t, session.Session{CacheDir: t.TempDir()}, root, root)
}

func dial(t failer, options session.Session, root string) *editor {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	e := &editor{client.New(context.Background(), clientIn, clientOut), t, root, map[string]string{}, make(chan error, 1)}
	go func() {
		e.served <- lsp.Serve(context.Background(), options, safefix.Objection, serverIn, serverOut)
		close(e.served)
	}()
	t.Cleanup(func() {
		_ = e.Close()
		for range e.served { // until the server has ended
		}
	})
	return e
}

func connect(t failer, options session.Session, root string, folders ...string) *editor {
	e := dial(t, options, root)
	must(t, e.Initialize(t.Context(), nil, folders...))
	return e
}

func (e *editor) path(name string) string { return filepath.Join(e.root, filepath.FromSlash(name)) }

func (e *editor) send(method, name, text string, changes ...protocol.ContentChange) {
	_, err := e.Send(e.t.Context(), method, e.path(name), text, changes...)
	must(e.t, err)
}

// text returns what the user sees in a file.
func (e *editor) text(name string) string {
	if text, open := e.buffers[name]; open {
		return text
	}
	saved, _ := os.ReadFile(e.path(name))
	return strings.TrimPrefix(string(saved), "\ufeff")
}

func (e *editor) open(name string) {
	if _, open := e.buffers[name]; !open {
		e.buffers[name] = e.text(name)
		e.send("didOpen", name, e.buffers[name])
	}
}

// set replaces the whole of a buffer.
func (e *editor) set(name, text string) {
	e.open(name)
	e.buffers[name] = text
	e.send("didChange", name, "", protocol.ContentChange{Text: text})
}

// replace types over the first occurrence of a text.
func (e *editor) replace(name, old, text string) {
	e.t.Helper()
	e.open(name)
	span := e.find(name, old)
	e.buffers[name] = strings.Replace(e.buffers[name], old, text, 1)
	e.send("didChange", name, "", protocol.ContentChange{Range: &span, Text: text})
}

func (e *editor) save(name string) {
	e.write(name, e.buffers[name])
	e.send("didSave", name, "")
}

func (e *editor) close(name string) {
	delete(e.buffers, name)
	e.send("didClose", name, "")
}

// write changes the disk, of which the editor says nothing.
func (e *editor) write(name, text string) {
	must(e.t, os.MkdirAll(filepath.Dir(e.path(name)), 0o777))
	must(e.t, os.WriteFile(e.path(name), []byte(text), 0o666))
}

func positionAfter(text string) protocol.Position {
	lines := strings.Split(text, "\n")
	return protocol.Position{Line: len(lines) - 1, Character: len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func offsetOf(text string, pos protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:pos.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[pos.Line]))[:pos.Character])))
}

func (e *editor) find(name, piece string) protocol.Range {
	e.t.Helper()
	before, _, found := strings.Cut(e.text(name), piece)
	if !found {
		e.t.Fatalf("%s has no %q:\n%s", name, piece, e.text(name))
	}
	return protocol.Range{Start: positionAfter(before), End: positionAfter(before + piece)}
}

// quote returns a place as file:line and the text there.
func (e *editor) quote(at protocol.Location) string {
	name := source.Relative(e.root, at.URI.Path())
	text := e.text(name)
	if at.Range.End.Line > strings.Count(text, "\n") || at.Range.End.Character > positionAfter(strings.Split(text, "\n")[at.Range.End.Line]).Character {
		return fmt.Sprintf("%s has no %v", name, at.Range)
	}
	return fmt.Sprintf("%s:%d `%s`", name, at.Range.Start.Line+1, text[offsetOf(text, at.Range.Start):offsetOf(text, at.Range.End)])
}

func (e *editor) ask(method, name string, at protocol.Range, result any) {
	e.t.Helper()
	e.open(name)
	params := protocol.PlaceParams{TextDocument: protocol.TextDocument{URI: protocol.URIOf(e.path(name))}, Position: at.Start, Range: at}
	must(e.t, e.Call(e.t.Context(), "textDocument/"+method, params, result))
}

// settle returns once the server has published for all that it was sent: it answers a query only then.
func (e *editor) settle() {
	for name := range e.buffers {
		e.ask("hover", name, protocol.Range{}, nil)
		return
	}
}

var severities = map[protocol.Severity]string{protocol.Error: "error", protocol.Warning: "warning", protocol.Hint: "hint"}

func (e *editor) listed() (list []string) {
	for path, diagnostics := range e.Diagnostics() {
		for _, d := range diagnostics {
			line := fmt.Sprintf("%s %s %v", e.quote(protocol.Location{URI: protocol.URIOf(path), Range: d.Range}), severities[d.Severity], d.Code)
			list = append(list, strings.TrimSuffix(line, " <nil>"))
		}
	}
	slices.Sort(list)
	return list
}

// await waits until list gives all that is wanted and nothing else.
func (e *editor) await(list func() []string, want []string) {
	e.t.Helper()
	e.settle()
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	if err := e.Await(ctx, func() bool { return slices.Equal(list(), want) }); err != nil {
		e.t.Fatalf("%v; the editor shows\n%s\nand should show\n%s\nIt was told %q", err, strings.Join(list(), "\n"), strings.Join(want, "\n"), e.Shown())
	}
}

// expect waits for diagnostics, each given by its place, text, severity and rule.
func (e *editor) expect(want ...string) {
	e.t.Helper()
	e.await(e.listed, slices.Sorted(slices.Values(want)))
}

func (e *editor) actions(name string, at protocol.Range) (actions []protocol.CodeAction) {
	e.t.Helper()
	e.ask("codeAction", name, at, &actions)
	return actions
}

// apply takes the action whose title has a beginning, and reports whether there is one that has an edit.
func (e *editor) apply(name string, at protocol.Range, title string) bool {
	e.t.Helper()
	actions := e.actions(name, at)
	i := slices.IndexFunc(actions, func(a protocol.CodeAction) bool { return strings.HasPrefix(a.Title, title) })
	if i < 0 {
		return false
	}
	action := actions[i]
	if action.Edit == nil {
		must(e.t, e.Call(e.t.Context(), "codeAction/resolve", actions[i], &action))
	}
	if action.Edit == nil {
		return false
	}
	for uri, edits := range action.Edit.Changes {
		name := source.Relative(e.root, uri.Path())
		text := e.text(name)
		for _, edit := range slices.Backward(edits) {
			text = text[:offsetOf(text, edit.Range.Start)] + edit.NewText + text[offsetOf(text, edit.Range.End):]
		}
		e.set(name, text)
	}
	return true
}
