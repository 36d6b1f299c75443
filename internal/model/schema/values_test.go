package schema

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A directive above a statement has all of its tokens read, so it gives the result to compare with.
func TestSkippingValuesChangesNothing(t *testing.T) {
	parts := []string{",", ",", "1", "-2.5", "--", "-", " ", "\n", "\r\n", "(", ")", "'", "'a,b'", "';'", `\'`, "it", "E", ";", "/*", "*/", "$$", `"`, "#",
		"\nCREATE TABLE a (id int, b int)"}
	rapid.Check(t, func(t *rapid.T) {
		sql := "\nINSERT " + strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "") + ");\nCREATE TABLE z (id int);"
		dialect := rapid.SampledFrom([]Dialect{"", Postgres, MySQL, SQLite}).Draw(t, "dialect")
		got := (&Schema{Dialect: dialect}).Apply(Script{File: "1.sql", Text: sql})
		want := (&Schema{Dialect: dialect}).Apply(Script{File: "1.sql", Text: "-- idlint:ignore" + sql})
		if got.Understood != want.Understood || !slices.Equal(linesOf(got.Skipped), linesOf(want.Skipped)) {
			t.Fatalf("%q gives %+v, and read in full %+v", sql, got, want)
		}
	})
}
