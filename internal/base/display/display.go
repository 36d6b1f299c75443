// Package display prepares text for people. Names from users' code stay text in all that it returns.
package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out, as Go escapes, whatever a terminal would act on: control characters,
// line breaks, marks that reorder text, and bytes that are not UTF-8.
func Line(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(text[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// Lines is [Line] for text of several lines. It indents all but the first, so that none can pass for a finding.
func Lines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = Line(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return strings.Join(lines, "\n    ")
}

// Markdown returns text as it must be written to show unchanged in a paragraph or a table's cell.
func Markdown(text string) string {
	var b strings.Builder
	for _, r := range Line(text) {
		if strings.ContainsRune("\\`*_[]<>|&~#$@!", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Count puts a number before a noun: "1 error", "2 errors", "2 prefixes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Head cuts text after limit characters, and marks the cut.
func Head(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

// Some lists items up to limit, and counts the rest: "a, b and 3 more".
func Some(items []string, limit int) string {
	return AndMore(strings.Join(items[:min(len(items), limit)], ", "), len(items)-limit)
}

// AndMore follows some items with the number of those that are not shown, if there are any.
func AndMore(shown string, rest int) string {
	if rest > 0 {
		return fmt.Sprintf("%s and %d more", shown, rest)
	}
	return shown
}

// A Text collects lines.
type Text struct{ strings.Builder }

// Linef adds a line, which goes through [Line].
func (t *Text) Linef(format string, args ...any) {
	t.WriteString(Line(fmt.Sprintf(format, args...)) + "\n")
}

// ShellWord quotes text for a POSIX shell, if it needs that.
func ShellWord(text string) string {
	if text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_./-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
