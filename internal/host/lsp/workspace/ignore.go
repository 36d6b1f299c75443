package workspace

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/result/judge"
)

// commentStarts has, by extension, what opens a comment in the files that are neither Go nor templates. JSON has none.
var commentStarts = map[string]string{".sql": "-- ", ".yaml": "# ", ".yml": "# ", ".proto": "// "}

// ignore offers a directive for a finding. It has no reason yet, so it is a finding itself until the user gives one.
func (c *check) ignore(path string, m mark) *offer {
	shown, directive := c.view.file(path).shown, "idlint:ignore "+m.finding.Rule+" "
	line := shown.LineOf(m.span.Start)
	var edited *text.Text
	switch start := commentStarts[strings.ToLower(filepath.Ext(path))]; {
	case m.finding.Rule == judge.IgnoreRule:
	case isGo(path):
		edited = ignoreInGo(shown, line, "//"+directive, m.finding.Rule)
	case slices.Contains(c.policy.Inputs, path):
	case start != "":
		edited = above(shown, line, start+directive)
	case strings.Contains(shown.String(), "{{") && !strings.EqualFold(filepath.Ext(path), ".json"):
		edited = above(shown, line, "{{/* "+directive+" */}}")
	}
	if edited == nil {
		return nil
	}
	return &offer{title: "Ignore " + m.finding.Rule + " here, with a reason", path: path, text: edited, harmless: true}
}

// above puts a comment on a line of its own, indented like the one below it.
func above(t *text.Text, line int, comment string) *text.Text {
	span := t.Line(line)
	indent := strings.TrimSuffix(t.Cut(span), strings.TrimLeft(t.Cut(span), " \t"))
	return t.Replace(text.Span{Start: span.Start, End: span.Start}, indent+comment+t.LineEnd())
}

// ignoreInGo puts a comment at the end of a line, where it covers the least. If that lies in another comment or
// in a raw string, it goes above the line, or above the one where the string starts. The result is nil if none will do.
func ignoreInGo(t *text.Text, line int, comment, rule string) *text.Text {
	end := t.Line(line).End
	if edited := t.Replace(text.Span{Start: end, End: end}, " "+comment); awaitsReason(edited, rule, line, line) {
		return edited
	}
	const attempts = 8
	start := line - strings.Count(rawStringBefore(t, t.Line(line).Start), "\n")
	for at := start; at > max(start-attempts, 0); at-- {
		if edited := above(t, at, comment); awaitsReason(edited, rule, at, line+1) {
			return edited
		}
	}
	return nil
}

// rawStringBefore returns the part before an offset of the raw string that holds it, or "".
func rawStringBefore(t *text.Text, offset int) string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(t.String()))
	s.Init(file, []byte(t.String()), nil, 0)
	for {
		pos, tok, literal := s.Scan()
		start := file.Offset(pos)
		if tok == token.EOF || start >= offset {
			return ""
		} else if before := t.Cut(text.Span{Start: start, End: offset}); strings.HasPrefix(literal, "`") && !strings.Contains(before[1:], "`") {
			return before
		}
	}
}

// awaitsReason reports whether a line has a directive for a rule, without a reason, that reaches another line.
func awaitsReason(t *text.Text, rule string, line, reached int) bool {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", t.String(), parser.ParseComments|parser.SkipObjectResolution) // half-typed code has comments too
	return slices.ContainsFunc(ignore.InGo(file, func(pos token.Pos) token.Position { return fset.PositionFor(pos, false) }), func(d ignore.Directive) bool {
		return d.Line == line && d.To >= reached && d.Reason == "" && slices.Equal(d.Names, []string{rule})
	})
}
