package corpus

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite each findings.golden of testdata/corpus")

const goldenHeader = `Every finding of this folder, by case. Users' baselines store each finding's declaration and subject,
so a change to either here would void them. go test ./internal/corpus -run TestGolden -update writes this file.
`

// TestGolden holds the message, baseline identity and fix of every finding, of every rule, in every case.
func TestGolden(t *testing.T) {
	byFolder := map[string][]*Case{}
	for _, c := range cases(t) {
		folder, _, _ := strings.Cut(c.Name, "/")
		byFolder[folder] = append(byFolder[folder], c)
	}
	for folder, cases := range byFolder {
		t.Run(folder, func(t *testing.T) { compareGolden(t, folder, cases) })
	}
}

func compareGolden(t *testing.T, folder string, cases []*Case) {
	dir := filepath.Join(Checkout, "testdata", "corpus")
	file := filepath.Join(dir, folder, "findings.golden")
	content, err := os.ReadFile(file)
	if err != nil && !*update {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(content), "\r\n", "\n")
	// A case that this machine cannot run keeps its section, and one that was deleted loses it.
	sections := slices.DeleteFunc(txtar.Parse([]byte(want)).Files, func(section txtar.File) bool {
		_, err := os.Stat(filepath.Join(dir, section.Name+".txtar"))
		return err != nil
	})
	for _, c := range cases {
		section := txtar.File{Name: c.Name}
		for _, f := range standalone(t, c) {
			section.Data = append(section.Data, f.String()+f.Details.String()+"\n"...)
		}
		sections = append(slices.DeleteFunc(sections, func(s txtar.File) bool { return s.Name == c.Name }), section)
	}
	slices.SortFunc(sections, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	got := txtar.Format(&txtar.Archive{Comment: []byte(goldenHeader), Files: sections})
	if *update {
		if err := os.WriteFile(file, got, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(got) != want {
		t.Errorf("the findings have changed; if that is meant, run with -update:\n%s",
			udiff.Unified("golden", "now", want, string(got)))
	}
}
