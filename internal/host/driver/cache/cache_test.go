package cache

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/idlint/idlint/internal/base/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func commit(dir string, values ...string) *Store {
	store := Open(dir)
	for _, value := range values {
		store.Put(Hash(value), strings.Repeat(value, 1000))
	}
	store.Commit(NewSnapshot(source.Disk{}, store))
	return store
}

func held(store *Store, values ...string) (found string) {
	for _, value := range values {
		if _, err := os.Stat(store.path(Hash(value))); err == nil {
			found += value
		}
	}
	return found
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	dir := t.TempDir()
	store := commit(dir, "a", "b", "c")
	age := func(path string, by time.Duration) { must(t, os.Chtimes(path, time.Now(), time.Now().Add(-by))) }
	age(store.path(Hash("a")), 2*maxAge)
	age(store.path(Hash("b")), 2*maxAge)
	age(store.path(Hash("c")), maxAge/2)
	if Get[string](store, Hash("b")) == nil {
		t.Fatal("b is missing")
	}
	if commit(dir, "d"); held(store, "a", "b", "c", "d") != "abcd" {
		t.Error("trimmed before it was due")
	}
	age(filepath.Join(store.dir, trimMarker), 2*trimEvery)
	if commit(dir, "d"); held(store, "a", "b", "c", "d") != "bcd" {
		t.Errorf("by age: kept %s", held(store, "a", "b", "c", "d"))
	}
	_, err := store.trim(time.Time{}, 2500)
	if must(t, err); held(store, "b", "c", "d") != "bd" {
		t.Errorf("by size: kept %s", held(store, "b", "c", "d"))
	}
}

func TestCleanRemovesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	store := commit(dir, "a")
	must(t, os.WriteFile(store.path(Hash("killed"))+"-ABC234", nil, 0o666))
	must(t, os.WriteFile(filepath.Join(store.dir, "notes.txt"), nil, 0o666))
	freed, err := Clean(dir)
	must(t, err)
	left, err := os.ReadDir(store.dir)
	if must(t, err); len(left) != 1 || left[0].Name() != "notes.txt" || freed < 1000 {
		t.Errorf("freed %d bytes and left %v", freed, left)
	}
	_, err = Clean(filepath.Join(dir, "absent"))
	must(t, err)
}

func TestSnapshotSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-time.Hour)
	file := filepath.Join(t.TempDir(), "a.go")
	write := func(text string) {
		must(t, os.WriteFile(file, []byte(text), 0o666))
		must(t, os.Chtimes(file, old, old))
	}
	look := func() (state *State, known bool) {
		store := Open(dir)
		snapshot := NewSnapshot(source.Disk{}, store, "test")
		defer store.Commit(snapshot)
		return snapshot.Of(file), snapshot.known[file] != nil
	}
	write("package a; var x = 1")
	time.Sleep(clockTick + 50*time.Millisecond)
	look()
	first, known := look()
	if known != stampsSuffice {
		t.Errorf("a file that has settled is known: %t", known)
	}
	write("package a; var x = 2")
	if second, _ := look(); second.Content == first.Content || second.Header != first.Header {
		t.Error("want another content and the same header")
	}
	write("package b; var x = 3")
	if third, _ := look(); third.Header == first.Header {
		t.Error("want another header")
	}
}

func TestSnapshotDistrustsAFreshFile(t *testing.T) {
	start, file := time.Now(), filepath.Join(t.TempDir(), "a.go")
	must(t, os.WriteFile(file, nil, 0o666))
	state := NewSnapshot(source.Disk{}, Open(t.TempDir())).Of(file)
	state.seen = start.Add(clockTick / 2)
	if state.stampVouches() || !state.WrittenAround(start) || state.WrittenAround(state.seen) {
		t.Errorf("trusted: %+v", state)
	}
}
