package driver_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// TestMain keeps the go command off the network and free of the user's settings.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"GOPROXY": "off", "GOFLAGS": "", "GOWORK": "", "GOTOOLCHAIN": "local", "GOENV": "off"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	// Each check makes two dozen runs. The command line can ask for more, and for another seed.
	if err := errors.Join(flag.Set("rapid.checks", "8"), flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// surroundings are laid out around every fixture: a git checkout with one module,
// and beside it a stand-in for a library that the catalogue knows.
const surroundings = `
-- .git/HEAD --
-- go.mod --
module example.com/app
go 1.26.0
require github.com/google/uuid v1.0.0
replace github.com/google/uuid => ../uuid
-- ../uuid/go.mod --
module github.com/google/uuid
go 1.26.0
-- ../uuid/uuid.go --
package uuid
func NewString() string { return "" }
`

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

// A fixture is a repository on disk, and how to run over it.
type fixture struct {
	t       failer
	root    string
	request driver.Request // Dir is relative; Policy and Baselines are loaded for each run
}

func newFixture(t *testing.T, archive string) *fixture {
	t.Helper()
	return layOut(t, t.TempDir(), archive)
}

func layOut(t failer, dir, archive string) *fixture {
	dir, err := filepath.EvalSymlinks(dir)
	must(t, err)
	f := &fixture{t: t, root: filepath.Join(dir, "repo")}
	f.request = driver.Request{CacheDir: filepath.Join(dir, "cache"), Now: time.Date(2030, 1, 15, 12, 0, 0, 0, time.UTC)}
	f.apply(surroundings + archive)
	return f
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

// apply writes the files of an archive, and removes those that hold only the word "removed".
// In the others MINT stands for an import and a function with a finding of noinlineuuid/mint, all on one line.
func (f *fixture) apply(archive string) {
	const mint = `import "github.com/google/uuid"; func Mint() string { return uuid.NewString() }`
	for _, file := range txtar.Parse([]byte(archive)).Files {
		if text := string(file.Data); strings.TrimSpace(text) == "removed" {
			must(f.t, os.RemoveAll(f.path(file.Name)))
		} else {
			f.write(file.Name, strings.ReplaceAll(text, "MINT", mint))
		}
	}
}

func (f *fixture) write(name, text string) {
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f.t, os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f *fixture) prepare(cached bool) driver.Request {
	req := f.request
	var err error
	req.Dir = f.path(req.Dir)
	if !cached {
		req.CacheDir = ""
	}
	req.Policy, err = policy.Load(source.Disk{}, req.Dir, "")
	must(f.t, err)
	req.Baselines, err = baseline.Load(req.Policy)
	must(f.t, err)
	if req.Service != nil {
		req.Service = req.Policy.ServiceAt(req.Service.Path)
	}
	return req
}

func (f *fixture) run(cached bool) *record.Run {
	result, err := driver.Run(context.Background(), f.prepare(cached))
	must(f.t, err)
	return result
}

// verdict runs with the cache, and fails unless a run without it gives the same.
func (f *fixture) verdict() *record.Run {
	f.t.Helper()
	cached := f.run(true)
	if got, want := dump(f.t, cached), dump(f.t, f.run(false)); got != want {
		f.t.Fatalf("the cache changed the result:\n%s", udiff.Unified("uncached", "cached", want, got))
	}
	return cached
}

// dump spells out all of a result but what it says of the cache.
func dump(t failer, result *record.Run) string {
	shown := *result
	shown.Analysed = nil
	text, err := json.MarshalIndent(shown, "", " ")
	must(t, err)
	return strings.NewReplacer("[]", "null", "{}", "null").Replace(string(text))
}

// places lists the open findings as file:line rule.
func places(result *record.Run) string {
	var list []string
	for _, f := range result.Findings {
		if f.Status == finding.Open {
			list = append(list, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule[strings.IndexByte(f.Rule, '/')+1:]))
		}
	}
	return strings.Join(list, ", ")
}

func errorLines(result *record.Run) string {
	var list []string
	for _, e := range result.Errors {
		list = append(list, fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message))
	}
	return strings.Join(list, "\n")
}

// expect checks a result's findings, and that it has one error to match each of the expressions.
func expect(t *testing.T, result *record.Run, findings string, errors ...string) {
	t.Helper()
	if got := places(result); got != findings {
		t.Errorf("findings: got %q, want %q", got, findings)
	}
	if got := errorLines(result); len(result.Errors) != len(errors) || !regexp.MustCompile(strings.Join(errors, ".*\n.*")).MatchString(got) {
		t.Errorf("errors: got\n%s\nwant\n%s", got, strings.Join(errors, "\n"))
	}
}
