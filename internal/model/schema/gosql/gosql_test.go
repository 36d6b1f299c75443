package gosql_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/corpus"
)

var policy = txtar.File{Name: ".idlint.yml", Data: []byte("schemes: [ulid]")}

// A history of changes to a key leaves the last type, and the finding is at that change's column, however the code spells it.
func TestRandomHistories(t *testing.T) {
	files, want, sources := []txtar.File{policy}, map[string]string{}, map[string]string{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		name, width := fmt.Sprintf("p%d/store.go", seed), 0
		var statements []string
		for i, n := range random.Perm(20)[:1+random.IntN(6)] {
			width = n + 1
			if i == 0 {
				statements = append(statements, fmt.Sprintf("CREATE TABLE keys (\n\tid char(%d) PRIMARY KEY)", width))
			} else {
				statements = append(statements, fmt.Sprintf("ALTER TABLE keys\n\tALTER id TYPE char(%d)", width))
			}
		}
		source := program(random, statements)
		if seed%3 == 0 {
			source = "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")
		}
		files, want[name], sources[name] = append(files, txtar.File{Name: name, Data: []byte(source)}), fmt.Sprintf("char(%d)", width), source
	}
	for _, f := range corpus.Check(t, files) {
		at := strings.Split(sources[f.File], "\n")[f.Line-1][f.Column-1:]
		if kind := want[f.File]; kind == "" || !strings.HasPrefix(at, "id "+kind) && !strings.HasPrefix(at, "id TYPE "+kind) {
			t.Errorf("%v, want only %s in\n%s", f, kind, sources[f.File])
		}
		delete(want, f.File)
	}
	for name := range want {
		t.Errorf("no finding in\n%s", sources[name])
	}
}

// program returns a package that runs the statements in order. Its declarations are shuffled.
func program(random *rand.Rand, statements []string) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var declarations, steps []string
	declare := func(format string, args ...any) string {
		name := "n" + strconv.Itoa(len(declarations))
		declarations = append(declarations, fmt.Sprintf(format, append([]any{name}, args...)...))
		return name
	}
	for _, statement := range statements {
		before, after, _ := strings.Cut(statement, "keys")
		sql := pick("`"+statement+"`", strconv.Quote(statement), strconv.Quote(before)+" + table + `"+after+"`",
			"fmt.Sprintf("+strconv.Quote(before+"%s"+after)+", table)", "strings.TrimSpace(`\n"+statement+";\n`)")
		switch random.IntN(3) {
		case 0:
			sql = declare("var %s = %s", sql)
		case 1:
			sql = declare("func %s() string { return %s }", sql) + "()"
		}
		if random.IntN(4) == 0 {
			steps = append(steps, "{sql: "+sql+"}")
			continue
		}
		body := fmt.Sprintf(pick("db.Exec(%s)", "q := %s; exec(db, q)", "if _, err := db.Exec(%s); err != nil { panic(err) }",
			"for _, q := range []string{%s} { db.Exec(q) }", "func() { exec(db, %s) }()"), sql)
		up := "func(db *sql.DB) { " + body + " }"
		if random.IntN(2) == 0 {
			up = declare("func %s(db *sql.DB) { %s }", body)
		}
		const down = `func(db *sql.DB) { db.Exec("DROP TABLE keys") }`
		steps = append(steps, fmt.Sprintf(pick(`{%[1]s, %[2]s, ""}`, "{down: %[2]s, up: %[1]s}", "step(%[1]s, %[2]s)"), up, down))
	}
	list := "[]migration{\n" + strings.Join(steps, ",\n") + ",\n}"
	if random.IntN(2) == 0 {
		list = declare("var %s = %s", list)
	}
	declare("func Migrate%.0s(db *sql.DB, from int) { all := %s; %s }", list, pick("for _, m := range all { db.Exec(m.sql); m.up(db) }",
		"for i := from; i < len(all); i++ { db.Exec(all[i].sql); all[i].up(db) }", "for i := range all[from:] { m := all[i]; m.up(db); exec(db, m.sql) }", "runAll(db, all...)"))
	random.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
	return prelude + strings.Join(declarations, "\n\n") + "\n"
}

const prelude = `package store

import ("database/sql"; "fmt"; "strings")

var _, _ = fmt.Sprint, strings.Cut

const table = "keys"

type migration struct{ up, down func(*sql.DB); sql string }

func step(up, down func(*sql.DB)) migration { return migration{up: up, down: down} }

func exec(db *sql.DB, q string) { db.Exec(q) }

func runAll(db *sql.DB, all ...migration) {
	for _, m := range all {
		db.Exec(m.sql)
		m.up(db)
	}
}

`

func repeated(n int, line func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(line(i) + "\n")
	}
	return all.String()
}

// A long history is followed to its end, and code that grows without end is told of.
func TestBounds(t *testing.T) {
	const create = `"CREATE TABLE a (id int PRIMARY KEY);"`
	for name, test := range map[string]struct{ code, rule string }{
		"history": {"var all = []string{" + create + ",\n" + repeated(10_000, func(i int) string {
			return fmt.Sprintf(`"CREATE TABLE t%d (id text PRIMARY KEY)",`, i)
		}) + "}\nfunc Run(exec func(string)) { for i := range all { exec(all[i]) } }", "idcolumn/type"},
		"calls": {"func f0(exec func(string)) { exec(" + create + ") }\n" + repeated(60, func(i int) string {
			return fmt.Sprintf("func f%d(exec func(string)) { f%d(exec); f%[2]d(exec) }", i+1, i)
		}), "idcolumn/type"},
		"text": {"func Run(exec func(string)) { q := " + create + "\n" + strings.Repeat("q += q\n", 60) + "exec(q) }", "idlint/unseen"},
		"list": {"func Run(exec func(any)) { var l any = " + create + "\n" + strings.Repeat("l = []any{l, l}\n", 60) + "exec(l) }", "idlint/unseen"},
	} {
		found := corpus.Check(t, []txtar.File{policy, {Name: "store.go", Data: []byte("package store\n" + test.code)}})
		if !slices.ContainsFunc(found, func(f corpus.Finding) bool {
			return f.Rule == test.rule && (f.Subject == "a.id" || f.Subject == "migrations")
		}) {
			t.Errorf("%s: got %v, want %s", name, found, test.rule)
		}
	}
}
