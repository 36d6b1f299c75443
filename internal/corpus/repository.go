package corpus

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// Module is the path of a repository that has no go.mod of its own.
const Module = "example.com/app"

// Checkout is the root of idlint's own source, which holds the directory that a test starts in.
var Checkout = func() string {
	dir, _ := os.Getwd()
	return source.Nearest(dir, filepath.Join("testdata", "corpus"))
}()

// A Finding is an open finding as a user sees it.
type Finding struct {
	File         string // relative to the repository's root, with forward slashes
	Line, Column int
	Rule         string
	Level        string // error or warning
	Text         string // ends with the rule's name in brackets
	Details
}

// Details are what only the standalone driver tells of a finding.
type Details struct {
	Declaration, Subject string // as a baseline stores them
	Fix                  string // its title and its edits
}

func (d Details) String() string {
	text := fmt.Sprintf("\n\tin %q, about %q", d.Declaration, d.Subject)
	if d.Fix != "" {
		text += "\n\tfix: " + d.Fix
	}
	return text
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", f.File, f.Line, f.Column, f.Level, f.Text)
}

// Check lays out a repository and returns its open findings. It ends the test if idlint cannot do its job.
func Check(t testing.TB, files []txtar.File) []Finding {
	t.Helper()
	root := Lay(t, files)
	findings, err := Findings(t, root, ".")
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// Lay writes a repository to a temporary directory, and returns that with links resolved.
// With no go.mod it is [Module]. Then, and for each go.mod that has no go line,
// it has the requirements of testdata/fixtures.
func Lay(t testing.TB, files []txtar.File) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(files, isGoMod) {
		files = append(slices.Clone(files), txtar.File{Name: "go.mod", Data: []byte("module " + Module + "\n")})
	}
	for _, file := range files {
		complete, err := withRequirements(file)
		if err != nil {
			t.Fatal(err)
		}
		Write(t, root, complete...)
	}
	return root
}

// Write saves files under root.
func Write(t testing.TB, root string, files ...txtar.File) {
	t.Helper()
	for _, file := range files {
		name := filepath.Join(root, filepath.FromSlash(file.Name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, file.Data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func isGoMod(file txtar.File) bool { return path.Base(file.Name) == "go.mod" }

// withRequirements returns the files that stand for one: itself, or a completed go.mod and its go.sum.
func withRequirements(file txtar.File) ([]txtar.File, error) {
	if !isGoMod(file) {
		return []txtar.File{file}, nil
	}
	given, err := modfile.Parse(file.Name, file.Data, nil)
	if err != nil || given.Go != nil {
		return []txtar.File{file}, err
	}
	shared, err := fixtures()
	return []txtar.File{
		{Name: file.Name, Data: slices.Concat(file.Data, shared.requirements)},
		{Name: path.Join(path.Dir(file.Name), "go.sum"), Data: shared.sums},
	}, err
}

type sharedModule struct{ requirements, sums []byte }

var fixtures = sync.OnceValues(func() (sharedModule, error) {
	dir := filepath.Join(Checkout, "testdata", "fixtures")
	content, modErr := os.ReadFile(filepath.Join(dir, "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(dir, "go.sum"))
	module, parseErr := modfile.Parse("go.mod", content, nil)
	if err := errors.Join(modErr, sumErr, parseErr); err != nil {
		return sharedModule{}, err
	}
	if err := module.AddReplace(catalog.Generator, "", filepath.Join(Checkout, "ids"), ""); err != nil {
		return sharedModule{}, err
	}
	module.Syntax.Stmt = slices.DeleteFunc(module.Syntax.Stmt, func(s modfile.Expr) bool { return s == module.Module.Syntax })
	return sharedModule{modfile.Format(module.Syntax), sums}, nil
})

// Findings runs the standalone driver in a directory of the repository at root, and then under each nested policy.
func Findings(t testing.TB, root, dir string) ([]Finding, error) {
	s := session.Session{Files: source.Disk{}, Dir: filepath.Join(root, dir)}
	req, err := s.Request(nil)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	var errs []error
	err = s.Check(t.Context(), req, func(req driver.Request, result *record.Run) {
		for _, e := range result.Errors {
			errs = append(errs, fmt.Errorf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message))
		}
		for _, f := range result.Findings {
			if f.Status == finding.Open {
				findings = append(findings, asSeen(root, req.Policy, f))
			}
		}
	})
	return findings, errors.Join(append(errs, err)...)
}

func asSeen(root string, pol *policy.Policy, f finding.Finding) Finding {
	level := "warning"
	if f.Fails() {
		level = "error"
	}
	details := Details{Declaration: f.Declaration, Subject: f.Subject}
	if f.Fix != nil {
		details.Fix = f.Fix.Title
		for _, edit := range f.Fix.Edits {
			details.Fix += fmt.Sprintf("; bytes %d-%d become %q", edit.Start, edit.End, edit.Text)
		}
	}
	return Finding{source.Relative(root, pol.Abs(f.File)), f.Line, f.Column, f.Rule, level, f.Text(), details}
}
