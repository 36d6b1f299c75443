package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/record"
)

// TestArchives plays each archive of testdata. A file called "run" in one makes a run over the files so far,
// with the cache of the runs before it, and compares it with a run without. Its lines are "key: value":
//
//	args, dir, tags, service, date   the request, which holds for this run alone
//	env                              NAME=value, for the rest of the archive
//	findings                         file:line rule, ... (default: none)
//	error                            an expression for each error, in order (default: none)
//	analysed, nested, left out       checked only if given
func TestArchives(t *testing.T) {
	names, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no archives:", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		must(t, err)
		t.Run(strings.TrimSuffix(filepath.ToSlash(name)[len("testdata/"):], ".txtar"), func(t *testing.T) {
			f := newFixture(t, "")
			for i, file := range archive.Files {
				if file.Name == "run" {
					play(t, *f, string(file.Data))
				} else {
					f.apply(string(txtar.Format(&txtar.Archive{Files: archive.Files[i : i+1]})))
				}
				if t.Failed() {
					t.Fatalf("in section %d:\n%s", i+1, file.Data)
				}
			}
		})
	}
}

func play(t *testing.T, f fixture, script string) {
	want, errors := map[string]string{}, []string(nil)
	for line := range strings.Lines(script) {
		key, value, _ := strings.Cut(line, ":")
		switch value = strings.TrimSpace(value); key {
		case "args":
			f.request.Patterns = strings.Fields(value)
		case "dir":
			f.request.Dir = value
		case "tags":
			f.request.Tags = strings.Fields(value)
		case "service":
			f.request.Service = &policy.Service{Path: value}
		case "date":
			must(t, f.request.Now.UnmarshalText([]byte(value+"T12:00:00Z")))
		case "env":
			name, value, _ := strings.Cut(value, "=")
			t.Setenv(name, value)
		case "error":
			errors = append(errors, value)
		default:
			want[key] = value
		}
	}
	result := f.verdict()
	expect(t, result, want["findings"], errors...)
	delete(want, "findings")
	for key, value := range want {
		if got, known := aspects(f, result)[key]; !known || strings.Join(got, " ") != value {
			t.Errorf("%s: got %q, want %q", key, got, value)
		}
	}
}

func aspects(f fixture, result *record.Run) map[string][]string {
	all := map[string][]string{"analysed": result.Analysed, "nested": nil, "left out": nil}
	for _, file := range result.Nested {
		all["nested"] = append(all["nested"], filepath.ToSlash(strings.TrimPrefix(file, f.root+string(os.PathSeparator))))
	}
	for _, pkg := range result.Packages {
		for _, file := range pkg.Files {
			if file.LeftOut != "" {
				all["left out"] = append(all["left out"], file.Path+"="+file.LeftOut)
			}
		}
	}
	return all
}
