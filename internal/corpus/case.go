// Package corpus lays out and checks the small repositories that idlint is tested on. Only tests import it.
//
// A case is a txtar archive under testdata/corpus/ANALYZER. Its header says in words what it is about,
// and may hold these lines:
//
//	rules: A B/C    compare these analyzers and rules, or "all"; by default, the folder's analyzer
//	dir: PATH       run there, not at the root
//	standalone: WHY leave the case out of the comparison between hosts, as when it does not compile
//
// A line that should have a finding ends in a comment that holds "want RULE", in the file's own
// syntax. Several rules may be listed, and RULE:warning or RULE:error also fixes the level.
// The comment is removed before the case is run.
package corpus

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/policy"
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
}

// A Want is one expected finding.
type Want struct {
	File  string
	Line  int
	Rule  string
	Level string // error, warning, or empty for either
}

var (
	marker      = regexp.MustCompile(`[ \t]*(?://|--|#|<!--|/\*|\{\{/\*) ?want((?: +\w+/\w+(?::error|:warning)?)+) *(?:-->|\*/|\*/\}\})?[ \t]*$`)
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
	for _, field := range strings.Fields(match[1]) {
		name, level, _ := strings.Cut(field, ":")
		if !slices.Contains(policy.RuleNames(), name) || !c.Compares(name) {
			return "", fmt.Errorf("%s is no rule that this case compares; check the name, or the header's rules line", name)
		}
		c.Wants = append(c.Wants, Want{file, number, name, level})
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
		i := slices.IndexFunc(missing, func(w Want) bool {
			return w.File == f.File && w.Line == f.Line && w.Rule == f.Rule && (w.Level == "" || w.Level == f.Level)
		})
		if i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if c.Compares(f.Rule) {
			list = append(list, "unwanted: "+f.String())
		}
	}
	for _, w := range missing {
		list = append(list, strings.TrimSpace(fmt.Sprintf("missing:  %s:%d: %s %s", w.File, w.Line, w.Rule, w.Level)))
	}
	return list
}
