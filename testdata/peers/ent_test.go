package peers

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "entgo.io/ent/entc" // so that go mod tidy keeps what testdata/ent needs
)

// TestEnt has ent generate a client for entschema, and runs the tests in testdata/ent on that.
func TestEnt(t *testing.T) {
	if testing.Short() {
		t.Skip("generates and compiles a client")
	}
	t.Parallel()
	dir := t.TempDir()
	peers, err := filepath.Abs(".")
	if err := errors.Join(err, os.CopyFS(dir, os.DirFS("testdata/ent"))); err != nil {
		t.Fatal(err)
	}
	goCommand(t, dir, nil, "mod", "init", "example.com/shop")
	goCommand(t, dir, nil, "work", "init", ".", peers)
	env, want := []string{"GOWORK=" + filepath.Join(dir, "go.work")}, "--- PASS: TestSQLite"
	if os.Getenv(postgresVariable) != "" {
		env, want = append(env, postgresVariable+"="+newSchema(t)), "--- PASS: TestPostgres"
	}
	goCommand(t, dir, env, "run", "-ldflags=-s -w", "generate.go")
	goCommand(t, dir, env, "vet", ".")
	if out := goCommand(t, dir, env, "test", "-v", "-vet=off", "."); !strings.Contains(out, want) {
		t.Errorf("want %q in:\n%s", want, out)
	}
}
