package peers

import (
	"os"
	osexec "os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func goCommand(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := osexec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

const (
	idsModule = "github.com/idlint/idlint/ids"
	service   = `package service

import (
	_ "github.com/idlint/idlint/ids"
	_ "github.com/idlint/idlint/ids/apikey"
	_ "github.com/idlint/idlint/ids/idstest"
	_ "github.com/idlint/idlint/ids/requestid"
	_ "github.com/idlint/idlint/ids/slug"
)
`
)

func TestImportingIDsUpgradesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "service.go"), []byte(service), 0o666); err != nil {
		t.Fatal(err)
	}
	checkout := goCommand(t, ".", nil, "list", "-m", "-f", "{{.Dir}}", idsModule)
	goCommand(t, dir, nil, "mod", "init", "example.com/service")
	goCommand(t, dir, nil, "mod", "edit", "-go=1.24", "-require="+idsModule+"@v0.1.0", "-replace="+idsModule+"="+checkout)
	goCommand(t, dir, nil, "mod", "tidy")
	const want = "example.com/service 1.24\ngithub.com/gosimple/unidecode\n" + idsModule
	if got := goCommand(t, dir, nil, "list", "-m", "-f", "{{.Path}}{{if .Main}} {{.GoVersion}}{{end}}", "all"); got != want {
		t.Errorf("the service has the modules\n%s\nwant\n%s", got, want)
	}
}

// The command "go install …/cmd/idlint@version" refuses a module that has either.
func TestRootModuleReplacesAndExcludesNothing(t *testing.T) {
	got := goCommand(t, "../..", nil, "mod", "edit", "-print")
	if strings.Contains(got, "\nreplace") || strings.Contains(got, "\nexclude") {
		t.Errorf("its go.mod is\n%s", got)
	}
}
