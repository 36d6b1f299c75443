package gosql

import (
	"fmt"
	"strings"
	"testing"
)

// A format gives what fmt does, and each piece of it stays where it is written.
func FuzzFormat(f *testing.F) {
	f.Add("CREATE TABLE %s (\n\tid %[2]v, %%\n %[1]s)", "a")
	f.Add("%[0]s %[99999999999999999999]s %", "\n")
	f.Fuzz(func(t *testing.T, format, arg string) {
		given := text{pieces: []piece{{text: arg}}}
		got := new(walker).format(text{pieces: []piece{{text: format, line: 1, column: 1}}}, verb(), []text{given, given})
		plainVerbs := strings.NewReplacer("%%", "", "%s", "", "%v", "", "%[1]s", "", "%[2]v", "")
		want := fmt.Sprintf(format, arg, arg)
		if !strings.Contains(plainVerbs.Replace(format), "%") && !strings.Contains(want, "%!") && got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
		lines := strings.SplitAfter(format, "\n")
		for _, p := range got.pieces {
			if p.line > 0 && !p.open && p.text != `"` && !strings.HasPrefix(strings.Join(lines[p.line-1:], "")[p.column-1:], p.text) {
				t.Errorf("%q is not at %d:%d", p.text, p.line, p.column)
			}
		}
	})
}

// The quick test that every string passes lets no statement through.
func FuzzMentionsDDL(f *testing.F) {
	f.Add("create table a (id int)")
	f.Add("BEGIN; ALTER\n\tTABLE a ADD b int")
	f.Add("drop table a")
	f.Fuzz(func(t *testing.T, sql string) {
		if mentioned := mentionsDDL("`" + sql + "`"); !mentioned && isDDL(sql) && alters().MatchString(sql) && isASCII(sql) {
			t.Errorf("%q is DDL", sql)
		}
		tablesIn(creates(), sql)
	})
}

func isASCII(s string) bool { return !strings.ContainsFunc(s, func(r rune) bool { return r > '~' }) }

func TestIsDDL(t *testing.T) {
	for sql, want := range map[string]bool{
		"-- why\nCREATE TABLE IF NOT EXISTS app.\"a b\"(id int)": true, "PRAGMA a; drop table a, b cascade": true,
		"DO $$ BEGIN ALTER TABLE a ADD b int; END $$": true, "create unique index on a (b)": true,
		"create table file": false, "could not create table a (b)": false, "drop table a: %w": false,
		"alter table failed": false, "Write CREATE TABLE a (id int) to make one.": false,
	} {
		if isDDL(sql) != want {
			t.Errorf("%q: want %v", sql, want)
		}
	}
}
