package corpus

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
)

// UnsafeFixes returns a repository whose fixes would break a build, each in its own way, or mint from a nil generator.
func UnsafeFixes(t testing.TB) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(Checkout, "testdata", "unsafe-fixes.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}
