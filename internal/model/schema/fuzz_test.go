package schema

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func FuzzApply(f *testing.F) {
	for _, test := range scripts {
		f.Add(test.sql, uint8(0))
	}
	f.Fuzz(func(t *testing.T, sql string, dialect uint8) {
		s := &Schema{Dialect: []Dialect{"", Postgres, MySQL, SQLite, Cockroach, Spanner}[dialect%6]}
		report := s.Apply(Script{File: "1.sql", Text: sql, Assembled: dialect&8 != 0, Role: Role(dialect >> 4 % 5)})
		describe(s)
		ParseColumn(sql)
		ParseDefault(sql)
		if strings.Contains(sql, "\r") {
			return
		}
		lines := strings.Split(sql, "\n")
		inside := func(line, column, end int) bool {
			return 1 <= line && line <= len(lines) && 1 <= column && column <= end && end <= len(lines[line-1])+1
		}
		for _, n := range report.Notes {
			if !inside(n.Line, n.Column, n.EndColumn) || n.LastLine < n.Line {
				t.Errorf("note out of place: %+v", n)
			}
		}
		for _, table := range s.Tables() {
			for _, c := range table.Columns {
				_, filled := s.Filling(table, c)
				for _, at := range []Mark{c.DefinedAt, c.TypedAt, filled} {
					if !inside(at.Line, at.Column, at.EndColumn) || strings.ContainsAny(at.Name, "\t\n") {
						t.Errorf("mark out of place: %+v", at)
					}
				}
			}
		}
	})
}

// A random series of changes, in any spelling and among any noise, leaves the columns that a plain map has after them.
func TestApplyFollowsModel(t *testing.T) {
	noise := []string{
		"", "-- DROP TABLE t;\n", "/* it's; */", "INSERT INTO t VALUES ('; DROP TABLE t; --');", `SELECT 'it\'s';`,
		"CREATE FUNCTION f() RETURNS void AS $x$ DROP TABLE t; $x$;", "COPY t FROM stdin;\n'\n\\.\n", "FROB t;",
	}
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		spell := func(name string) string {
			return pick(name, strings.ToUpper(name), `"`+name+`"`, "`"+name+"`", "["+name+"]")
		}
		s, want := &Schema{}, map[string]string{"id": "int"}
		s.Apply(Script{File: "0.sql", Text: "CREATE TABLE t (id int)"})
		for range rapid.IntRange(1, 20).Draw(t, "steps") {
			name, other, kind := pick("a", "b", "slug"), pick("c", "user_id"), pick("uuid", "char(26)", "text")
			var action string
			switch change := pick("type", "drop", "rename"); {
			case want[name] == "":
				action, want[name] = pick("ADD ", "add column ")+spell(name)+" "+kind, kind
			case change == "type":
				action, want[name] = fmt.Sprintf(pick("ALTER %s TYPE %s", "MODIFY %s %s", "ALTER COLUMN %s SET DATA TYPE %s"), spell(name), kind), kind
			case change == "rename" && want[other] == "":
				action, want[other] = "RENAME COLUMN "+spell(name)+" TO "+spell(other), want[name]
				delete(want, name)
			default:
				action = pick("DROP ", "DROP COLUMN IF EXISTS ") + spell(name)
				delete(want, name)
			}
			s.Apply(Script{File: "1.sql", Text: pick(noise...) + "ALTER TABLE " + pick("", "public.") + spell("t") + pick(" ", "\r\n\t", "/**/") + action + ";" + pick(noise...)})
		}
		got := map[string]string{}
		for _, c := range s.Tables()[0].Columns {
			got[fold(c.Name)] = c.Type.Name
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkApply(b *testing.B) {
	var tables strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&tables, "CREATE TABLE public.t%d (\n  id uuid PRIMARY KEY DEFAULT f(),\n  t_id uuid REFERENCES t0 (id),\n  name varchar(80) NOT NULL\n);\n", i)
	}
	for name, sql := range map[string]string{
		"tables": tables.String(),
		"insert": "INSERT INTO t VALUES " + strings.Repeat("(1234,'a customer\\'s name','2024-01-02 03:04:05',NULL),", 20000) + "(0);",
		"copy":   "COPY t FROM stdin;\n" + strings.Repeat("1234\ta customer's name\t\\N\n", 40000) + "\\.\n",
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(sql)))
			for b.Loop() {
				new(Schema).Apply(Script{File: "1.sql", Text: sql})
			}
		})
	}
}
