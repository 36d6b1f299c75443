package source_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/source"
)

// lay writes files, by their relative paths, to a new directory.
func lay(t *testing.T, files map[string]string) string {
	t.Helper()
	root, err := source.Real(t.TempDir())
	for name, text := range files {
		name = filepath.Join(root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	for form, saved := range map[string]string{
		"plain":           "é\nb\n",
		"Windows":         "é\r\nb\r\n",
		"old Mac":         "é\rb\r",
		"byte order mark": "\ufeffé\nb\n",
		"UTF-16 LE":       "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16 BE":       "\xfe\xff\x00\xe9\x00\n\x00b\x00\n",
	} {
		if got, err := source.ReadText(source.NewOverlay(map[string][]byte{"/a": []byte(saved)}), "/a", 100); got != "é\nb\n" || err != nil {
			t.Errorf("%s: got %q, %v", form, got, err)
		}
	}
}

func TestReadTextRefuses(t *testing.T) {
	root := lay(t, map[string]string{"binary": "a\x00", "large": "12345"})
	for name, want := range map[string]error{"binary": source.ErrNotText, "large": source.ErrTooLarge, "gone": fs.ErrNotExist} {
		if _, err := source.ReadText(source.Disk{}, filepath.Join(root, name), 4); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

// contents returns the text of each file that a walk comes to.
func contents(t *testing.T, tree source.Tree, root string) map[string]string {
	files := map[string]string{}
	for _, dir := range source.Dirs(tree, root, nil) {
		for _, entry := range dir.Entries {
			if name := filepath.Join(dir.Path, entry.Name()); source.IsFile(tree, name) {
				text, err := source.ReadFile(tree, name)
				if err != nil {
					t.Error(err)
				}
				files[source.Relative(root, name)] = string(text)
			}
		}
	}
	return files
}

func TestWalkLeavesOutWhatIsForeign(t *testing.T) {
	want := map[string]string{"go.mod": "", "a/b/c.go": "", "a/vendor/b/own.go": ""}
	files := maps.Clone(want)
	hidden := []string{".git/a", "_old/a", "a/testdata/a", "web/node_modules/a/a", "vendor/a/a", "mod/lib@v1.2.3/a"}
	for _, name := range hidden {
		files[name] = ""
	}
	root := lay(t, files)
	for name := range files {
		if got := source.Hidden(source.Disk{}, root, name); got != slices.Contains(hidden, name) {
			t.Errorf("%s: Hidden is %t", name, got)
		}
	}
	if got := contents(t, source.Disk{}, root); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnOverlayReadsLikeTheDiskWithItsChanges(t *testing.T) {
	files := rapid.MapOfN(rapid.StringMatching(`([ab]/){0,2}[cd]`), rapid.StringMatching(`[xy]?|gone`), 0, 6)
	for seed := range 100 {
		want, overlay := files.Example(seed), map[string][]byte{}
		root := lay(t, want)
		for name, text := range files.Example(seed + 1000) {
			overlay[filepath.Join(root, name)], want[name] = []byte(text), text
			if text == "gone" {
				overlay[filepath.Join(root, name)] = nil
				delete(want, name)
			}
		}
		if got := contents(t, source.NewOverlay(overlay), root); !maps.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
