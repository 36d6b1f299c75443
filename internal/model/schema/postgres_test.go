package schema

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Random migrations leave the schema that PostgreSQL has after them. scripts/with-postgres gives the test a server.
func TestAgainstPostgres(t *testing.T) {
	database := os.Getenv("IDS_TEST_POSTGRES")
	if database == "" {
		t.Skip("IDS_TEST_POSTGRES names no database")
	}
	accepted := 0
	for seed := range uint64(100) {
		statements := randomStatements(rand.New(rand.NewPCG(seed, 1)))
		ran, want := runOnPostgres(t, database, statements)
		s := &Schema{Dialect: Postgres}
		s.Apply(Script{File: "1.sql", Text: strings.Join(ran, ";\n")})
		if got := catalogOf(s); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n%s;\nonly here: %q\nonly in PostgreSQL: %q", seed, strings.Join(ran, ";\n"), without(got, want), without(want, got))
		}
		accepted += len(ran)
	}
	t.Logf("PostgreSQL accepted %d statements", accepted)
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(others, s) })
}

// randomStatements draws from so few names that many statements meet. PostgreSQL refuses those that make no sense.
func randomStatements(random *rand.Rand) (all []string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	table := func() string { return pick("a", "a", "b", "b", strings.Repeat("long_", 11)+"t") }
	column := func() string { return pick("id", "id", "slug", "owner_id") }
	definition := func(name string) string {
		return name + " " + pick("int", "int", "text", "serial", "varchar(9)", "uuid DEFAULT gen_random_uuid()", "int DEFAULT f()",
			"int GENERATED ALWAYS AS IDENTITY") + pick("", "", "", " PRIMARY KEY", " UNIQUE", " REFERENCES "+table())
	}
	implied := func(labels ...string) string {
		if label := pick(labels...); strings.HasPrefix(label, "pkey") {
			return objectName(table(), "", label)
		}
		return objectName(table(), column(), pick(labels...))
	}
	action := func() string {
		return pick("ADD "+definition(column()), "ADD IF NOT EXISTS "+column()+" text", "DROP "+column()+pick("", " CASCADE"),
			"ALTER "+column()+" TYPE "+pick("text", "bigint USING 1"), "ALTER "+column()+" SET DEFAULT "+pick("f()", "nextval('"+implied("seq")+"')"),
			"ALTER "+column()+pick(" DROP DEFAULT", " DROP IDENTITY IF EXISTS", " DROP EXPRESSION IF EXISTS", " ADD GENERATED ALWAYS AS IDENTITY"),
			"ADD "+pick("", "CONSTRAINT k ")+pick("PRIMARY KEY", "UNIQUE")+" ("+column()+")", "ADD FOREIGN KEY ("+column()+") REFERENCES "+table(),
			"DROP CONSTRAINT "+pick("k", implied("pkey", "pkey1"), implied("key", "key1", "fkey"))+pick("", " CASCADE"))
	}
	for range 80 {
		all = append(all, pick(
			"CREATE TABLE "+pick("", "IF NOT EXISTS ")+table()+" ("+definition("id")+", "+definition("slug")+")",
			"CREATE TABLE "+table()+" ("+pick(definition("id"), "LIKE "+table()+pick("", " INCLUDING ALL", " INCLUDING DEFAULTS"))+")",
			"ALTER TABLE "+table()+" "+action(), "ALTER TABLE "+table()+" "+action(), "ALTER TABLE "+table()+" "+action(),
			"ALTER TABLE "+table()+" "+action()+", "+action(),
			pick("CREATE TABLE "+table()+" AS "+pick("TABLE ", "SELECT * FROM ", "SELECT id AS owner_id, slug FROM ")+table(), "SELECT 1 WHERE false"),
			"ALTER TABLE "+table()+" RENAME "+pick("TO "+table(), column()+" TO "+column(), "CONSTRAINT "+implied("key", "pkey")+" TO k"),
			"CREATE UNIQUE INDEX "+pick("", "k ")+"ON "+table()+" ("+column()+")",
			pick("DROP INDEX "+pick("k", implied("idx"))+pick("", " CASCADE"), "ALTER INDEX "+implied("idx", "key")+" RENAME TO k",
				"DROP TABLE "+table()+pick("", " CASCADE"), "CREATE TEMP TABLE a (id int)"),
			pick("DROP SEQUENCE "+pick("s", implied("seq", "seq", "seq1"))+" CASCADE", "ALTER SEQUENCE "+implied("seq")+" RENAME TO s",
				"DROP FUNCTION "+pick("f", "g")+" CASCADE", "ALTER FUNCTION f() RENAME TO g"),
		))
	}
	return all
}

const catalogQuery = `SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), atthasdef OR attidentity <> '',
	EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)),
	EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisunique AND attnum = ANY (indkey)),
	EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND contype = 'f' AND attnum = ANY (conkey)))
FROM pg_attribute JOIN pg_class ON attrelid = pg_class.oid
WHERE relnamespace = 'idlint_test'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped;`

// runOnPostgres returns the statements that the database accepts, and a sorted line for each column that they leave.
func runOnPostgres(t *testing.T, database string, statements []string) (ran, columns []string) {
	script := "BEGIN; CREATE SCHEMA idlint_test; SET search_path = idlint_test; CREATE FUNCTION f() RETURNS int RETURN 1;\n"
	for i, statement := range statements {
		script += fmt.Sprintf("%s;\n\\if :ERROR\n\\else\n\\echo %d\n\\endif\n", statement, i)
	}
	psql := exec.Command("psql", "-XqAt", "-v", "ON_ERROR_ROLLBACK=on", database)
	psql.Stdin = strings.NewReader(script + catalogQuery + "ROLLBACK;")
	output, err := psql.Output()
	if err != nil {
		t.Fatalf("psql: %v", err)
	}
	for line := range strings.Lines(string(output)) {
		if i, err := strconv.Atoi(strings.TrimSpace(line)); err == nil {
			ran = append(ran, statements[i])
		} else {
			columns = append(columns, strings.TrimSpace(line))
		}
	}
	slices.Sort(columns)
	return ran, columns
}

func catalogOf(s *Schema) (columns []string) {
	names := strings.NewReplacer("bigint", "bigint", "int", "integer", "serial", "integer", "varchar", "character varying")
	for _, t := range s.Tables() {
		for _, c := range t.Columns {
			_, refers := s.Reference(c)
			flags := fmt.Sprintf("%.1s %.1s %.1s %.1s", strconv.FormatBool(c.Default.Text != ""), strconv.FormatBool(c.Primary()),
				strconv.FormatBool(c.Unique()), strconv.FormatBool(refers))
			columns = append(columns, strings.Join([]string{t.Name, c.Name, names.Replace(c.Type.Name), flags}, " "))
		}
	}
	slices.Sort(columns)
	return columns
}
