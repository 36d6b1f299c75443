package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
)

// writeGitHub gives workflow commands, the gravest first since GitHub shows only a few, and then the summary.
func writeGitHub(r *Report) string {
	var b strings.Builder
	for _, p := range r.Problems {
		place := ""
		if p.File != "" {
			place = fmt.Sprintf("file=%s,line=%d,", githubProperty(source.Relative(r.Repository, p.File)), max(p.Line, 1))
		}
		fmt.Fprintf(&b, "::error %stitle=idlint could not do its job::%s\n", place, githubData(display.Lines(p.Message)))
	}
	var lines sourceLines
	for _, f := range r.gravestFirst() {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Line, max(f.Line, f.EndLine))
		if f.EndLine <= f.Line { // GitHub takes no columns with several lines
			start, end := lines.columns(f)
			span += fmt.Sprintf(",col=%d,endColumn=%d", start, end)
		}
		fmt.Fprintf(&b, "::%s file=%s,%s,title=%s::%s\n",
			f.level().github, githubProperty(source.Relative(r.Repository, f.Path)), span, githubProperty(f.Rule), githubData(display.Line(f.Text())))
	}
	return b.String() + r.SummaryText()
}

func githubData(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text)
}

func githubProperty(text string) string {
	return display.Line(strings.NewReplacer(":", "%3A", ",", "%2C").Replace(githubData(text)))
}

func (r *Report) gravestFirst() []Finding {
	return slices.SortedStableFunc(slices.Values(r.Findings), func(a, b Finding) int {
		return slices.Index(levels, a.level()) - slices.Index(levels, b.level())
	})
}

// maxJobSummary leaves room below the 1 MiB past which GitHub drops a step's summary.
const maxJobSummary = 900 << 10

// JobSummary returns the report as Markdown for a GitHub job's summary, which can hold what the annotations cannot.
func (r *Report) JobSummary() string {
	var b strings.Builder
	b.WriteString("## idlint\n\n" + r.headline() + "\n\n")
	for _, note := range r.Summary.notes() {
		b.WriteString(display.Markdown(note) + "\n\n")
	}
	table := display.Table{{"Place", "Level", "Rule", "Message"}}
	for _, p := range r.Problems {
		table = append(table, []string{"", "problem", "", strings.Join(strings.Fields(p.Text(r.Repository)), " ")})
	}
	for _, f := range r.gravestFirst() {
		table = append(table, []string{source.Position{File: f.Path, Line: f.Line}.From(r.Repository), f.level().name, f.Rule, f.Message})
	}
	if len(table) == 1 {
		return b.String()
	}
	rows := table.Markdown()
	if len(rows) > maxJobSummary {
		cut := strings.LastIndexByte(rows[:maxJobSummary], '\n') + 1
		rows = rows[:cut] + fmt.Sprintf("\nAnd %d more: run idlint to see them all.\n", strings.Count(rows[cut:], "\n"))
	}
	return b.String() + rows + "\n"
}
