package graph

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/mod/module"

	"github.com/idlint/idlint/internal/base/gomod"
)

func TestCheckedCodeNeverWaitsForADownload(t *testing.T) {
	modules := t.TempDir()
	manifests := []*gomod.Module{{Require: []module.Version{{Path: "example.com/SDK", Version: "v1.2.0"}, {Path: "example.com/SD", Version: "v1.0.0"}}}}
	loader := &Loader{Env: Env{"GOMODCACHE": modules}, Excluded: func(s Source) bool { return s.Path == "app/probe" }}
	for _, c := range []struct {
		missing        string
		probe, checked []string // their imports
		ok             bool
	}{
		{"example.com/SDK/models", []string{"example.com/SDK/models"}, []string{"app/probe"}, true},
		{"example.com/SDK/models", []string{"example.com/lib"}, nil, true},
		{"example.com/SDK/models", nil, []string{"example.com/SDK/models"}, false},
		{"example.com/SDK/models", nil, []string{"example.com/lib"}, false},
		{"example.com/unknown", []string{"example.com/unknown"}, nil, false},
	} {
		dirs, ok := loader.awaited(&listing{Packages: []Source{
			{Path: c.missing, Problem: "403 Forbidden"},
			{Path: "example.com/lib", Release: "example.com/lib@v1.0.0", ImportPaths: []string{c.missing}},
			{Path: "app/probe", ImportPaths: c.probe},
			{Path: "app", Variant: true, ImportPaths: []string{c.missing}},
			{Path: "app", ImportPaths: c.checked},
		}}, manifests)
		if ok != c.ok || ok && !slices.Equal(dirs, []string{filepath.Join(modules, "example.com", "!s!d!k@v1.2.0")}) {
			t.Errorf("%+v: got %q, %t", c, dirs, ok)
		}
	}
}

func TestADownloadIsAwaitedUntilItComesOrIsDue(t *testing.T) {
	modules, made := t.TempDir(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	absent := &listing{Awaited: []string{filepath.Join(modules, "sdk@v1.0.0")}, Made: made}
	arrived := &listing{Awaited: []string{modules}, Made: made}
	if !absent.stillAwaits(made.Add(time.Minute)) || absent.stillAwaits(made.Add(retryAfter)) || arrived.stillAwaits(made) {
		t.Error("a listing must hold just while its download is absent and not yet due")
	}
}
