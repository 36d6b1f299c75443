package internal_test

import (
	"bytes"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/idlint/idlint/"

// layers lists the groups of packages. Each may import only itself and those before it.
var layers = []string{"base", "know", "config", "result", "flow", "model", "suite", "analyzers", "host", "workflow", "cli"}

// barred lists what a group may not import, although that comes before it.
var barred = map[string][]string{"flow": {"know", "config", "result"}}

// forbidden lists what the code of a group, comments aside, may not say.
var forbidden = []struct {
	groups []string
	text   *regexp.Regexp
	why    string
	except []string
}{
	{[]string{"flow"}, regexp.MustCompile(`(?i)url|slug|secret|uuid|route|prefix`), "the engine knows no domain", nil},
	{[]string{"model"}, regexp.MustCompile(`result/(finding|judge|report)"|\.Report\w*\(`), "a model reports nothing", nil},
	{[]string{"model", "analyzers"}, regexp.MustCompile(`source\.(Disk|Read\w+|Walk)\b`), "files come through the pass", nil},
	{[]string{"analyzers"}, regexp.MustCompile(`\.Host\b`), "a rule does not know its host", nil},
	{layers, hiddenAssignment, "an if header assigns nothing but an error that it tests", nil},
	{
		layers, regexp.MustCompile(`\bos\.(Open|Read(File|Dir)|DirFS)\(|filepath\.(Walk|Glob)`), "only package source opens a repository's files",
		[]string{"internal/base/source", "internal/host/driver/cache", "internal/host/cachekey", "internal/host/vet"}, // these read their own
	},
}

// hiddenAssignment matches `if x = f(); x > 0`, and neither `if x := f(); …` nor `if x, err = f(); err != nil`.
var hiddenAssignment = regexp.MustCompile(`\bif [\w.\[\], ]*([^r\W]|[^r]r|[^e]rr|\]) [-+|]?= [^;\n]*;`)

var comment = regexp.MustCompile(`(?m)(^|\s)//.*$`)

const maxPackageLines = 3000

func groupOf(importPath string) string {
	group, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(importPath, module), "internal/"), "/")
	return group
}

func TestLayers(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports}, "./...", "../analyzers/...")
	if err != nil || len(all) < len(layers) {
		t.Fatalf("%d packages, and the error %v", len(all), err)
	}
	for _, pkg := range all {
		if len(pkg.GoFiles) == 0 || groupOf(pkg.PkgPath) == "corpus" { // tests, and their harness
			continue
		}
		checkImports(t, pkg)
		checkText(t, pkg)
	}
}

func checkImports(t *testing.T, pkg *packages.Package) {
	group := groupOf(pkg.PkgPath)
	if !slices.Contains(layers, group) {
		t.Errorf("%s is in no layer", pkg.PkgPath)
	}
	isAnalyzer := func(importPath string) bool { return path.Dir(importPath) == module+"analyzers" }
	for imported := range pkg.Imports {
		if !strings.HasPrefix(imported, module) {
			continue
		}
		rank := slices.Index(layers, groupOf(imported))
		siblings := isAnalyzer(pkg.PkgPath) && isAnalyzer(imported)
		if rank < 0 || rank > slices.Index(layers, group) || slices.Contains(barred[group], groupOf(imported)) || siblings {
			t.Errorf("%s may not import %s", pkg.PkgPath, imported)
		}
	}
}

func checkText(t *testing.T, pkg *packages.Package) {
	lines := 0
	for _, file := range pkg.GoFiles {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines += bytes.Count(text, []byte("\n"))
		code := comment.ReplaceAll(text, nil)
		for _, rule := range forbidden {
			applies := slices.Contains(rule.groups, groupOf(pkg.PkgPath)) && !slices.Contains(rule.except, strings.TrimPrefix(pkg.PkgPath, module))
			if found := rule.text.Find(code); applies && found != nil {
				t.Errorf("%s says %s, but %s", file, found, rule.why)
			}
		}
	}
	if lines > maxPackageLines {
		t.Errorf("%s has %d lines; split it", pkg.PkgPath, lines)
	}
}
