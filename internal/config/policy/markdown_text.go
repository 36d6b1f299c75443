package policy

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
)

type markdownFile struct {
	name    string
	content []byte
	locate  func(offset int) (line, column int)
	inlines parser.Parser
}

var (
	delimiterRow = lazy.Regexp(`^[\s>]*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$`)
	nesting      = lazy.Regexp(`^(\s*(>|[-+*]\s|\d+[.)]\s))*`)
	gapLine      = lazy.Regexp(`^\s*(<!--.*-->\s*)?$`)
	referenceUse = lazy.Regexp(`\[([^\[\]]+)\](\[[^\[\]]*\])`)
)

// prepareMarkdown checks the limits, and turns empty lines and comments between two rows into empty rows.
// Markdown would end the table there, and the rows below would be lost in silence.
func (l *loader) prepareMarkdown(file, content string) (*markdownFile, bool) {
	lines := strings.Split(content, "\n")
	if len(lines) > maxMarkdownLines {
		l.addf(source.Position{File: file, Line: maxMarkdownLines + 1}, "the registry has more than %d lines; split it", maxMarkdownLines)
		return nil, false
	}
	lastRow := -1 // unless text other than a gap has followed it
	for i, line := range lines {
		pipes := strings.Count(line, "|")
		if len(nesting().FindString(line)) > maxMarkdownDepth ||
			pipes > 0 && len(line) > maxMarkdownLine || pipes > maxMarkdownColumns+1 && delimiterRow().MatchString(line) {
			l.addf(source.Position{File: file, Line: i + 1}, "the line is nested too deep, or is a row of more than %d bytes or %d columns; shorten it", maxMarkdownLine, maxMarkdownColumns)
			return nil, false
		}
		heading := i+1 < len(lines) && strings.Contains(lines[i+1], "|") && delimiterRow().MatchString(lines[i+1])
		switch {
		case gapLine().MatchString(line):
		case lastRow >= 0 && !heading && (strings.HasPrefix(strings.TrimSpace(line), "|") || pipes > 0 && pipes == strings.Count(lines[lastRow], "|")):
			for gap := lastRow + 1; gap < i; gap++ {
				lines[gap] = line[:len(line)-len(strings.TrimLeft(line, " \t"))] + "||"
			}
			lastRow = i
		case pipes > 0 && (lastRow == i-1 && i > 0 || delimiterRow().MatchString(line)):
			lastRow = i
		default:
			lastRow = -1
		}
	}
	doc := &markdownFile{name: file, inlines: parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(extension.NewStrikethroughParser(), 500))...),
	)}
	doc.content = []byte(strings.Join(lines, "\n") + "\n")
	doc.locate = source.Locator(doc.content)
	return doc, true
}

// position returns where a cell that is not empty begins.
func (doc *markdownFile) position(cell ast.Node) source.Position {
	line, column := doc.locate(cell.Lines().At(0).Start)
	return source.Position{File: doc.name, Line: line, Column: column}
}

func (doc *markdownFile) source(cell ast.Node) string { return string(cell.Lines().Value(doc.content)) }

// plain returns a cell's text without markup. A line break becomes a comma.
func (doc *markdownFile) plain(cell ast.Node) string { return doc.withoutMarkup(doc.source(cell)) }

var strikethrough = lazy.Regexp(`~~?[^~]+~~?|(?i:<(?:del|s|strike)>.*?</(?:del|s|strike)>)`)

// struck returns the items of a cell that are struck through.
func (doc *markdownFile) struck(cell ast.Node) (items []string) {
	for _, written := range strikethrough().FindAllString(doc.source(cell), -1) {
		items = append(items, strings.FieldsFunc(doc.withoutMarkup(written), func(r rune) bool { return r == ',' || r == ' ' })...)
	}
	return items
}

func (doc *markdownFile) withoutMarkup(written string) string {
	if len(written) > maxMarkdownCell {
		return written
	}
	// A link's definition lies elsewhere in the document, and only its text matters.
	source := []byte(referenceUse().ReplaceAllString(written, "$1"))
	var plain []byte
	walkMarkdown(doc.inlines.Parse(mdtext.NewReader(source)), func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Text:
			plain = append(plain, n.Value(source)...)
		case *ast.RawHTML:
			if strings.HasPrefix(strings.ToLower(string(n.Segments.Value(source))), "<br") {
				plain = append(plain, ", "...)
			}
		}
	})
	plain = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(plain)))
	return strings.Trim(strings.Join(strings.Fields(string(plain)), " "), "[]")
}
