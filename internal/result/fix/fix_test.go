package fix

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/result/finding"
)

const original = `package p

import (
	"github.com/google/uuid"
)

func f() (string, string) {
	return uuid.NewString(), uuid.NewString()
}
`

const oldImport = `"github.com/google/uuid"`

// replacing returns a fix that replaces the nth occurrence of old, from 0, and swaps the import.
func replacing(text, old string, n int) *finding.Fix {
	start, spec := len(strings.Join(strings.Split(text, old)[:n+1], old)), strings.Index(text, oldImport)
	drop := finding.Edit{Start: spec, End: spec + len(oldImport)}
	end := strings.Index(text, ")")
	return &finding.Fix{Cleanup: []finding.Edit{drop}, Edits: []finding.Edit{
		{Start: end, End: end, Text: "\"example.com/ids\"\n"},
		{Start: start, End: start + len(old), Text: "ids.New()"},
		drop,
	}}
}

func plan(t *testing.T, text string, fixes ...*finding.Fix) (Change, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Plan(path, fixes)
}

func TestPlanKeepsTheWayAFileWasSaved(t *testing.T) {
	const want = `package p

import (
	"example.com/ids"
)

func f() (string, string) {
	return ids.New(), ids.New()
}
`
	for name, save := range map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"windows": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		text := save(original)
		change, err := plan(t, text, replacing(text, "uuid.NewString()", 0), replacing(text, "uuid.NewString()", 1))
		if err != nil || change.Applied != 2 || string(change.New) != save(want) {
			t.Errorf("%s: applied %d, error %v:\n%q", name, change.Applied, err, change.New)
		}
	}
}

func TestPlanSkipsAConflictAndKeepsImportsInUse(t *testing.T) {
	change, err := plan(t, original, replacing(original, "uuid.NewString()", 0), replacing(original, "uuid.NewString(), uuid.NewString()", 0))
	if err != nil || change.Applied != 1 {
		t.Fatalf("applied %d, error %v", change.Applied, err)
	}
	for _, want := range []string{"ids.New(), uuid.NewString()", oldImport} {
		if !strings.Contains(string(change.New), want) {
			t.Errorf("lacks %s:\n%s", want, change.New)
		}
	}
}

func TestPlanRefusesToBreakAFile(t *testing.T) {
	for want, edit := range map[string]finding.Edit{"left as it was": {End: 7}, "has changed": {Start: 5, End: len(original) + 1}} {
		if _, err := plan(t, original, &finding.Fix{Edits: []finding.Edit{edit}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// merge looks only at an edit's neighbours, and must agree with comparing every pair.
func TestMergeAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var fixes []*finding.Fix
		var want []finding.Edit
		for range rapid.IntRange(1, 12).Draw(t, "fixes") {
			start := rapid.IntRange(0, 12).Draw(t, "start")
			e := finding.Edit{Start: start, End: start + rapid.IntRange(0, 4).Draw(t, "length"), Text: rapid.StringMatching("[ab]").Draw(t, "text")}
			fixes = append(fixes, &finding.Fix{Edits: []finding.Edit{e}})
			if !slices.ContainsFunc(want, func(o finding.Edit) bool { return o == e || e.Start < o.End && o.Start < e.End }) {
				want = append(want, e)
			}
		}
		slices.SortStableFunc(want, func(a, b finding.Edit) int { return (a.Start-b.Start)*100 + a.End - b.End })
		if got, _ := merge(fixes); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
