package corpus

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	_ "github.com/idlint/idlint/internal/cli"
	_ "github.com/idlint/idlint/plugin"
)

// programs is the directory that the hosts are built into.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "idlint-hosts"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(programs) }()
	m.Run()
}

// A program is a main package of the checkout, built when a test first needs it.
type program func() (path string, err error)

var (
	idlintProgram   = build("idlint", ".", "./cmd/idlint")
	golangciProgram = build("golangci-lint", "testdata/golangci", ".")
	plainProgram    = build("multichecker", ".", "./testdata/multichecker")
)

func build(name, dir, pkg string) program {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return sync.OnceValues(func() (string, error) {
		path := filepath.Join(programs, name)
		out, err := exec.Command("go", "build", "-C", filepath.Join(Checkout, dir), "-ldflags=-s -w", "-o", path, pkg).CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", name, err, out)
		}
		return path, nil
	})
}

func (p program) path(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds and runs the real hosts")
	}
	path, err := p()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// A host is a way for a user to run idlint, other than the standalone command.
type host struct {
	name     string
	findings int // the exit code when there are some
	failure  int // the exit code when the policy is wrong
	// command returns the program and its arguments up to the patterns.
	command func(*checkout) []string
}

var (
	multichecker = host{"multichecker", 3, 2, func(s *checkout) []string {
		return []string{idlintProgram.path(s.t), "vet"}
	}}
	goVet = host{"vet", 1, 1, func(s *checkout) []string {
		return []string{"go", "vet", "-vettool=" + idlintProgram.path(s.t), "-tags=" + s.tags}
	}}
	golangci = host{"golangci-lint", 1, 3, func(s *checkout) []string {
		return []string{golangciProgram.path(s.t), "run", "--config=" + s.golangciConfig(), "--enable-only=" + s.linters,
			"--build-tags=" + s.tags, "--allow-parallel-runners", "--path-mode=abs", "--output.text.print-issued-lines=false"}
	}}
	hosts = []host{multichecker, goVet, golangci}
)

// A checkout is a user who runs one host on one repository, and whose caches last from run to run.
type checkout struct {
	host
	t        *testing.T
	root     string
	scratch  string
	env      []string
	tags     string
	warnings bool
	linters  string   // golangci-lint's
	config   []string // pairs of old and new text for the example's .golangci.yml
}

func (h host) open(t *testing.T, files []txtar.File) *checkout {
	t.Helper()
	return &checkout{host: h, t: t, root: Lay(t, files), scratch: t.TempDir(), linters: "idlint"}
}

func (s *checkout) golangciConfig() string {
	text := readFile(s.t, Checkout, ".golangci.example.yml")
	text = replaced(s.t, text, append(s.config, "warnings: false", "warnings: "+strconv.FormatBool(s.warnings))...)
	Write(s.t, s.scratch, txtar.File{Name: ".golangci.yml", Data: []byte(text)})
	return filepath.Join(s.scratch, ".golangci.yml")
}

type outcome struct {
	code     int
	output   string
	findings []Finding
}

var findingLine = regexp.MustCompile(`(?m)^(.+\.go):(\d+):(\d+): (warning: )?(.* \[(\w+/\w+)\])(?: \(idlint\))?\r?$`)

// run runs the host in a directory of the repository.
func (s *checkout) run(dir string, args ...string) outcome {
	s.t.Helper()
	return s.execute(dir, append(s.command(s), args...)...)
}

func (s *checkout) execute(dir string, command ...string) outcome {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), command[0], command[1:]...)
	cmd.Dir = filepath.Join(s.root, dir)
	cmd.Env = append(cmd.Environ(), "IDLINT_WARNINGS="+strconv.FormatBool(s.warnings),
		"IDLINT_CACHE="+filepath.Join(s.scratch, "idlint"), "GOLANGCI_LINT_CACHE="+filepath.Join(s.scratch, "golangci"))
	cmd.Env = append(cmd.Env, s.env...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatal(err)
	}
	result := outcome{code: cmd.ProcessState.ExitCode(), output: string(out)}
	for _, match := range findingLine.FindAllStringSubmatch(result.output, -1) {
		f := Finding{File: match[1], Level: "error", Text: match[5], Rule: match[6]}
		if !filepath.IsAbs(f.File) {
			f.File = filepath.Join(cmd.Dir, f.File)
		}
		f.File = filepath.ToSlash(strings.TrimPrefix(f.File, s.root+string(filepath.Separator)))
		f.Line, _ = strconv.Atoi(match[2])
		f.Column, _ = strconv.Atoi(match[3])
		if match[4] != "" {
			f.Level = "warning"
		}
		result.findings = append(result.findings, f)
	}
	return result
}

// check runs the host, and ends the test unless the exit code is the one for what it showed.
func (s *checkout) check(dir string, args ...string) []Finding {
	s.t.Helper()
	result, code := s.run(dir, args...), 0
	if len(result.findings) > 0 {
		code = s.findings
	}
	if result.code != code {
		s.t.Fatalf("%s exited %d after %d findings:\n%s", s.name, result.code, len(result.findings), result.output)
	}
	return result.findings
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// replaced applies pairs of old and new text, each of which must occur.
func replaced(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("there is no %q in:\n%s", pairs[i], text)
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}
