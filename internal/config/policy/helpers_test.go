package policy_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// layOut writes a txtar archive to a new git root, and returns that. The archive's comment is the policy.
func layOut(t testing.TB, archive string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	parsed := txtar.Parse([]byte(archive))
	write(t, root, ".git/HEAD", "")
	if len(parsed.Comment) > 0 {
		write(t, root, ".idlint.yml", string(parsed.Comment))
	}
	for _, file := range parsed.Files {
		write(t, root, file.Name, string(file.Data))
	}
	return root
}

func write(t testing.TB, root, name, content string) {
	t.Helper()
	file := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("cannot make links here:", err)
	}
}

func loadAt(t testing.TB, dir string) *policy.Policy {
	t.Helper()
	p, err := policy.Load(source.Disk{}, dir, "")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func load(t testing.TB, archive string) *policy.Policy {
	t.Helper()
	return loadAt(t, layOut(t, archive))
}

// refuses checks that loading fails with a source.Problem that holds want, and returns the whole message.
func refuses(t *testing.T, dir, want string) string {
	t.Helper()
	_, err := policy.Load(source.Disk{}, dir, "")
	if _, ok := errors.AsType[source.Problem](err); !ok || !strings.Contains(err.Error(), want) {
		t.Fatalf("got the error %.500v, want a source.Problem with %q", err, want)
	}
	return err.Error()
}

// equal compares a value by how it prints.
func equal(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

// declarations prints a registry as prefix=Entity:line, with ~ for an alias and ! for a retired prefix.
func declarations(p *policy.Policy) string {
	var list []string
	for _, d := range p.Registry.Declarations {
		item := fmt.Sprintf("%s=%s:%d", d.Prefix, d.Entity.Name, d.Pos.Line)
		if d.Alias {
			item += "~"
		}
		if d.Retired {
			item += "!"
		}
		list = append(list, item)
	}
	return strings.Join(list, " ")
}

// repeat formats each number below n.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// serve points the go command at an empty module cache, and at a directory that has one module.
func serve(t *testing.T, path, version string, files map[string]string) {
	t.Helper()
	source, proxy := t.TempDir(), t.TempDir()
	files["go.mod"] = "module " + path
	for name, content := range files {
		write(t, source, name, content)
	}
	var archive strings.Builder
	if err := zip.CreateFromDir(&archive, module.Version{Path: path, Version: version}, source); err != nil {
		t.Fatal(err)
	}
	for ext, content := range map[string]string{".zip": archive.String(), ".mod": files["go.mod"], ".info": `{"Version":"` + version + `"}`} {
		write(t, proxy, path+"/@v/"+version+ext, content)
	}
	t.Setenv("GOPROXY", "file:///"+strings.TrimPrefix(filepath.ToSlash(proxy), "/"))
	t.Setenv("GONOSUMDB", path)
	t.Setenv("GOFLAGS", "-modcacherw")
	t.Setenv("GOMODCACHE", t.TempDir())
}
