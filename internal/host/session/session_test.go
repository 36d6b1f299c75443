package session_test

import (
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/corpus"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/record"
)

// One session, with one cache, sees each change of its overlay and then the disk again.
func TestEachCheckSeesTheOverlay(t *testing.T) {
	const (
		quiet = "package shop\n"
		mints = "package shop\n\nimport \"github.com/google/uuid\"\n\nvar _ = uuid.New()\n"
	)
	root := corpus.Lay(t, []txtar.File{{Name: "shop/a.go", Data: []byte(mints)}, {Name: "shop/b.go", Data: []byte(quiet)}})
	s := session.Session{Dir: root, CacheDir: t.TempDir()}
	for _, step := range []struct {
		change  string
		overlay map[string][]byte
		want    []string
	}{
		{"nothing", nil, []string{"shop/a.go"}},
		{"a fix", map[string][]byte{"shop/a.go": []byte(quiet)}, nil},
		{"a new import", map[string][]byte{"shop/b.go": []byte(mints)}, []string{"shop/a.go", "shop/b.go"}},
		{"a move to a new package", map[string][]byte{"shop/a.go": nil, "new/a.go": []byte(mints)}, []string{"new/a.go"}},
		{"the policy", map[string][]byte{".idlint.yml": []byte("rules: {noinlineuuid: off}")}, nil},
		{"nothing again", nil, []string{"shop/a.go"}},
	} {
		corpus.Write(t, root, txtar.File{Name: ".idlint.yml"})
		overlay := map[string][]byte{}
		for name, content := range step.overlay {
			overlay[filepath.Join(root, name)] = content
		}
		s.Files = source.NewOverlay(overlay)
		req, err := s.Request(nil)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		err = s.Check(t.Context(), req, func(_ driver.Request, result *record.Run) {
			for _, e := range result.Errors {
				t.Errorf("%s: %v", step.change, e)
			}
			for _, f := range result.Findings {
				got = append(got, f.File)
			}
		})
		if err != nil || !slices.Equal(got, step.want) {
			t.Errorf("%s: got %v, %v; want %v", step.change, got, err, step.want)
		}
	}
}
