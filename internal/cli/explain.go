package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/policy"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain RULE",
		Short:             "Show a rule's reason, a bad and a good example, and its options",
		Long:              "Show a rule's reason, a bad and a good example, and its options.\nAn analyzer's name shows all of its rules. Piped, the text is Markdown.",
		Example:           "  idlint explain noinlineuuid/mint",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRules,
		RunE: func(_ *cobra.Command, args []string) error {
			// Brackets come along when the name is copied from a finding.
			name := strings.ToLower(strings.Trim(args[0], "[]"))
			var docs []string
			for _, r := range analyzers.Rules() {
				if analyzer, short, _ := strings.Cut(r.Name, "/"); name == r.Name || name == analyzer || name == short {
					docs = append(docs, "# "+r.Name+"\n\n"+strings.TrimSpace(strings.ReplaceAll(r.Doc, "\r", ""))+"\n")
				}
			}
			if docs == nil {
				return unknown("rule", args[0], policy.RuleAndAnalyzerNames())
			}
			text := strings.Join(docs, "\n")
			if isTerminal(a.stdout) {
				text = paintMarkdown(text, paletteFor(a.stdout))
			}
			return a.print(text)
		},
	}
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
