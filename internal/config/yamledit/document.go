package yamledit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lazy"
)

// A document is YAML text with its nodes.
type document struct {
	text  string
	root  *yaml.Node // nil if there is none
	lines []int      // the offset of each line, and then the length of the text
	eol   string
}

// lineBreak matches all that the YAML library counts as one.
var lineBreak = lazy.Regexp("\r\n|[\r\n\u0085\u2028\u2029]")

func parse(text string) (*document, error) {
	var top yaml.Node
	if err := yaml.Unmarshal([]byte(text), &top); err != nil {
		return nil, err
	}
	d := &document{text: text, lines: []int{0}, eol: "\n"}
	if len(top.Content) > 0 && !blank(top.Content[0]) {
		d.root = top.Content[0]
	}
	for _, span := range lineBreak().FindAllStringIndex(text, -1) {
		d.lines = append(d.lines, span[1])
	}
	d.lines = slices.Compact(append(d.lines, len(text)))
	if strings.HasPrefix(lineBreak().FindString(text), "\r") {
		d.eol = lineBreak().FindString(text)
	}
	return d, nil
}

func blank(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" && n.Value == "" }

func flow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// line returns the text of a line, which counts from 1.
func (d *document) line(number int) string { return d.text[d.lines[number-1]:d.lines[number]] }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// offset returns where a node begins. Its column counts characters.
func (d *document) offset(n *yaml.Node) int {
	at := d.lines[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}

// step returns how far the document indents.
func (d *document) step() int {
	if d.root != nil {
		for i, n := range d.root.Content {
			if i%2 == 1 && n.Kind == yaml.MappingNode && !flow(n) {
				return max(n.Content[0].Column-d.root.Content[0].Column, 1)
			}
		}
	}
	return 2
}

var filler = lazy.Regexp(`^(\s*(#.*)?|(---|\.\.\.)(\s.*)?)\s*$`)

// lastLine returns the last line of a block that begins on the line first and ends before the line limit.
// Comments after it belong to it if they are indented at least as far as its entries, and those by some.
func (d *document) lastLine(first, limit, indent int) int {
	last := limit - 1
	for last > first && filler().MatchString(d.line(last)) {
		last--
	}
	for last+1 < limit && strings.HasPrefix(strings.TrimSpace(d.line(last+1)), "#") && indentOf(d.line(last+1)) >= cmp.Or(indent, 1) {
		last++
	}
	return last
}

// A splice puts text in the place of the bytes from start up to end.
type splice struct {
	start, end int
	text       string
	isLines    bool // the text must begin a line
}

// spliced returns the text with splices made. Those at one place keep their order.
func (d *document) spliced(splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.start - b.start })
	var text strings.Builder
	at := 0
	for _, s := range splices {
		text.WriteString(d.text[at:max(at, s.start)])
		if s.isLines && text.Len() > 0 && !strings.ContainsAny(text.String()[text.Len()-1:], "\r\n") {
			text.WriteString(d.eol)
		}
		text.WriteString(s.text)
		at = max(at, s.end)
	}
	return text.String() + d.text[at:]
}

// insertLines adds lines after the line with the given number.
func (d *document) insertLines(after int, lines []string) splice {
	return splice{d.lines[after], d.lines[after], strings.Join(lines, d.eol) + d.eol, true}
}

var flowToken = lazy.Regexp(`'(?:[^']|'')*'|"(?s:[^"\\]|\\.)*"|#[^\r\n]*|[\[\]{},:]|[^\s\[\]{},:]+(?:[ \t]+[^\s\[\]{},:#][^\s\[\]{},:]*)*`)

// insertInBrackets adds an entry to the end of a map or list in brackets.
func (d *document) insertInBrackets(n *yaml.Node, entry string) (splice, bool) {
	depth, end, last := 0, 0, ""
	for at := d.offset(n); ; {
		span := flowToken().FindStringIndex(d.text[at:])
		if span == nil {
			return splice{}, false
		}
		token := d.text[at+span[0] : at+span[1]]
		at += span[1]
		switch token[0] {
		case '#':
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return splice{start: end, end: end, text: separate(n, last, entry)}, true
			}
		}
		end, last = at, token
	}
}

// separate sets an entry off from the last token in n's brackets.
func separate(n *yaml.Node, last, entry string) string {
	switch {
	case len(n.Content) == 0:
		return entry
	case last == ",":
		return " " + entry + ","
	}
	return ", " + entry
}
