package cachekey

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/scope"
)

// The tests of package corpus show, in the real hosts, that edits of a policy, a registry or a baseline are seen.

func lay(t *testing.T, archive string) string {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func take(t *testing.T, dir, moment string) Key {
	t.Helper()
	now, err := time.Parse(time.RFC3339, moment)
	if err != nil {
		t.Fatal(err)
	}
	key, err := Take(&scope.Host{}, dir, nil, now)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

const dated = `
-- go.mod --
module example.com/app
-- .idlint.yml --
-- a/a.go --
package a //idlint:ignore publicid until=2031-06-30 agreed
-- b/b.go --
package b //idlint:ignore publicid agreed UNTIL=2031-09-30
`

func TestOnlyAnExpiryChangesTheKey(t *testing.T) {
	dir := lay(t, dated)
	var days []Key
	for _, moment := range []string{
		"2031-01-01T00:00:00Z", "2031-07-01T01:59:59+02:00", // before both
		"2031-07-01T00:00:00Z", "2031-09-30T23:59:59Z", // between
		"2031-10-01T00:00:00Z", "2040-01-01T00:00:00Z", // after both
	} {
		days = append(days, take(t, dir, moment))
	}
	for i := 1; i < len(days); i++ {
		if changed := days[i].Findings != days[i-1].Findings; changed != (i%2 == 0) || days[i].Facts != days[0].Facts {
			t.Errorf("moment %d: %v after %v", i, days[i], days[i-1])
		}
	}
}

func TestCachedFindingsAreSharedAcrossDirectoriesAndCheckouts(t *testing.T) {
	const now = "2031-08-01T00:00:00Z"
	dir := lay(t, dated)
	want := take(t, dir, now)
	if got := take(t, filepath.Join(dir, "b"), now); got != want {
		t.Errorf("in a subdirectory: %v, want %v", got, want)
	}
	if got := take(t, lay(t, dated), now); got.Findings != want.Findings {
		t.Errorf("in another checkout: %v, want %v", got, want)
	}
}

func TestSurveyFindsWhatTheGoCommandCanName(t *testing.T) {
	t.Setenv("GOWORK", "")
	var archive strings.Builder
	archive.WriteString("-- go.work --\nuse ./app\nuse ./used\nreplace a => ./by-work\n-- app/go.mod --\nreplace b => ../by-module\n")
	archive.WriteString("-- used/go.mod --\n-- by-work/go.mod --\n-- by-module/go.mod --\n-- app/nested/go.mod --\n")
	seen := []string{"app", "app/.named", "app/_tools", "app/x/vendor", "by-module", "by-work", "used"}
	for _, dir := range append([]string{"app/.cache", "app/nested", "app/node_modules", "app/testdata", "app/vendor", "unused"}, seen...) {
		archive.WriteString("-- " + dir + "/.idlint.yml --\n")
	}
	root := lay(t, archive.String())
	var got []string
	for _, dir := range reachFrom(filepath.Join(root, "app"), []string{filepath.Join(root, "app", ".named")}).policyDirs {
		got = append(got, filepath.ToSlash(dir[len(root)+1:]))
	}
	if slices.Sort(got); !slices.Equal(got, seen) {
		t.Errorf("got %q, want %q", got, seen)
	}
}

func TestScanMissesNoDirectivesDate(t *testing.T) {
	now := time.Date(2031, 7, 1, 0, 0, 0, 0, time.UTC)
	word := rapid.SampledFrom([]string{"reason", "x=2", "until", "until=2031-06-30", "Until=2029-01-01", "UNTIL=2031-07-01", "=2"})
	rapid.Check(t, func(t *rapid.T) {
		var text, want string
		for _, words := range rapid.SliceOfN(rapid.SliceOfN(word, 1, 3), 0, 4).Draw(t, "directives") {
			comment := "idlint:ignore publicid " + strings.Join(words, " ")
			if d, _ := ignore.Parse(comment); d.Expired(now) {
				want = max(want, d.Until)
			}
			text += "\n//" + comment
		}
		if got := lastExpiredIn([]byte(text), now); got < want || got >= "2031-07-01" {
			t.Fatalf("got %q, want %q in %q", got, want, text)
		}
	})
}
