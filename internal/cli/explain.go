package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

func (a *app) explainCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "explain RULE | FILE:LINE",
		Short: "Show a rule's reason and examples, or how a line came by its findings",
		Long: `Show a rule's reason, a bad and a good example, and its options.
An analyzer's name shows all of its rules. Piped, the text is Markdown.

Given a line, show its findings, baselined and ignored ones too: how each value
got there, and what set its level. With none, say whether the file was checked.`,
		Example:           "  idlint explain noinlineuuid/mint\n  idlint explain shop/order.go:42",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRules,
		RunE: func(cmd *cobra.Command, args []string) error {
			if place := placeSyntax().FindStringSubmatch(args[0]); place != nil {
				return a.explainLine(cmd.Context(), &f, place[1], place[2])
			}
			if source.IsFile(source.Disk{}, a.abs(args[0])) {
				return fmt.Errorf("%s is a file; name a line of it, as in %[1]s:1", args[0])
			}
			return a.explainRule(args[0])
		},
	}
	f.bindRun(cmd)
	return cmd
}

func (a *app) explainRule(given string) error {
	// Brackets come along when the name is copied from a finding.
	name := strings.ToLower(strings.Trim(given, "[]"))
	var docs []string
	for _, r := range analyzers.Rules() {
		if analyzer, short, _ := strings.Cut(r.Name, "/"); name == r.Name || name == analyzer || name == short {
			docs = append(docs, "# "+r.Name+"\n\n"+strings.TrimSpace(strings.ReplaceAll(r.Doc, "\r", ""))+"\n")
		}
	}
	if docs == nil {
		return unknown("rule", given, policy.RuleAndAnalyzerNames())
	}
	text := strings.Join(docs, "\n")
	if isTerminal(a.stdout) {
		text = paintMarkdown(text, paletteFor(a.stdout))
	}
	return a.print(text)
}

// paintMarkdown shows headings in bold and code indented, without their markup.
func paintMarkdown(markdown string, palette display.Palette) string {
	var b strings.Builder
	inCode := false
	for line := range strings.SplitSeq(strings.TrimSuffix(markdown, "\n"), "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
			continue
		case inCode:
			line = palette.Paint(display.Cyan, strings.ReplaceAll("\t"+line, "\t", "    "))
		case strings.HasPrefix(line, "#"):
			line = palette.Paint(display.Bold, strings.TrimLeft(line, "# "))
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
