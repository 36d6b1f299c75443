package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
)

const byteOrderMark = "\ufeff"

// sourceLines holds the lines of the file last asked for, which suits findings sorted by file.
type sourceLines struct {
	path   string
	lines  []string
	hashes []string // of the lines; nil until they are needed
}

// at returns a line without its ending, or "" if the file has gone or shrunk since it was checked.
func (s *sourceLines) at(path string, line int) string {
	if s.path != path {
		data, _ := source.ReadFile(source.Disk{}, path)
		*s = sourceLines{path: path, lines: strings.Split(string(data), "\n")}
	}
	if line < 1 || line > len(s.lines) {
		return ""
	}
	return strings.TrimSuffix(s.lines[line-1], "\r")
}

// offset returns the index in line of a column that counts bytes from 1.
func offset(line string, column int) int { return min(max(column-1, 0), len(line)) }

// columns returns where a finding starts and ends in its first line, in UTF-16 units.
func (s *sourceLines) columns(f Finding) (start, end int) {
	line, endColumn := s.at(f.Path, f.Line), f.EndColumn
	if f.EndLine != f.Line {
		endColumn = len(line) + 1
	}
	start = utf16Column(line, f.Column)
	return start, max(start, utf16Column(line, endColumn))
}

// utf16Column converts a column that counts bytes to one that counts UTF-16 units, as editors and browsers do.
func utf16Column(line string, column int) int {
	end := offset(line, column)
	before := strings.TrimPrefix(line[:end], byteOrderMark)
	return len(utf16.Encode([]rune(before))) + max(column-end, 1)
}

// The characters shown of a span, and on each side of it. Minified templates have lines of any length.
const (
	maxSpan    = 100
	maxContext = 70
)

// excerpt shows a site's first line, with the span marked below it.
func excerpt(line string, site source.Site, palette display.Palette, ink display.Ink) string {
	if line == "" {
		return ""
	}
	start, end := offset(line, site.Column), len(line)
	if site.EndLine == site.Line {
		end = max(start, offset(line, site.EndColumn))
	}
	before := []rune(printable(strings.TrimLeft(line[:start], " \t"+byteOrderMark)))
	if len(before) > maxContext {
		before = append([]rune("…"), before[len(before)-maxContext:]...)
	}
	span, after := display.Head(printable(line[start:end]), maxSpan), display.Head(printable(line[end:]), maxContext)
	number := strconv.Itoa(site.Line)
	return fmt.Sprintf("%s %s\n%s %s%s\n",
		palette.Paint(display.Faint, fmt.Sprintf("%5s |", number)), string(before)+span+after,
		palette.Paint(display.Faint, strings.Repeat(" ", max(5, len(number)))+" |"),
		strings.Repeat(" ", display.Width(string(before))), palette.Paint(ink, strings.Repeat("^", max(1, display.Width(span)))))
}

func printable(source string) string { return display.Line(strings.ReplaceAll(source, "\t", " ")) }
