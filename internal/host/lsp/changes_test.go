package lsp_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
)

func minted(name string) string { return name + ":3 `uuid.NewString` error noinlineuuid/mint" }

func (e *editor) git(args ...string) {
	e.t.Helper()
	cmd := exec.Command("git", append([]string{"-C", e.root, "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgSign=false"}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		e.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func TestAChangeOfBranch(t *testing.T) {
	e := start(t, "-- a/a.go --\npackage a\nMINT\n")
	e.git("init", "--initial-branch=main")
	e.git("add", ".")
	e.git("commit", "-m", "first")
	e.expect(minted("a/a.go"))
	e.git("switch", "-c", "other")
	must(t, os.MkdirAll(e.path("x/y"), 0o777))
	e.git("mv", "a", "x/y/a")
	e.git("commit", "-m", "second")
	e.expect(minted("x/y/a/a.go"))
	e.write("x/y/a/a.go", "package a\n")
	e.expect()
	e.git("switch", "--discard-changes", "main")
	e.expect(minted("a/a.go"))
}

// A module that replaces a dependency lies outside the folder, and go.mod chooses which.
func TestAChangeOfGoMod(t *testing.T) {
	t.Parallel()
	const manifest = "module example.com/app\ngo 1.26.0\nrequire example.com/lib v0.0.0\nreplace example.com/lib => ../one\n"
	root := lay(t, "-- app/go.mod --\n"+manifest+`-- app/.idlint.yml --
entities: {Order: {prefix: ord}}
minters: [{func: example.com/lib.New, scheme: ulid, prefix-arg: 0}]
-- app/ids/ids.go --
package ids
import "example.com/lib"
func New() string { return lib.New(lib.Kind) }
-- one/go.mod --
module example.com/lib
go 1.26.0
-- one/lib.go --
package lib; const Kind = "zzz"; func New(string) string { return "" }
-- two/go.mod --
module example.com/lib
go 1.26.0
-- two/lib.go --
package lib; const Kind = "ord"; func New(string) string { return "" }
`)
	e := connect(t, session.Session{CacheDir: t.TempDir()}, root, filepath.Join(root, "app"))
	const finding = "app/ids/ids.go:3 `lib.Kind` error prefixregistry/unregistered"
	e.expect(finding)
	e.write("app/go.mod", strings.Replace(manifest, "../one", "../two", 1))
	e.expect()
	e.write("two/lib.go", e.text("one/lib.go"))
	e.expect(finding)
	e.write("app/go.mod", "module example.com/app\nnonsense\n")
	e.expect("app/go.mod:1 `module example.com/app` error")
}

func (e *editor) changeFolders(added, removed string) {
	var params protocol.DidChangeWorkspaceFoldersParams
	params.Event.Added = []protocol.WorkspaceFolder{{URI: protocol.URIOf(e.path(added))}}
	params.Event.Removed = []protocol.WorkspaceFolder{{URI: protocol.URIOf(e.path(removed))}}
	must(e.t, e.Notify(e.t.Context(), "workspace/didChangeWorkspaceFolders", params))
}

func TestFoldersModulesAndPolicies(t *testing.T) {
	t.Parallel()
	root := lay(t, `
-- one/.idlint.yml --
-- one/go.mod --
module example.com/one
-- one/a/a.go --
package a
MINT
-- one/nested/go.mod --
module example.com/nested
-- one/nested/a.go --
package a
MINT
-- one/lax/.idlint.yml --
rules: {noinlineuuid: warn}
-- one/lax/a.go --
package a
MINT
-- two/go.mod --
module example.com/two
-- two/a.go --
package a
MINT
`)
	e := connect(t, session.Session{}, root, filepath.Join(root, "one"), filepath.Join(root, "two"))
	e.expect(minted("one/a/a.go"), minted("one/nested/a.go"), "one/lax/a.go:3 `uuid.NewString` warning noinlineuuid/mint", minted("two/a.go"))
	must(t, os.Remove(e.path("one/lax/.idlint.yml")))
	e.expect(minted("one/a/a.go"), minted("one/nested/a.go"), minted("one/lax/a.go"), minted("two/a.go"))
	e.changeFolders("one/nested", "one")
	e.expect(minted("one/nested/a.go"), minted("two/a.go"))
	e.open("one/a/a.go")
	e.changeFolders("one/nested", "two")
	e.expect(minted("one/a/a.go"), minted("one/nested/a.go"))
}

func TestFilesWithoutAFolder(t *testing.T) {
	t.Parallel()
	root := lay(t, "-- app/go.mod --\nmodule example.com/app\n-- app/a.go --\npackage a\nMINT\n-- loose.go --\npackage main\nMINT\n")
	e := connect(t, session.Session{}, root)
	must(t, e.Notify(t.Context(), "textDocument/didOpen", protocol.TextDocumentParams{TextDocument: protocol.TextDocument{URI: "untitled:1"}}))
	e.open("loose.go")
	const unseen = "loose.go:1 `package main` warning idlint/unseen"
	e.expect(unseen)
	e.open("app/a.go")
	e.expect(unseen, minted("app/a.go"))
	e.close("loose.go")
	e.expect(minted("app/a.go"))
}

func TestAFolderBehindALink(t *testing.T) {
	t.Parallel()
	link := filepath.Join(t.TempDir(), "a link é%20#")
	if err := os.Symlink(lay(t, "-- a/a.go --\npackage a\nMINT\n"), link); err != nil {
		t.Skip(err)
	}
	e := connect(t, session.Session{}, link, link)
	e.set("new/b.go", "package b\n"+mint)
	e.expect(minted("a/a.go"), minted("new/b.go"))
}

func TestAFileThatIsWrittenWithoutPause(t *testing.T) {
	e := start(t, "-- a/a.go --\npackage a\nMINT\n")
	e.expect(minted("a/a.go"))
	ctx, stop := context.WithCancel(t.Context())
	var group sync.WaitGroup
	defer group.Wait()
	defer stop()
	group.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			_ = os.WriteFile(e.path("state.json"), []byte(time.Now().String()), 0o666)
		}
	})
	e.write("b/b.go", "package b\n"+mint)
	e.expect(minted("a/a.go"), minted("b/b.go"))
}

func contents(t *testing.T, root string) map[string]string {
	all := map[string]string{}
	must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // nothing, of a directory
		all[path] = string(content)
		return err
	}))
	return all
}

// Left to itself, the go command would complete go.mod, go.sum and go.work.sum.
func TestTheRepositoryIsNeverWritten(t *testing.T) {
	for name, archive := range map[string]string{
		"-mod=mod": "-- go.mod --\nmodule example.com/app\ngo 1.26.0\nrequire github.com/google/uuid v1.6.0\n",
		"":         "-- go.work --\ngo 1.26.0\nuse (\n. // main\n)\nreplace example.com/lib => ./a\n-- go.mod --\nmodule example.com/app\ngo 1.26.0\nrequire github.com/google/uuid v1.6.0\n",
	} {
		t.Setenv("GOFLAGS", name)
		root := lay(t, archive+"-- a/a.go --\npackage a\nMINT\n")
		before := contents(t, root)
		e := connect(t, session.Session{CacheDir: t.TempDir()}, root, root)
		e.open("a/a.go")
		e.expect(minted("a/a.go"))
		e.set("new/b.go", "package b\n"+mint)
		e.actions("new/b.go", e.find("new/b.go", "NewString"))
		e.expect(minted("a/a.go"), minted("new/b.go"))
		if after := contents(t, root); !maps.Equal(before, after) {
			t.Errorf("with GOFLAGS=%s the repository was\n%q\nand is\n%q", name, before, after)
		}
	}
}
