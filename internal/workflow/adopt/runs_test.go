package adopt

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
)

// A run is nearly all that init costs.
func TestRuns(t *testing.T) {
	const route = `package web; import "net/http"; func init() { http.Handle("/users/{id}", nil) }`
	const generator = `package keygen; import "crypto/rand"; func NewID() string { return rand.Text() }`
	for name, test := range map[string]struct {
		files map[string]string
		runs  int
	}{
		"only levels to set": {map[string]string{"web/web.go": route}, 1},
		"a generator and services": {map[string]string{
			"keygen/keygen.go": generator, "services/a/web.go": route, "services/b/web.go": route,
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			root, err := filepath.EvalSymlinks(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			files := fstest.MapFS{"go.mod": {Data: []byte("module example.com/app\n\ngo 1.24\n")}}
			for path, text := range test.files {
				files[path] = &fstest.MapFile{Data: []byte(text)}
			}
			if err := os.CopyFS(root, files); err != nil {
				t.Fatal(err)
			}
			runs := 0
			plan, err := Prepare(root, Options{}, func(pol *policy.Policy, baselines *baseline.Set) (*record.Run, error) {
				runs++
				return driver.Run(t.Context(), driver.Request{Dir: root, Policy: pol, Baselines: baselines, Now: time.Now()})
			})
			if err != nil {
				t.Fatal(err)
			}
			if runs != test.runs || !plan.Baselined() {
				t.Errorf("%d runs, want %d, with a baseline; it found:\n%s", runs, test.runs, plan.Found().Text())
			}
		})
	}
}
