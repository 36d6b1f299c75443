package ratchet_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

// A repository is a git working tree with one commit on main.
type repository struct {
	*testing.T
	root, cache string
}

func newRepository(t *testing.T, archive string) repository {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := repository{t, root, t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		r.write(file.Name, string(file.Data))
	}
	r.git("init", "-qb", "main")
	r.commit()
	return r
}

func (r repository) commit() {
	r.git("add", "-A")
	r.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-q", "--allow-empty", "-m", "change")
}

func (r repository) git(args ...string) {
	r.Helper()
	if out, err := exec.Command("git", append([]string{"-C", r.root}, args...)...).CombinedOutput(); err != nil {
		r.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (r repository) write(name, content string) {
	r.Helper()
	file := filepath.Join(r.root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(content), 0o666)); err != nil {
		r.Fatal(err)
	}
}

func (r repository) read(name string) string {
	r.Helper()
	content, err := os.ReadFile(filepath.Join(r.root, name))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		r.Fatal(err)
	}
	return string(content)
}

// change puts the working tree back to the commit, and makes edits, which && separates. Each is
// "git ARGS", or "[FILE:: ]OLD => NEW", where the file is the policy unless named, and an empty OLD is its start.
func (r repository) change(edits string) {
	r.Helper()
	r.git("reset", "-q", "--hard")
	r.git("clean", "-qfd")
	for edit := range strings.SplitSeq(edits, " && ") {
		if args, ok := strings.CutPrefix(edit, "git "); ok {
			r.git(strings.Fields(args)...)
			continue
		}
		file := ".idlint.yml"
		if name, rest, ok := strings.Cut(edit, ":: "); ok {
			file, edit = name, rest
		}
		old, replacement, _ := strings.Cut(edit, "=>")
		old, content := strings.TrimSuffix(old, " "), r.read(file)
		if !strings.Contains(content, old) {
			r.Fatalf("%s lacks %q", file, old)
		}
		r.write(file, strings.Replace(content, old, strings.TrimPrefix(replacement, " "), 1))
	}
}

func (r repository) session() *session.Session {
	return &session.Session{Files: source.Disk{}, Dir: r.root, CacheDir: r.cache}
}

func (r repository) guard() *ratchet.Verdict {
	r.Helper()
	verdict, err := ratchet.Guard(r.Context(), r.session(), "main")
	if err != nil {
		r.Fatal(err)
	}
	return verdict
}

// expect makes edits, and checks that the guard reports exactly the changes in want, which ; separates.
func (r repository) expect(edits, want string) *ratchet.Verdict {
	r.Helper()
	r.change(edits)
	verdict := r.guard()
	var got []string
	for _, l := range verdict.Loosenings {
		if l.Reason == "" {
			got = append(got, l.Change)
		}
	}
	if slices.Sort(got); strings.Join(got, "; ") != want || verdict.Passes() != (want == "") {
		r.Errorf("%s\ngot  %s\nwant %s", edits, strings.Join(got, "; "), want)
	}
	return verdict
}
