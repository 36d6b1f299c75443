package driver_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
)

// twoPackages has a finding that takes a fact to see.
const twoPackages = `
-- .idlint.yml --
entities: {Order: {prefix: ord}}
-- ids/ids.go --
package ids
import "github.com/google/uuid"
func New(prefix string) string { return prefix + "_" + uuid.NewString() }
-- shop/shop.go --
package shop
import "example.com/app/ids"
func Voucher() string { return ids.New("vch") }
`

const itsFinding = "shop/shop.go:3 unregistered"

func TestCacheServesAnotherCheckout(t *testing.T) {
	first, second := newFixture(t, twoPackages), newFixture(t, twoPackages)
	first.run(true)
	second.request.CacheDir = first.request.CacheDir
	result := second.verdict()
	if expect(t, result, itsFinding); len(result.Analysed) > 0 {
		t.Errorf("analysed again: %v", result.Analysed)
	}
}

func TestDamagedCacheCostsOnlyTime(t *testing.T) {
	damages := map[string]func(entry string, data, another []byte) error{
		"cut short": func(entry string, data, _ []byte) error { return os.WriteFile(entry, data[:len(data)/2], 0o666) },
		"emptied":   func(entry string, _, _ []byte) error { return os.WriteFile(entry, nil, 0o666) },
		"swapped":   func(entry string, _, another []byte) error { return os.WriteFile(entry, another, 0o666) },
		"rewritten": func(entry string, data, _ []byte) error {
			return os.WriteFile(entry, []byte(strings.ReplaceAll(string(data), "shop.go", "shoe.go")), 0o666)
		},
		// Nothing can then be written either, even by root.
		"a directory": func(entry string, _, _ []byte) error {
			return errors.Join(os.Remove(entry), os.MkdirAll(filepath.Join(entry, "full"), 0o777))
		},
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, twoPackages)
			f.run(true)
			entries, err := filepath.Glob(filepath.Join(f.request.CacheDir, "*", "*"))
			if err != nil || len(entries) < 3 {
				t.Fatalf("entries: %v, %v", entries, err)
			}
			var previous []byte
			for _, entry := range entries {
				data, err := os.ReadFile(entry)
				must(t, errors.Join(err, damage(entry, data, previous)))
				previous = data
			}
			expect(t, f.verdict(), itsFinding)
			expect(t, f.verdict(), itsFinding)
		})
	}
}

func TestCacheThatCannotBeMade(t *testing.T) {
	f := newFixture(t, twoPackages)
	f.request.CacheDir = f.path("go.mod/cache")
	expect(t, f.verdict(), itsFinding)
}

func TestRunsAtOnce(t *testing.T) {
	f := newFixture(t, twoPackages)
	req := f.prepare(true)
	results, errs := make([]*record.Run, 4), make([]error, 4)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i], errs[i] = driver.Run(t.Context(), req) })
	}
	group.Wait()
	must(t, errors.Join(errs...))
	for _, result := range append(results, f.verdict()) {
		expect(t, result, itsFinding)
	}
}

func TestRunStoppedMidway(t *testing.T) {
	f := newFixture(t, twoPackages)
	ctx, cancel := context.WithCancel(t.Context())
	req := f.prepare(true)
	req.Progress = func(int, int) { cancel() }
	if _, err := driver.Run(ctx, req); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	expect(t, f.verdict(), itsFinding)
}

// The result for the edited text must not be stored under the key of the first.
func TestEditDuringARun(t *testing.T) {
	f := newFixture(t, twoPackages)
	req := f.prepare(true)
	req.Progress = func(done, _ int) {
		if done == 1 {
			f.write("shop/shop.go", "package shop")
		}
	}
	_, err := driver.Run(t.Context(), req)
	must(t, err)
	f.apply(twoPackages)
	expect(t, f.verdict(), itsFinding)
}

func TestProgressCountsOwnPackages(t *testing.T) {
	f := newFixture(t, twoPackages)
	var told [][2]int
	f.request.Progress = func(done, total int) { told = append(told, [2]int{done, total}) }
	if f.run(false); !slices.Equal(told, [][2]int{{1, 2}, {2, 2}}) {
		t.Errorf("progress: %v", told)
	}
}

func TestPanicNamesThePackage(t *testing.T) {
	f := newFixture(t, twoPackages+"-- other/other.go --\npackage other\n")
	run := analyzers.Idlint.Run
	t.Cleanup(func() { analyzers.Idlint.Run = run })
	analyzers.Idlint.Run = func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "other" {
			panic("out of range")
		}
		return run(pass)
	}
	expect(t, f.verdict(), itsFinding, `example.com/app/other \(out of range\); please report`)
}

func TestOnePolicyGovernsNestedOnes(t *testing.T) {
	f := newFixture(t, twoPackages+"-- shop/.idlint.yml --\n")
	expect(t, f.verdict(), "")
	f.request.OnePolicy = true
	expect(t, f.verdict(), itsFinding)
}

func TestNoGoCommand(t *testing.T) {
	req := newFixture(t, twoPackages).prepare(false)
	t.Setenv("PATH", t.TempDir())
	if _, err := driver.Run(t.Context(), req); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("got %v, want advice to install Go", err)
	}
}

const serialKey = "CREATE TABLE orders (id serial PRIMARY KEY);\n"

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil && runtime.GOOS == "windows" {
		t.Skip(err)
	} else {
		must(t, err)
	}
}

func TestLinks(t *testing.T) {
	f := newFixture(t, twoPackages+"-- .idlint.yml --\nentities: {Order: {prefix: ord}}\nschemes: [uuid]\nrules: {idcolumn/type: error}\n")
	f.write("../outside/o.sql", serialKey)
	f.write("../outside/o.go", "broken")
	f.write("db/schema.txt", serialKey)
	symlink(t, f.path("../outside"), f.path("away"))
	symlink(t, f.path("../outside/o.sql"), f.path("db/away.sql"))
	symlink(t, "schema.txt", f.path("db/near.sql"))
	symlink(t, f.root, f.path("shop/loop"))
	direct := f.verdict()
	expect(t, direct, "db/near.sql:1 type, "+itsFinding)

	symlink(t, f.root, f.path("../link"))
	f.request.Dir = "../link"
	if dump(t, f.verdict()) != dump(t, direct) {
		t.Error("a run through a link differs from one by the real path")
	}
}

func TestFilesThatGitIgnores(t *testing.T) {
	const policy = "schemes: [uuid]\nrules: {idcolumn/type: error}\n"
	f := newFixture(t, "-- .git --\nremoved\n-- .gitignore --\ndist\n-- a.go --\npackage a\n")
	f.write(".idlint.yml", policy)
	f.write("dist/built.sql", serialKey)
	f.write("dist/kept.sql", strings.Replace(serialKey, "orders", "users", 1))
	for _, args := range [][]string{{"init"}, {"add", "--force", "dist/kept.sql"}} {
		must(t, exec.Command("git", append([]string{"-C", f.root}, args...)...).Run())
	}
	expect(t, f.verdict(), "dist/kept.sql:1 type")

	// No stored answer outlives its rule, be that the repository's or the user's.
	f.write(".gitignore", "")
	expect(t, f.verdict(), "dist/built.sql:1 type, dist/kept.sql:1 type")
	f.write("../home/.gitignore", "built.sql")
	must(t, exec.Command("git", "-C", f.root, "config", "core.excludesFile", f.path("../home/.gitignore")).Run())
	f.write(".gitignore", "# none")
	expect(t, f.verdict(), "dist/kept.sql:1 type")
	f.write("../home/.gitignore", "")
	expect(t, f.verdict(), "dist/built.sql:1 type, dist/kept.sql:1 type")

	f.write(".gitignore", "dist")
	f.write(".idlint.yml", policy+"sql: {files: ['dist/*.sql']}")
	expect(t, f.verdict(), "dist/built.sql:1 type, dist/kept.sql:1 type")
}

func TestWindowsLineEnds(t *testing.T) {
	f := newFixture(t, twoPackages)
	for _, name := range []string{"ids/ids.go", "shop/shop.go"} {
		text, err := os.ReadFile(f.path(name))
		must(t, err)
		f.write(name, "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n"))
	}
	expect(t, f.verdict(), itsFinding)
	f.write("shop/more.go", "package shop")
	expect(t, f.verdict(), itsFinding)
}
