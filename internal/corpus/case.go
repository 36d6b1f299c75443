// Package corpus lays out and checks the small repositories that idlint is tested on. Only tests import it.
//
// A case is a txtar archive under testdata/corpus/ANALYZER. Its header says in words what it is about,
// and may hold these lines:
//
//	rules: A B/C    compare these analyzers and rules, or "all"; by default, the folder's analyzer
//	dir: PATH       run there, not at the root
//	standalone: WHY leave the case out of the comparison between hosts, as when it does not compile
//	linked: WHY     the other hosts may find less than the command, though nothing else
//
// A line that should have a finding ends in a comment that holds "want RULE", in the file's own
// syntax. Several rules may be listed, and RULE:warning or RULE:error also fixes the level.
// After a rule, message="…" and fix="…" give a piece of the finding's message or of its fix, and
// subject="…" its whole baseline subject, each as a Go string. The comment is removed before the case is run.
package corpus

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/config/policy"
)

// A Case is a repository and the findings that it should have.
type Case struct {
	Name  string       // folder/name
	Rules []string     // the analyzers and rules that are compared; nil for all
	Dir   string       // where to run, relative to the root
	Files []txtar.File // without their markers
	Wants []Want
	// Standalone is why the other hosts cannot give the same findings, or empty.
	Standalone string
	// Linked is why the other hosts may miss some of them, or empty.
	Linked string
}

// A Want is one expected finding.
type Want struct {
	File  string
	Line  int
	Rule  string
	Level string // error, warning, or empty for either
	// Message and Fix are pieces of the finding's, and Subject is its whole subject. An empty one fits any.
	Message, Subject, Fix string
}

func (w Want) fits(f Finding) bool {
	return w.File == f.File && w.Line == f.Line && w.Rule == f.Rule && (w.Level == "" || w.Level == f.Level) &&
		strings.Contains(f.Text, w.Message) && (w.Subject == "" || w.Subject == f.Subject) && strings.Contains(f.Fix, w.Fix)
}

const pinSyntax = ` +(message|subject|fix)=("(?:[^"\\]|\\.)*")`

var (
	pin         = regexp.MustCompile(pinSyntax)
	wanted      = regexp.MustCompile(` +(\w+/\w+)(?::(error|warning))?(?:` + pinSyntax + `)*`)
	marker      = regexp.MustCompile(`[ \t]*(?://|--|#|<!--|/\*|\{\{/\*) ?want((?:` + wanted.String() + `)+) *(?:-->|\*/|\*/\}\})?[ \t]*$`)
	strayMarker = regexp.MustCompile(`\bwant +\w+/\w+`)
)

// Parse reads the case with the name folder/name.
func Parse(name string, content []byte) (*Case, error) {
	archive := txtar.Parse(content)
	c := &Case{Name: name, Dir: "."}
	if folder := path.Dir(name); slices.Contains(policy.RuleAndAnalyzerNames(), folder) {
		c.Rules = []string{folder}
	}
	if err := c.readHeader(string(archive.Comment)); err != nil {
		return nil, err
	}
	for _, file := range archive.Files {
		lines := strings.Split(string(file.Data), "\n")
		for i := range lines {
			var err error
			if lines[i], err = c.takeMarker(file.Name, i+1, lines[i]); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file.Name, i+1, err)
			}
		}
		c.Files = append(c.Files, txtar.File{Name: file.Name, Data: []byte(strings.Join(lines, "\n"))})
	}
	return c, nil
}

func (c *Case) readHeader(header string) error {
	for line := range strings.Lines(header) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); {
		case key == "standalone":
			c.Standalone = value
		case key == "linked":
			c.Linked = value
		case key == "dir":
			c.Dir = value
		case key == "rules" && value == "all":
			c.Rules = nil
		case key == "rules":
			c.Rules = strings.Fields(value)
		}
	}
	for _, name := range c.Rules {
		if !slices.Contains(policy.RuleAndAnalyzerNames(), name) {
			return fmt.Errorf("the header names the unknown rule %s", name)
		}
	}
	return nil
}

// takeMarker records what a line wants, and returns the line without its marker.
func (c *Case) takeMarker(file string, number int, line string) (string, error) {
	text := strings.TrimSuffix(line, "\r")
	match := marker.FindStringSubmatch(text)
	if match == nil {
		if stray := strayMarker.FindString(text); stray != "" {
			return "", fmt.Errorf("%q is not in a comment that ends the line", stray)
		}
		return line, nil
	}
	for _, fields := range wanted.FindAllStringSubmatch(match[1], -1) {
		name := fields[1]
		if !slices.Contains(policy.RuleNames(), name) || !c.Compares(name) {
			return "", fmt.Errorf("%s is no rule that this case compares; check the name, or the header's rules line", name)
		}
		w := Want{File: file, Line: number, Rule: name, Level: fields[2]}
		pinned := map[string]*string{"message": &w.Message, "subject": &w.Subject, "fix": &w.Fix}
		for _, given := range pin.FindAllStringSubmatch(fields[0], -1) {
			text, err := strconv.Unquote(given[2])
			if err != nil {
				return "", fmt.Errorf("%s is no Go string", given[2])
			}
			*pinned[given[1]] = text
		}
		c.Wants = append(c.Wants, w)
	}
	return strings.TrimSuffix(text, match[0]) + line[len(text):], nil
}

// Compares reports whether the case says where a rule has findings.
func (c *Case) Compares(rule string) bool {
	return c.Rules == nil || slices.Contains(c.Rules, rule) || slices.Contains(c.Rules, path.Dir(rule))
}

// Mismatches lists the findings that the case does not want, and those that it wants and lacks.
func (c *Case) Mismatches(findings []Finding) []string {
	var list []string
	missing := slices.Clone(c.Wants)
	for _, f := range findings {
		i := slices.IndexFunc(missing, func(w Want) bool { return w.fits(f) })
		if i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if c.Compares(f.Rule) {
			list = append(list, "unwanted: "+f.String()+f.Details.String())
		}
	}
	for _, w := range missing {
		list = append(list, fmt.Sprintf("missing:  %+v", w))
	}
	return list
}
