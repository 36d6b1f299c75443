package analyzers_test

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/corpus"
	"github.com/idlint/idlint/internal/suite/rule"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestEveryRuleHasALevel(t *testing.T) {
	var declared []string
	for _, r := range analyzers.Rules() {
		declared = append(declared, r.Name)
	}
	if want := policy.RuleNames(); !slices.Equal(declared, want) {
		t.Errorf("the analyzers declare\n%q\nbut the policy knows\n%q", declared, want)
	}
}

var (
	headings = []string{"Why", "Bad", "Good", "Stays quiet on", "Options"}
	heading  = regexp.MustCompile(`(?m)^## (.*)\n`)
	block    = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
)

// docOf returns a rule's documentation with the line ends of the repository, whatever git made of them.
func docOf(r *rule.Rule) string { return strings.ReplaceAll(r.Doc, "\r\n", "\n") }

// sections returns the text under each heading. It ends the test if the page has another shape than every rule's.
func sections(t *testing.T, r *rule.Rule) map[string]string {
	t.Helper()
	texts := heading.Split(docOf(r), -1)
	summary := r.Summary()
	if !strings.HasPrefix(summary, "Reports ") || !strings.HasSuffix(summary, ".") || strings.Contains(summary, ". ") ||
		strings.Contains(strings.TrimSpace(texts[0]), "\n\n") {
		t.Errorf("the page must open with one sentence that starts with Reports, not %q", texts[0])
	}
	var found []string
	byHeading := map[string]string{}
	for i, match := range heading.FindAllStringSubmatch(docOf(r), -1) {
		found, byHeading[match[1]] = append(found, match[1]), texts[i+1]
		if strings.TrimSpace(texts[i+1]) == "" {
			t.Errorf("nothing stands under %s", match[1])
		}
	}
	if !slices.Equal(found, headings) {
		t.Fatalf("the headings are %q, want %q", found, headings)
	}
	return byHeading
}

// withExample returns the files with a section's fenced blocks laid over them.
func withExample(t *testing.T, files []txtar.File, section string) []txtar.File {
	t.Helper()
	blocks := block.FindAllStringSubmatch(section, -1)
	if blocks == nil {
		t.Fatalf("there is no example in %q", section)
	}
	for _, match := range blocks {
		label, content := strings.Fields(match[1]), match[2]
		if len(label) != 2 {
			t.Fatalf("a block is labelled %q, want a language and a file name", match[1])
		}
		file := txtar.File{Name: label[1], Data: []byte(content)}
		if path.Ext(file.Name) == ".go" {
			if formatted, err := format.Source(file.Data); err != nil || string(formatted) != content {
				t.Errorf("%s is not as gofmt leaves it (%v)", file.Name, err)
			}
		}
		files = append(slices.DeleteFunc(slices.Clone(files), func(f txtar.File) bool { return f.Name == file.Name }), file)
	}
	return files
}

// emptyRepository has the one package without which an example in SQL alone could not be checked.
var emptyRepository = []txtar.File{{Name: "internal/empty/empty.go", Data: []byte("package empty\n")}}

// TestExamples runs each page's examples. The check fails on one that does not compile.
func TestExamples(t *testing.T) {
	for _, r := range analyzers.Rules() {
		t.Run(r.Name, func(t *testing.T) {
			t.Parallel()
			page := sections(t, r)
			bad := withExample(t, emptyRepository, page["Bad"])
			findings := corpus.Check(t, bad)
			if !slices.ContainsFunc(findings, func(f corpus.Finding) bool { return f.Rule == r.Name }) {
				t.Errorf("the bad example has no finding of this rule, only %q", findings)
			}
			for _, f := range corpus.Check(t, withExample(t, bad, page["Good"])) {
				t.Errorf("the good example has the finding %s", f)
			}
		})
	}
}

func TestManualIsCurrent(t *testing.T) {
	file, want := filepath.Join(corpus.Checkout, "docs", "rules.md"), manual(t)
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/rules.md is stale; run go test ./analyzers -update")
	}
}

const introduction = `<!-- Generated from the Markdown files under analyzers/ by go test ./analyzers -update. -->

# Rules

This is each rule's level under each preset. A policy can change any of them.
` + "`idlint rules` shows the levels in your repository, and `idlint explain RULE` one section of this page.\n\n"

func manual(t *testing.T) string {
	var b strings.Builder
	b.WriteString(introduction + levelTable(t))
	for _, r := range analyzers.Rules() {
		// A rendered block hides its label, so the file's name goes above it.
		page := block.ReplaceAllStringFunc(heading.ReplaceAllString(docOf(r), "#$0"), func(text string) string {
			fence, rest, _ := strings.Cut(text, "\n")
			if language, name, named := strings.Cut(fence, " "); named {
				return fmt.Sprintf("`%s`:\n\n%s\n%s", name, language, rest)
			}
			return text
		})
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", r.Name, strings.TrimSpace(page))
	}
	return b.String()
}

func levelTable(t *testing.T) string {
	others := slices.DeleteFunc(policy.PresetNames(), func(name string) bool { return name == policy.DefaultPreset })
	presets := append([]string{policy.DefaultPreset}, others...)
	var columns []map[string]policy.Level
	for _, preset := range presets {
		pol, err := policy.Load(source.Disk{}, corpus.Lay(t, []txtar.File{{Name: ".idlint.yml", Data: []byte("preset: " + preset + "\n")}}), "")
		if err != nil {
			t.Fatal(err)
		}
		columns = append(columns, pol.ServiceAt(".").Levels)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "| Rule | `%s` |\n|---|%s\n", strings.Join(presets, "` | `"), strings.Repeat("---|", len(presets)))
	for _, r := range analyzers.Rules() {
		fmt.Fprintf(&b, "| [`%s`](#%s) |", r.Name, strings.ReplaceAll(r.Name, "/", ""))
		for _, levels := range columns {
			fmt.Fprintf(&b, " %s |", levels[r.Name])
		}
		b.WriteString("\n")
	}
	return b.String()
}
