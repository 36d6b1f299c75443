package graph

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

func TestRecalledEnvFollowsEachWayToChangeIt(t *testing.T) {
	dir, settingsFile := t.TempDir(), filepath.Join(t.TempDir(), "env")
	t.Setenv("GOENV", settingsFile)
	t.Setenv("GOFLAGS", "")
	recall := func(ctx context.Context) (Env, error) {
		store := cache.Open(dir)
		defer store.Commit(cache.NewSnapshot(source.Disk{}, store))
		return RecallEnv(ctx, store, dir)
	}
	cannotRun, cancel := context.WithCancel(t.Context())
	cancel()
	for _, change := range []func(){
		func() {},
		func() {
			if err := os.WriteFile(settingsFile, []byte("GOFLAGS=-tags=written\n"), 0o666); err != nil {
				t.Fatal(err)
			}
		},
		func() { t.Setenv("GOFLAGS", "-tags=exported") },
		func() { t.Setenv("GOOS", "plan9") },
	} {
		change()
		want, err := ReadEnv(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, ctx := range []context.Context{t.Context(), cannotRun} {
			if got, err := recall(ctx); err != nil || !maps.Equal(got, want) {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
	}
}
