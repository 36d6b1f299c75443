package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/idlint/idlint/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"idlint": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

// TestScript runs testdata/script/*.txtar, whose README lists the commands.
// With IDLINT_UPDATE=1, a cmp that fails rewrites the script's own file.
func TestScript(t *testing.T) {
	fixtures := prepareFixtures(t)
	env := scriptEnv(t)
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("..", "..", "testdata", "script"),
		UpdateScripts: os.Getenv("IDLINT_UPDATE") != "",
		Setup: func(e *testscript.Env) error {
			e.Vars = append(e.Vars, env...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"gomod":   fixtures.gomod,
			"exits":   exits,
			"replace": replace,
		},
	})
}

// scriptEnv keeps go offline, and gives git an author and none of the user's settings.
func scriptEnv(t *testing.T) []string {
	return append(goEnv(t, "GOCACHE", "GOMODCACHE", "GOROOT"),
		"GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"IDLINT_CACHE="+t.TempDir())
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func goEnv(t *testing.T, names ...string) []string {
	var env []string
	for _, name := range names {
		env = append(env, name+"="+goCommand(t, "", "env", name))
	}
	return env
}

// fixtureModule is a directory with the go.mod and go.sum that scripts copy.
type fixtureModule string

// prepareFixtures downloads what testdata/fixtures requires, and brings a copy of its files in line with idlint's own go.mod.
func prepareFixtures(t *testing.T) fixtureModule {
	root, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "testdata", "fixtures"))); err != nil {
		t.Fatal(err)
	}
	goCommand(t, dir, "mod", "edit", "-replace", "github.com/idlint/idlint="+root, "-replace", "github.com/idlint/idlint/ids="+filepath.Join(root, "ids"))
	goCommand(t, dir, "list", "-mod=mod", "-deps", ".", "github.com/idlint/idlint/ids/...")
	return fixtureModule(dir)
}

// gomod [DIR [MODULE]] makes a directory a module that can import all that testdata/fixtures does.
func (m fixtureModule) gomod(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) > 2 {
		ts.Fatalf("usage: gomod [DIR [MODULE]]")
	}
	const fixturePath = "example.com/app"
	values := []string{".", fixturePath}
	copy(values, args)
	dir := ts.MkAbs(values[0])
	ts.Check(os.MkdirAll(dir, 0o777))
	for _, name := range []string{"go.mod", "go.sum"} {
		text := strings.Replace(ts.ReadFile(filepath.Join(string(m), name)), "module "+fixturePath, "module "+values[1], 1)
		ts.Check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}

// exits CODE COMMAND [ARGS] runs a command that must end with exactly that code.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE COMMAND [ARGS]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got := fmt.Sprint(code); got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

// replace FILE OLD NEW replaces all of OLD, which must occur. Both may hold Go's escapes.
func replace(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	unescape := func(text string) string {
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return text
	}
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s lacks %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}
