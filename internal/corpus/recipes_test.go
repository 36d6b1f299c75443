package corpus

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A desk is where the docs' commands are typed: fleet in app, and beside it a copy of idlint, tagged v0.1.0.
type desk struct {
	*checkout
	base string // app's first commit
}

func newDesk(t *testing.T) *desk {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the recipes are for bash on Unix")
	}
	bin := filepath.Dir(idlintProgram.path(t))
	files := slices.Clone(fleet)
	for i := range files {
		files[i].Name = "app/" + files[i].Name
	}
	d := &desk{checkout: host{}.open(t, files)}
	own := filepath.Join(d.scratch, "bin")
	d.env = []string{"GOBIN=" + own, "PATH=" + own + ":" + bin + ":" + os.Getenv("PATH"), "CHECKOUT=" + Checkout,
		"GIT_CONFIG_GLOBAL=" + filepath.Join(d.scratch, "gitconfig"), "GIT_ALLOW_PROTOCOL=file"}
	d.base = strings.TrimSpace(d.must(".", `
		git config --global user.name test && git config --global user.email test@example.com
		mkdir idlint
		tar -c -C "$CHECKOUT" --exclude '*_test.go' go.mod go.sum analyzers cmd docs ids internal plugin scripts \
			.golangci.example.yml .custom-gcl.example.yml | tar -x -C idlint
		for dir in idlint app; do
			(cd $dir && git init -q -b main && git add -A && git commit -qm start && git tag v0.1.0)
		done
		git -C app rev-parse HEAD`))
	return d
}

func (d *desk) shell(dir, script string) outcome {
	d.t.Helper()
	return d.execute(dir, "bash", "-e", "-o", "pipefail", "-c", script)
}

func (d *desk) must(dir, script string) string {
	d.t.Helper()
	result := d.shell(dir, script)
	if result.code != 0 {
		d.t.Fatalf("%s\nexited %d:\n%s", script, result.code, result.output)
	}
	return result.output
}

// installPlugin stands for "golangci-lint custom", which would clone golangci-lint from the network.
func (d *desk) installPlugin() string {
	return fmt.Sprintf("cp %q custom-gcl", golangciProgram.path(d.t))
}

// block returns the only fenced block of a page that holds some text.
func block(t *testing.T, page, holds string) string {
	t.Helper()
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```\\w+\n(.*?)^```").FindAllStringSubmatch(readFile(t, Checkout, "docs", page), -1) {
		if strings.Contains(match[1], holds) {
			found = append(found, match[1])
		}
	}
	if len(found) != 1 {
		t.Fatalf("%s has %d blocks with %q", page, len(found), holds)
	}
	return found[0]
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func says(t *testing.T, output, want string) {
	t.Helper()
	if !strings.Contains(output, want) {
		t.Errorf("want %q in:\n%s", want, output)
	}
}

func TestInstallRecipes(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.env = append(d.env, "GOFLAGS=-buildvcs=true", "RELEASE_TOOLCHAIN=local")
	says(t, d.must("idlint", block(t, "install.md", "go install ./cmd")), "idlint v0.1.0,")
	says(t, d.must("app", block(t, "install.md", "go tool idlint")+"go tool idlint"), "idlint (devel),")
	d.must("idlint", "git tag -d v0.1.0\n"+block(t, "install.md", "scripts/release"))
	says(t, d.must("idlint/dist", "shasum -c checksums.txt && tar -xzf *.tar.gz && ls */docs/ci.md && */idlint version"), "idlint v0.1.0,")
	// Running this one would leave a made-up release in the module cache.
	d.must(".", "set -n\n"+block(t, "install.md", "insteadOf"))
}

func TestPluginAndVetRecipes(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	plugin := replaced(t, block(t, "ci.md", "cp ../idlint"), "golangci-lint custom", d.installPlugin(), "gcl run", "gcl run --allow-parallel-runners")
	d.must("app", plugin+"./custom-gcl config verify\n"+block(t, "ci.md", "-fixtool"))
	d.edit("app/billing/billing.go", `return ""`, `return kit.New("inv")`)
	for _, recipe := range []string{plugin, block(t, "ci.md", "-fixtool")} {
		if result := d.shell("app", recipe); result.code != 1 || len(result.findings) != 1 {
			t.Errorf("%s\nexited %d:\n%s", recipe, result.code, result.output)
		}
	}

	custom := decode[struct {
		Version string
		Plugins []struct{ Module, Import, Path string }
	}](t, readFile(t, d.root, "app", ".custom-gcl.yml"))
	says(t, readFile(t, Checkout, "testdata", "golangci", "go.mod"), "golangci-lint/v2 "+custom.Version+"\n")
	says(t, d.must(filepath.Join("app", custom.Plugins[0].Path), "go list -f '{{.Module.Path}} {{.Name}}' "+custom.Plugins[0].Import),
		custom.Plugins[0].Module+" plugin")
}

func TestDocsExplainTheStockBinarysError(t *testing.T) {
	t.Parallel()
	stock := build("stock-golangci-lint", "testdata/golangci", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint")
	s := golangci.open(t, fleet)
	const message = `plugin "idlint" not found`
	says(t, s.execute(".", stock.path(t), "run", "--config="+s.golangciConfig()).output, message)
	says(t, readFile(t, Checkout, "docs", "ci.md"), message)
}

func TestPreCommitRecipe(t *testing.T) {
	t.Parallel()
	type hook struct{ ID, Entry string }
	hooks := decode[[]hook](t, readFile(t, Checkout, ".pre-commit-hooks.yaml"))
	used := decode[struct{ Repos []struct{ Hooks []hook } }](t, block(t, "ci.md", "repos:")).Repos[0].Hooks[0].ID
	if !slices.ContainsFunc(hooks, func(h hook) bool { return h.ID == used }) {
		t.Errorf("there is no hook %s", used)
	}
	s := host{}.open(t, fleet)
	s.mintInline()
	for _, h := range hooks {
		command := strings.Fields(h.Entry)
		command[0] = filepath.Join(filepath.Dir(idlintProgram.path(t)), command[0])
		if result := s.execute(".", command...); result.code != 1 {
			t.Errorf("%s exited %d:\n%s", h.ID, result.code, result.output)
		}
	}
}

func TestEditorRecipesAreJSON(t *testing.T) {
	for _, key := range []string{"idlint.command", "language_servers", "go.lintTool"} {
		if !json.Valid([]byte(block(t, "editors.md", key))) {
			t.Errorf("the settings with %s are no JSON", key)
		}
	}
}
