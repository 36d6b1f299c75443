package driver_test

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
)

// overlaid returns a request for the fixture with some files unsaved.
func (f *fixture) overlaid(unsaved map[string][]byte, memory *driver.Memory) driver.Request {
	req := f.prepare(memory != nil)
	var err error
	req.Policy, err = policy.Load(source.NewOverlay(maps.Clone(unsaved)), req.Dir, "")
	must(f.t, err)
	req.Memory = memory
	return req
}

func TestMemoryNeverChangesAResult(t *testing.T) {
	files := model()
	delete(files, "go.work")
	names := slices.Sorted(maps.Keys(files))
	rapid.Check(t, func(rt *rapid.T) {
		f := layOut(rt, t.TempDir(), "")
		for _, name := range names {
			f.set(name, files[name][0])
		}
		memory, unsaved := &driver.Memory{}, map[string][]byte{}
		for range 10 {
			name := rapid.SampledFrom(names).Draw(rt, "file")
			unsaved[f.path(name)] = nil
			if text := rapid.SampledFrom(files[name]).Draw(rt, name); text != "" {
				unsaved[f.path(name)] = []byte(text + "\n")
			}
			// The next edit may cut a run short at any point.
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(rapid.IntRange(0, 3000).Draw(rt, "patience"))*time.Microsecond)
			_, _ = driver.Run(ctx, f.overlaid(unsaved, memory))
			cancel()

			got, err := driver.Run(t.Context(), f.overlaid(unsaved, memory))
			must(rt, err)
			want, err := driver.Run(t.Context(), f.overlaid(unsaved, nil))
			must(rt, err)
			if got, want := dump(rt, got), dump(rt, want); got != want {
				rt.Fatalf("the memory changed the result:\n%s", udiff.Unified("alone", "with memory", want, got))
			}
			if len(want.Errors) > 0 {
				delete(unsaved, f.path(name))
			}
		}
	})
}

func TestTypingAnalysesOnePackageAndWritesNothing(t *testing.T) {
	f := newFixture(t, "-- a/a.go --\npackage a; MINT\n-- b/b.go --\npackage b; MINT\n")
	memory, stored := &driver.Memory{}, 0
	for i, want := range [][]string{{"a", "b"}, {"b"}, {"b"}} {
		unsaved := map[string][]byte{f.path("b/new.go"): []byte("package b; const n = " + string(rune('0'+i)))}
		result, err := driver.Run(t.Context(), f.overlaid(unsaved, memory))
		must(t, err)
		entries, _ := filepath.Glob(filepath.Join(f.request.CacheDir, "*", "*"))
		if i == 0 {
			stored = len(entries)
		}
		if !slices.Equal(result.Analysed, want) || len(entries) != stored || stored == 0 {
			t.Errorf("run %d analysed %v, and left %d entries where the first left %d", i, result.Analysed, len(entries), stored)
		}
	}
}

// The second analysis of a package is made beside the first, with what arrived before. That may or may not still hold.
func TestTypingWhereValuesArrive(t *testing.T) {
	const (
		reads  = `package a; import "strings"; var Tag string; func IsEU() bool { return strings.HasPrefix(Tag, "eu") }`
		stores = `package b; import ("example.com/app/a"; "net/http"); func Set(r *http.Request) { a.Tag = r.Header.Get("X-Request-Id") }`
	)
	f := newFixture(t, "-- .idlint.yml --\nrules: {opaqueid/unchecked: off}\n")
	f.write("a/a.go", reads)
	f.write("b/b.go", stores)
	memory := &driver.Memory{}
	for _, step := range []struct{ a, b, want string }{
		{reads, stores, "b/b.go:1 parse"},
		{"\n" + reads, stores, "b/b.go:1 parse"},
		{"\n\n" + reads, "\n" + stores, "b/b.go:2 parse"},
		{strings.Replace(reads, "(Tag,", "(`x`,", 1), "\n" + stores, ""},
		{reads + " ", strings.Replace(stores, "X-Request-Id", "Accept", 1), ""},
	} {
		result, err := driver.Run(t.Context(), f.overlaid(map[string][]byte{f.path("a/a.go"): []byte(step.a), f.path("b/b.go"): []byte(step.b)}, memory))
		must(t, err)
		expect(t, result, step.want)
	}
}
