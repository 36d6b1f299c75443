package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// describe prints a schema as "table(column type flags, …)", a table after another.
func describe(s *Schema) string {
	var tables []string
	for _, t := range s.Tables() {
		var columns []string
		for _, c := range t.Columns {
			columns = append(columns, describeColumn(s, t, c))
		}
		tables = append(tables, t.Name+"("+strings.Join(columns, ", ")+")")
	}
	return strings.Join(tables, " ")
}

func describeColumn(s *Schema, t *Table, c *Column) string {
	parts := []string{c.Name, cmp.Or(c.Type.Name, "-")}
	if c.Primary() {
		parts = append(parts, "pk")
	} else if c.Unique() {
		parts = append(parts, "uq")
	}
	if to, ok := s.Reference(c); ok {
		if to.Table != nil {
			to.TableName = to.Table.Name
		}
		parts = append(parts, "->"+to.TableName)
	}
	if d, _ := s.Filling(t, c); d.Text != "" {
		parts = append(parts, "="+d.Text)
	}
	if c.Doubtful {
		parts = append(parts, "?")
	}
	return strings.Join(parts, " ")
}

var scripts = []struct {
	name, sql, want string
	dialect         Dialect
	skipped         []int
}{
	{name: "quoting", sql: `CREATE TABLE "a"."b ""c""" ("id" int, [two words] text, ` + "`x``y` int, 2fa int, 'z' int)",
		want: "b \"c\"(id int, two words text, x`y int, 2fa int, z int)"},
	{name: "placeholders", sql: "CREATE TABLE {{ .Schema }}.${p}a (id int); ALTER TABLE ${p}a ADD b int", want: "${p}a(id int, b int)"},
	{name: "comments that touch", sql: "CREATE TABLE a (id/* ; */int DEFAULT 1 +-- ;\n2, b int# c int\n)", want: "a(id int =1 + 2, b int)"},
	{name: "nested comment", sql: "/* a /* b */ CREATE TABLE a (id int); */ CREATE TABLE b (id int)", want: "b(id int)"},
	{name: "comment that only seems nested", sql: "/* db/*.sql */ CREATE TABLE a (id int); /* x */", want: "a(id int)"},
	{name: "hash operators", sql: "UPDATE a SET b = c #> '{d}'; CREATE TABLE a (id int)", want: "a(id int)"},
	{name: "backslash escapes", sql: `INSERT INTO a VALUES ('it\'s; ', "\"", 'x\\'); CREATE TABLE a (id int)`, want: "a(id int)"},
	{name: "plain backslashes", sql: `UPDATE a SET p = replace(p, '\', '/'), q = E'\''; CREATE TABLE a (p text DEFAULT 'C:\', id int)`,
		want: `a(p text ='C:\', id int)`},
	{name: "copy data", sql: "COPY a (b) FROM stdin;\nit's\nCREATE TABLE x (id int);\n\\.x\n\\.\n\\connect db\nCREATE TABLE a (id int);", want: "a(id int)"},
	{name: "missing semicolon", sql: "CREATE TABLE a (id int)\nGO\nCREATE TABLE b (id int)", want: "a(id int) b(id int)"},
	{name: "bad statements", sql: "FROB a;\nCREATE TABLE b (id int;\nCREATE TABLE c (id int);\nSELECT 'x;\nCREATE TABLE d (id int);",
		want: "c(id int) d(id int)", skipped: []int{1, 2, 4}},
	{name: "prose", sql: "this isn't SQL\nCREATE TABLE a (b text DEFAULT 'x');", want: "a(b text ='x')", skipped: []int{1}},
	{name: "unknown action", sql: "CREATE TABLE a (id int, b int); ALTER TABLE a RETYPE id text, ADD c int", want: "a(id int ?, b int, c int)", skipped: []int{1}},

	{name: "goose", sql: "-- +goose Down\nCREATE TABLE x (id int);\n-- +goose Up\nCREATE TABLE a (id int)\n--+goose down\nDROP TABLE a;", want: "a(id int)"},
	{name: "dbmate", sql: "-- migrate:up transaction:false\nCREATE TABLE a (id int);\n-- migrate:down\nDROP TABLE a;", want: "a(id int)"},
	{name: "tern", sql: "CREATE TABLE a (id int);\n---- create above / drop below ----\nDROP TABLE a;", want: "a(id int)"},
	{name: "atlas archive", sql: "-- atlas:txtar\n\n-- migration.sql --\nCREATE TABLE a (id int);\n-- down.sql --\nDROP TABLE a;", want: "a(id int)"},
	{name: "sqlc", sql: "CREATE TABLE a (id int);\n-- name: Reset :exec\nDROP TABLE a;\n-- name: Get :one\nSELECT @id::uuid, $1, ?;", want: "a(id int)"},

	{name: "columns named as keywords", sql: "CREATE TABLE a (key varchar(9), index int, exclude bool, period text, value text, KEY date (value), UNIQUE (key))",
		want: "a(key varchar(9) uq, index int, exclude bool, period text, value text)"},
	{name: "long types", sql: "CREATE TABLE a (b character varying(3)[] NOT NULL, c timestamp(3) with time zone, d int(11) unsigned, e, f PRIMARY KEY)",
		want: "a(b character varying(3)[], c timestamp(3) with time zone, d int(11) unsigned, e -, f - pk)"},
	{name: "constraints with no comma", sql: "CREATE TABLE a (id int, b int, PRIMARY KEY (id) FOREIGN KEY (b) REFERENCES c)", want: "a(id int pk, b int ->c)"},
	{name: "temporary", sql: "CREATE TEMP TABLE a (id int); CREATE VIRTUAL TABLE b USING fts5(id); CREATE UNLOGGED TABLE c (id int)", want: "c(id int)"},
	{name: "if not exists", sql: "CREATE TABLE a (id text); CREATE TABLE IF NOT EXISTS a (id int); ALTER TABLE a ADD IF NOT EXISTS id int", want: "a(id text)"},
	{name: "schemas", sql: "CREATE TABLE auth.u (id uuid); CREATE TABLE public.u (id int); ALTER TABLE u ALTER id TYPE text; CREATE TABLE x.v (id int); DROP SCHEMA x CASCADE",
		want: "u(id uuid) u(id text)"},
	{name: "search path", sql: "SET search_path TO a, public; CREATE TABLE u (id int); USE b; CREATE TABLE u (id int); ALTER TABLE u ADD x int", want: "u(id int) u(id int, x int)"},
	{name: "like", sql: "CREATE TABLE a (id serial PRIMARY KEY); CREATE TABLE b (LIKE a); CREATE TABLE c (LIKE a INCLUDING ALL EXCLUDING DEFAULTS); CREATE TABLE d LIKE a",
		want: "a(id serial pk =serial) b(id serial) c(id serial pk) d(id serial pk =serial)"},
	{name: "as and partitions", sql: "CREATE TABLE a (id int) PARTITION BY HASH (id); CREATE TABLE b PARTITION OF a DEFAULT; CREATE TABLE c (id int);" +
		"ALTER TABLE ONLY a ATTACH PARTITION c FOR VALUES IN (1); CREATE TABLE d (id) AS SELECT 1", want: "a(id int)"},
	{name: "inherits", sql: "CREATE TABLE a (id int, x int); CREATE TABLE b (PRIMARY KEY (id)) INHERITS (a); ALTER TABLE a ALTER id TYPE text, DROP x", want: "a(id text) b(id text pk)"},
	{name: "domains", sql: "CREATE DOMAIN d AS uuid DEFAULT f() CHECK (true); CREATE TYPE e AS ENUM ('x'); CREATE TABLE a (id public.d, b e); ALTER DOMAIN d SET DEFAULT g(); DROP TYPE e CASCADE",
		want: "a(id public.d =g())"},
	{name: "defaults lost by cascade", sql: "CREATE TABLE a (id serial, b int DEFAULT nextval('x.s'), c text DEFAULT f(), d text DEFAULT g());" +
		"DROP SEQUENCE a_id_seq, x.s CASCADE; DROP FUNCTION f() CASCADE", want: "a(id serial, b int, c text, d text =g())"},
	{name: "identity", sql: "CREATE TABLE a (id int, b int GENERATED BY DEFAULT AS IDENTITY); ALTER TABLE a ALTER id ADD GENERATED ALWAYS AS IDENTITY, ALTER b DROP IDENTITY",
		want: "a(id int =an identity, b int)"},
	{name: "row ID", dialect: SQLite, sql: "CREATE TABLE a (id integer PRIMARY KEY); CREATE TABLE b (id integer PRIMARY KEY) WITHOUT ROWID; CREATE TABLE c (id int PRIMARY KEY)",
		want: "a(id integer pk =INTEGER PRIMARY KEY) b(id integer pk) c(id int pk)"},

	{name: "renames", sql: "CREATE TABLE a (x int UNIQUE); CREATE TABLE b (y int REFERENCES a (x)); ALTER TABLE a RENAME x TO id; ALTER TABLE a RENAME TO c; RENAME TABLE b TO d",
		want: "c(id int uq) d(y int ->c)"},
	{name: "rebuild", sql: "CREATE TABLE a (id int); CREATE TABLE b (y int REFERENCES a); ALTER TABLE a RENAME TO old; CREATE TABLE a (id text); DROP TABLE old", want: "b(y int ->a) a(id text)"},
	{name: "dropped target", sql: "CREATE TABLE a (id int); CREATE TABLE b (y int REFERENCES a); DROP TABLE a CASCADE", want: "b(y int)"},
	{name: "change and modify", sql: "CREATE TABLE a (n int AUTO_INCREMENT KEY, b int); ALTER TABLE a CHANGE n id char(26) FIRST, MODIFY b text AFTER id, ADD (c int, d int), ALGORITHM=COPY",
		want: "a(id char(26) pk, b text, c int, d int)"},
	{name: "implicit key names", sql: "CREATE TABLE a (id int PRIMARY KEY, b int UNIQUE, c int UNIQUE, d int REFERENCES x, e int, FOREIGN KEY (e) REFERENCES x (id));" +
		"ALTER TABLE a DROP CONSTRAINT a_pkey, DROP CONSTRAINT a_b_key, DROP INDEX c, DROP CONSTRAINT a_d_fkey, DROP FOREIGN KEY a_ibfk_2", want: "a(id int, b int, c int, d int, e int)"},
	{name: "indexes", sql: "CREATE TABLE a (b text, c text, d text, e text, f text); CREATE UNIQUE INDEX CONCURRENTLY ON a USING btree (lower(b)) INCLUDE (c) WHERE d IS NULL;" +
		"CREATE UNIQUE INDEX i ON a (e); ALTER INDEX i RENAME TO j; DROP INDEX IF EXISTS public.j; CREATE UNIQUE INDEX k ON a (f); ALTER TABLE a ADD PRIMARY KEY USING INDEX k",
		want: "a(b text uq, c text, d text, e text, f text pk)"},
	{name: "key over a generated column", sql: "CREATE TABLE a (b text, c text AS (lower(b)), UNIQUE KEY k (c(9)))", want: "a(b text uq, c text uq =lower(b))"},
	{name: "dropped column of a key", sql: "CREATE TABLE a (b int, c int, UNIQUE (b, c)); ALTER TABLE a DROP c", want: "a(b int)"},
	{name: "dropped column of a MySQL key", sql: "CREATE TABLE a (b int, c int, UNIQUE (b, c)) ENGINE=InnoDB; ALTER TABLE a DROP c", want: "a(b int uq)"},
	{name: "table out of sight", sql: "ALTER TABLE a ADD b int; ALTER TABLE IF EXISTS c ADD d int; ALTER TABLE v OWNER TO x", want: "a(b int)"},

	{name: "order of actions", sql: "CREATE TABLE a (id text); ALTER TABLE a ADD UNIQUE (b), ADD id int, ADD b int, DROP id", want: "a(id int, b int uq)"},
	{name: "temporary table that hides", sql: "CREATE TABLE a (id int); CREATE TEMP TABLE a (b int); ALTER TABLE a ADD c int; DROP TABLE a; ALTER TABLE a ADD d int",
		want: "a(id int, d int)"},
	{name: "no identity to drop", sql: "CREATE TABLE a (id serial); ALTER TABLE a ALTER id DROP IDENTITY IF EXISTS", want: "a(id serial =serial)"},
	{name: "renamed and cascading", sql: "CREATE TABLE a (id serial, b uuid DEFAULT uuid_generate_v1(), c uuid DEFAULT gen_random_uuid(), d int DEFAULT f());" +
		`ALTER TABLE a_id_seq RENAME TO s; DROP SEQUENCE s CASCADE; ALTER FUNCTION f() RENAME TO g; DROP FUNCTION g CASCADE; DROP EXTENSION "uuid-ossp", pgcrypto CASCADE`,
		want: "a(id serial, b uuid, c uuid =gen_random_uuid(), d int)"},
	{name: "foreign key lost by cascade", sql: "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (c int REFERENCES a); DROP TABLE a CASCADE; CREATE TABLE a (id int)",
		want: "b(c int) a(id int)"},
	{name: "name that is taken", sql: "CREATE TABLE a (id int PRIMARY KEY); ALTER TABLE a RENAME TO b; CREATE TABLE a (id int PRIMARY KEY); ALTER TABLE a DROP CONSTRAINT a_pkey1",
		want: "b(id int pk) a(id int)"},
	{name: "shortened name", sql: "CREATE TABLE " + strings.Repeat("t", 60) + " (slug text UNIQUE); ALTER TABLE " + strings.Repeat("t", 60) + " RENAME TO a;" +
		"ALTER TABLE a DROP CONSTRAINT " + strings.Repeat("t", 54) + "_slug_key", want: "a(slug text)"},
	{name: "split markers", sql: "CREATE TABLE a (id int)\n--bun:split\nDROP TABLE a\n--changeset a:1\nCREATE TABLE b (id int)\n{{ template \"c.sql\" . }};", want: "b(id int)"},

	{name: "do block", sql: "CREATE TABLE a (id int); DO $$ BEGIN IF EXISTS (SELECT 1) THEN ALTER TABLE a ALTER id TYPE text; ELSE EXECUTE 'ALTER TABLE a ADD b int'; END IF; END $$", want: "a(id text, b int)"},
	{name: "assembled DDL", sql: "CREATE TABLE a (id int, b int); DO $$ BEGIN FOR t IN SELECT 1 LOOP EXECUTE format('ALTER TABLE %I ALTER id TYPE text', t); END LOOP; END $$",
		want: "a(id int ?, b int)", skipped: []int{1}},
	{name: "assembled index", sql: "CREATE TABLE a (id int); DO $$ BEGIN EXECUTE 'CREATE UNIQUE INDEX ON ' || t || ' (id)'; END $$", want: "a(id int)", skipped: []int{1}},
	{name: "index of a constraint", sql: "CREATE TABLE a (b int CONSTRAINT k UNIQUE, c int CONSTRAINT l UNIQUE); DROP INDEX IF EXISTS a.k; DROP INDEX l ON a", want: "a(b int uq, c int)"},
	{name: "prepared string", sql: "CREATE TABLE a (id int); SET @s = (SELECT IF(1, 'ALTER TABLE a MODIFY id text', 'SELECT 1')); PREPARE p FROM @s; EXECUTE p", want: "a(id text)"},
	{name: "called function", sql: "CREATE FUNCTION f() RETURNS void AS $$ BEGIN CREATE TABLE a (id int); PERFORM f(); END $$; CREATE FUNCTION g() AS 'DROP TABLE a'; SELECT f()", want: "a(id int)"},
	{name: "delimiter", sql: "CREATE TABLE a (id int);\nDELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; DROP TABLE a; END$$\nCREATE TABLE b (id int)$$\nDELIMITER ;\nCREATE TABLE c (id int);", want: "a(id int) b(id int) c(id int)"},
	{name: "called procedure", sql: "CREATE PROCEDURE p() BEGIN IF CASE 1 WHEN 1 THEN 1 END THEN CREATE TABLE a (id int); END IF; END; CREATE TABLE b (id int); CALL p()", want: "b(id int) a(id int)"},
	{name: "trigger", sql: "CREATE TRIGGER t AFTER UPDATE OF end ON a BEGIN UPDATE a SET x = new.end; DELETE FROM a; END; CREATE TABLE b (id int)", want: "b(id int)"},
	{name: "clickhouse", sql: "CREATE TABLE a (id text); CREATE TABLE a (id UUID, PRIMARY KEY (id)) ENGINE = MergeTree; ALTER TABLE a ADD b UUID; DROP TABLE a", want: "a(id text)"},
}

func TestApply(t *testing.T) {
	for _, test := range scripts {
		t.Run(test.name, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				s := &Schema{Dialect: test.dialect}
				report := s.Apply(Script{File: "1.sql", Text: strings.ReplaceAll(test.sql, "\n", lineEnd)})
				if got := describe(s); got != test.want || !slices.Equal(linesOf(report.Skipped), test.skipped) {
					t.Errorf("with %q:\n got %s, skipped %v\nwant %s, skipped %v", lineEnd, got, linesOf(report.Skipped), test.want, test.skipped)
				}
			}
		})
	}
}

func TestSecondDefinition(t *testing.T) {
	for _, test := range []struct {
		first, second, want string
		role                Role
	}{
		{"db/1.sql", "db/schema.sql", "b(id int) a(id text)", Stray},
		{"db/0.1/a.sql", "db/LATEST.sql", "a(id text)", Snapshot},
		{"db/01-shop/a.sql", "db/02-blog/a.sql", "a(id int) b(id int) a(id text)", Branch},
	} {
		s := &Schema{}
		s.Apply(Script{File: test.first, Text: "CREATE TABLE a (id int); CREATE TABLE b (id int)"})
		s.Apply(Script{File: test.second, Text: "CREATE TABLE a (id text)", Role: test.role})
		if got := describe(s); got != test.want {
			t.Errorf("%s, then %s: got %s, want %s", test.first, test.second, got, test.want)
		}
	}
}

func TestMarks(t *testing.T) {
	s := &Schema{}
	s.Apply(Script{File: "1.sql", Text: "CREATE TABLE a (\n  \"id\" int DEFAULT f()\n)"})
	s.Apply(Script{File: "2.sql", Text: "ALTER TABLE a RENAME TO b;\nALTER TABLE b\n ALTER id TYPE text; ALTER TABLE b RENAME id TO n"})
	c := s.Tables()[0].Column("n")
	if want := (Mark{"1.sql", 2, 3, 7, "a.id", ""}); c.DefinedAt != want || c.DefaultAt != want {
		t.Errorf("defined at %v with its default at %v, want %v", c.DefinedAt, c.DefaultAt, want)
	}
	if want := (Mark{"2.sql", 3, 8, 10, "b.id", ""}); c.TypedAt != want {
		t.Errorf("typed at %v, want %v", c.TypedAt, want)
	}
}

func TestNotes(t *testing.T) {
	const sql = `-- idlint:statement
-- prose about idlint:ignore
CREATE TABLE a (
  -- idlint:column
  b numeric(1, 2)
    NOT NULL,
  c text DEFAULT '-- idlint:string' /* idlint:line */
  # idlint:last
  , d int
);
CREATE PROCEDURE p() BEGIN
  SELECT 1; -- idlint:once
END;
CALL p();
--` + "\u00a0idlint:end"
	var got []string
	for _, n := range new(Schema).Apply(Script{File: "1.sql", Text: sql}).Notes {
		got = append(got, fmt.Sprintf("%s %d-%d", strings.TrimSpace(n.Text), n.Line, n.LastLine))
	}
	want := []string{"idlint:statement 1-10", "idlint:column 4-6", "idlint:line 7-7", "idlint:last 8-9", "idlint:once 12-12", "idlint:end 15-15"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseColumn(t *testing.T) {
	for text, want := range map[string]Type{
		"CHAR": {Kind: Text, Size: 1}, "character(26)": {Kind: Text, Size: 26}, "character varying": {Kind: Text},
		"national char varying(9)": {Kind: Text, Size: 9}, "varchar(max)": {Kind: Text}, "char(16) character set binary": {Kind: Binary, Size: 16},
		"pg_catalog.uuid": {Kind: UUID}, "uuid[]": {}, "ulid": {}, "int(20)": {Kind: Integer, Size: 10}, "numeric(12, 2)": {Kind: Integer, Size: 12},
		"enum('a')": {Kind: Other},
	} {
		if got := ParseColumn(text).Type; got.Kind != want.Kind || got.Size != want.Size {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestParseDefault(t *testing.T) {
	for text, want := range map[string][]Call{
		"'x'::character varying(26)": nil,
		"CAST('x' AS char(3))":       nil,
		`app."F"('a''b'::text)`:      {{"f", "a'b", true}},
		"(f(prefix => 'a', g()))":    {{"f", "a", true}, {Func: "g"}},
		"f('a' || b)":                {{"f", "a", false}},
	} {
		if got := ParseDefault(text).Calls; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func linesOf(marks []Skipped) (lines []int) {
	for _, mark := range marks {
		lines = append(lines, mark.Line)
	}
	return lines
}
