// Package rule is how a rule is declared and reports. It is all that stands between a rule and its host.
package rule

import (
	"embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/link"
)

// A Rule is one thing that idlint reports. Its levels are in package policy.
type Rule struct {
	Name string // analyzer/rule
	// Doc is Markdown, from the family's Docs. Its first paragraph is a one-sentence summary.
	Doc string
	// Check looks at one package, if the rule is on there. It is nil for a rule that reads no Go.
	Check func(*Pass)
	// Link, if set, looks at the registry and at what all packages yielded together.
	Link link.Check
	// Needs, if set, returns the policy key without which the rule has nothing to work with, or "".
	Needs func(*policy.Policy, *policy.Service) string
	// Reads is what the rule looks at.
	Reads Material
}

// A Material is what a rule looks at.
type Material int

const (
	Code Material = iota
	Routes
	Tables
)

// Misses returns what a service has none of, so that the rule had nothing to look at there, or "".
func (r *Rule) Misses(c *record.Coverage) string {
	switch {
	case r.Reads == Routes && c.PublicRoutes == 0:
		return "public routes"
	case r.Reads == Tables && c.Tables == 0:
		return "tables"
	case r.Reads == Code && c.Files == 0:
		return "Go files"
	}
	return ""
}

// NeedsRegistry is [Rule.Needs] for the rules that look prefixes up.
func NeedsRegistry(pol *policy.Policy, service *policy.Service) string {
	if pol.Registry.Present || service.RequireRegistry {
		return ""
	}
	return "prefixes.registry or entities"
}

// Lacks returns the policy key for want of which the rule is idle in a service where it is on, or "".
func (r *Rule) Lacks(pol *policy.Policy, service *policy.Service) string {
	if r.Needs == nil || service.Levels[r.Name] == policy.Off {
		return ""
	}
	return r.Needs(pol, service)
}

// Summary is the first paragraph of the rule's documentation, on one line.
func (r *Rule) Summary() string {
	first, _, _ := strings.Cut(strings.ReplaceAll(r.Doc, "\r", ""), "\n\n")
	return strings.Join(strings.Fields(first), " ")
}

// A Family is the rules of one analyzer, with its checks that only the standalone driver can run.
type Family struct {
	Name  string
	Title string
	Rules []*Rule
	Docs  embed.FS // has the Doc of the rule analyzer/name in name.md

	// Record, if set, adds to the result what a package holds, whatever the rules' levels.
	Record func(*Pass)
	// Wants reports whether CheckFiles reads the file at a relative path.
	Wants func(pol *policy.Policy, path string) bool
	// CheckFiles looks at files that are not Go, whatever the rules' levels. Its result
	// depends on nothing but the policy and those files.
	CheckFiles func(*FilePass) error
}

// Analyzer returns a new [Analyzer] that runs the family's rules.
func (f *Family) Analyzer() *analysis.Analyzer {
	doc := f.Title + "\n"
	for _, r := range f.Rules {
		text, _ := f.Docs.ReadFile(path.Base(r.Name) + ".md") // a test holds every rule to its sections
		r.Doc = string(text)
		doc += fmt.Sprintf("\n%s: %s", r.Name, r.Summary())
	}
	return Analyzer(f.Name, doc, f.run)
}

func (f *Family) run(pass *Pass) {
	pass.Flow.Lock()
	defer pass.Flow.Unlock()
	for _, r := range f.Rules {
		if r.Check != nil && pass.Scope.Service.Levels[r.Name] != policy.Off {
			pass.rule = r.Name
			r.Check(pass)
		}
	}
	pass.Publish(pass.Result.Findings, f.Name)
}

// A FilePass gives a family the files that are not Go.
type FilePass struct {
	Policy *policy.Policy
	Paths  []string        // relative and sorted: those that the family Wants
	Result *record.Package // takes findings, directives and counts; findings of rules that are off are dropped later
}

// Read returns the text of the file at a relative path, unless it has more bytes than limit.
func (p *FilePass) Read(rel string, limit int64) (string, error) {
	text, err := source.ReadText(p.Policy.Files, p.Policy.Abs(rel), limit)
	if errors.Is(err, source.ErrNotText) {
		err = nil // a dump may hold any byte
	}
	return text, err
}
