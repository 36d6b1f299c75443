package display

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Table is rows of plain text, of which the first is the heading.
type Table [][]string

// A Style is how a document of tables is written: for a terminal, or in Markdown.
type Style struct {
	Heading string // what stands before one
	Line    func(string) string
	Table   func(Table) string
}

var (
	AsText     = Style{"", Line, Table.Text}
	AsMarkdown = Style{"## ", Markdown, Table.Markdown}
)

// Text returns the table with its columns aligned.
func (t Table) Text() string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(Line(cell)))
		}
	}
	var b strings.Builder
	for _, row := range t {
		var line string
		for i, cell := range row {
			cell = Line(cell)
			line += cell + strings.Repeat(" ", widths[i]-Width(cell)+2)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// Markdown returns the table in GitHub's Markdown.
func (t Table) Markdown() string {
	var b strings.Builder
	for i, row := range t {
		for _, cell := range row {
			b.WriteString("| " + Markdown(cell) + " ")
		}
		b.WriteString("|\n")
		if i == 0 {
			b.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return b.String()
}

// Width returns how many cells of a terminal some text without control characters takes.
func Width(text string) int {
	cells := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
