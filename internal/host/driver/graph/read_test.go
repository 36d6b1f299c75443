package graph

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
)

// bothListings returns what the reader and go list make of some packages of a module. The first is nil if the reader declines.
func bothListings(t *testing.T, root string, settings Env, packages ...string) (read, listed *listing) {
	t.Helper()
	env, err := ReadEnv(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(env, settings)
	l, b := &Loader{Files: source.Disk{}, Env: env, Tags: []string{"extra"}}, &build{root: root, workFile: "off"}
	listed, err = l.goList(t.Context(), b, packages) // first, since it downloads
	if r := l.newReader(t.Context(), b); r != nil {
		read = r.list(packages)
	}
	if read != nil && err != nil {
		t.Fatalf("the reader accepts what go list refuses: %v", err)
	}
	return read, listed
}

// compare ignores what only go list has, which is what the linker needs and nothing imports.
func compare(t *testing.T, read, listed *listing) {
	t.Helper()
	byPath, seen := map[string]Source{}, map[string]bool{}
	for _, s := range listed.Packages {
		byPath[s.Path] = s
	}
	plain := func(s Source) Source {
		s.Ignored, s.ImportPaths = append([]string{}, s.Ignored...), append([]string{}, s.ImportPaths...)
		return s
	}
	for _, s := range read.Packages {
		if got, want := plain(s), plain(byPath[s.Path]); !reflect.DeepEqual(got, want) {
			t.Errorf("the reader has\n%+v\ngo list has\n%+v", got, want)
		}
		seen[s.Path] = true
		if slices.ContainsFunc(s.ImportPaths, func(path string) bool { return !seen[path] }) {
			t.Errorf("%s comes before one of its imports", s.Path)
		}
	}
	if !slices.Equal(read.Releases, listed.Releases) {
		t.Errorf("the reader has the releases %q, and go list %q", read.Releases, listed.Releases)
	}
}

func TestReaderAgreesWithGoListOnThisModule(t *testing.T) {
	root, _ := filepath.Abs("../../../..")
	for _, platform := range []string{"linux/amd64/1", "windows/arm64/0", "darwin/arm64/1"} {
		parts := strings.Split(platform, "/")
		read, listed := bothListings(t, root, Env{"GOOS": parts[0], "GOARCH": parts[1], "CGO_ENABLED": parts[2], "GOFLAGS": ""}, "./cmd/idlint", "net/http")
		if read == nil {
			t.Fatalf("%s: the reader declines", platform)
		}
		compare(t, read, listed)
	}
}

func lay(t *testing.T, archive string) string {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	root, _ := source.Real(t.TempDir())
	if err == nil {
		err = os.CopyFS(root, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestReaderTakesWhatGoModSettlesAndLeavesTheRest(t *testing.T) {
	const (
		app     = "-- a.go --\npackage app\nimport _ \"example.com/lib/sub\"\n"
		mod     = "-- go.mod --\nmodule app\ngo 1.22\nrequire example.com/lib v1.0.0\n"
		local   = mod + "replace example.com/lib => ./lib\n"
		lib     = "-- lib/go.mod --\nmodule example.com/lib\ngo 1.21\n-- lib/sub/a.go --\npackage sub\n"
		vendor  = "-- vendor/example.com/lib/sub/a.go --\npackage sub\n-- vendor/modules.txt --\n"
		entries = "## explicit; go 1.21\nexample.com/lib/sub\n"
	)
	for _, c := range []struct {
		name, archive string
		reads         bool
	}{
		{"a replaced module", local + app + lib, true},
		{"a replaced version", mod + "replace example.com/lib v1.0.0 => ./lib\nreplace example.com/lib => ./other\n" + app + lib, true},
		{"a vendor tree", mod + app + vendor + "# example.com/lib v1.0.0\n" + entries, true},
		{"a long header", local + "-- a.go --\n" + strings.Repeat("// Text.\n", 453) + "package app\nimport \"io\"\nimport \"os\"\nvar _ io.Reader = os.Stdin\n" + lib, true},
		{"a stale vendor tree", mod + app + vendor + "# example.com/lib v0.9.0\n" + entries, false},
		{"a module that is not downloaded", mod + app, false},
		{"a module that is not required", "-- go.mod --\nmodule app\ngo 1.22\n" + app, false},
		{"an old go.mod", strings.Replace(local, "1.22", "1.16", 1) + app + lib, false},
		{"a newer go.mod", strings.Replace(local, "1.22", "1.99", 1) + app + lib, false},
		{"a nested module", local + app + lib + "-- lib/sub/go.mod --\nmodule other\n", false},
		{"two providers", local + "require example.com/lib/sub v1.0.0\nreplace example.com/lib/sub => ./sub\n" + app + lib +
			"-- sub/go.mod --\nmodule example.com/lib/sub\n-- sub/a.go --\npackage sub\n", false},
		{"two package names", local + app + lib + "-- b.go --\npackage other\n", false},
		{"an empty file", local + app + lib + "-- b.go --\n", false},
		{"a malformed constraint", local + app + lib + "-- b.go --\n//go:build (\n\npackage app\n", false},
		{"a relative import", local + "-- a.go --\npackage app\nimport _ \"./lib/sub\"\n" + lib, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("GOTOOLCHAIN", "local")
			read, listed := bothListings(t, lay(t, c.archive), Env{"GOFLAGS": ""}, "./.")
			if (read != nil) != c.reads {
				t.Fatalf("the reader gives %+v", read)
			} else if read != nil {
				compare(t, read, listed)
			}
		})
	}
}

func TestReaderAgreesWithGoListOnRandomFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	archive, dirs := "-- go.mod --\nmodule app\ngo 1.22\n", []string{}
	for p := range 80 {
		dirs = append(dirs, fmt.Sprint("./p", p))
		archive += fmt.Sprintf("-- p%d/gen.go --\n//go:build ignore\n\npackage main\n", p)
		for f := range random.IntN(6) {
			archive += fmt.Sprintf("-- p%d/%s%d%s.go --\n", p, pick("f", "f", "f", "_", ".", "linux"), f, pick("", "", "_linux", "_windows", "_unix", "_arm64", "_linux_amd64", "_js.x"))
			archive += pick("", "", "\ufeff", "/* go:build */\n", strings.Repeat("//\n", 1350+random.IntN(20)))
			archive += pick("", "", "//go:build unix\n\n", "//go:build !extra\n\n", "//go:build cgo && go1.21\r\n\r\n", "// +build windows\n\n", "// +build windows\n", "//go:build amd64.v1 && gc\n")
			archive += "package p\n" + pick("", "//go:build windows\n", "import \"C\"\n", "import (\n. \"io\"; _ `errors`\n)\n")
			if p > 0 {
				archive += fmt.Sprintf("import _ \"app/p%d\"\n", random.IntN(p))
			}
			archive += pick("", "func _() {}\n")
		}
	}
	root := lay(t, archive)
	for _, cgo := range []string{"0", "1"} {
		read, listed := bothListings(t, root, Env{"GOOS": "linux", "GOARCH": "amd64", "CGO_ENABLED": cgo, "GOFLAGS": ""}, dirs...)
		if read == nil {
			t.Fatal("the reader declines")
		}
		compare(t, read, listed)
	}
}
