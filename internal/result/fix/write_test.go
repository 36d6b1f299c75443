package fix

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/source"
)

func TestWriteChangesAllFilesOrNone(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"edited meanwhile": func(path string) error { return os.WriteFile(path, []byte("edited"), 0o666) },
		"not writable":     func(path string) error { return os.Chmod(filepath.Dir(path), 0o555) },
	} {
		t.Run(name, func(t *testing.T) {
			var changes []Change
			for range 2 {
				path := filepath.Join(t.TempDir(), "p.go")
				if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
					t.Fatal(err)
				}
				t.Cleanup(func() { _ = os.Chmod(filepath.Dir(path), 0o755) })
				changes = append(changes, Change{Path: path, Old: []byte("old"), New: []byte("new")})
			}
			if err := spoil(changes[1].Path); err != nil {
				t.Fatal(err)
			}
			if name == "not writable" && os.WriteFile(changes[1].Path+".probe", nil, 0o666) == nil {
				t.Skip("this user can write anywhere")
			}
			err := Write(changes)
			if first, _ := os.ReadFile(changes[0].Path); err == nil || string(first) != "old" {
				t.Errorf("the error is %v, and the first file holds %q", err, first)
			}
		})
	}
}

func TestSiftRefusesExactlyTheChangesAtFault(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var changes []Change
		var want, got []string
		for i, bad := range rapid.SliceOfN(rapid.Bool(), 0, 20).Draw(t, "bad") {
			changes = append(changes, Change{Path: strings.Repeat("f", i+1)})
			if bad {
				want = append(want, changes[i].Path)
			}
		}
		sound, refused, err := Sift(changes, func(texts map[string][]byte) (faults []source.Problem, _ error) {
			for path := range texts {
				if slices.Contains(want, path) {
					faults = append(faults, source.Problem{Message: "elsewhere"})
				}
			}
			return faults, nil
		})
		for _, refusal := range refused {
			got = append(got, refusal.Path)
		}
		if err != nil || !slices.Equal(got, want) || len(sound)+len(got) != len(changes) {
			t.Fatalf("refused %v and kept %d, with the error %v; want %v refused", got, len(sound), err, want)
		}
	})
}

func TestLineFollowsTheText(t *testing.T) {
	change := Change{Old: []byte("a\nb\nc\nd\n"), New: []byte("new\nnew\na\nc\nD\n")}
	for old, want := range map[int]int{1: 3, 3: 4, 4: 5} {
		if got := change.Line(old); got != want {
			t.Errorf("line %d becomes %d, want %d", old, got, want)
		}
	}
}
