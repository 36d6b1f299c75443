package text

import (
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// maxAttempts bounds how many variants of a text are parsed to mend it.
const maxAttempts = 24

// Mend returns a text that parses, given an earlier one that did: that one, with as many of the changes since as keep it so.
func (t *Text) Mend(earlier *Text, parses func(string) bool) *Text {
	mended, changes := earlier, hunks(earlier.content, t.content)
	for _, hunk := range slices.Backward(changes[:min(len(changes), maxAttempts)]) {
		if next := mended.Replace(Span{hunk.Start, hunk.End}, hunk.New); parses(next.content) {
			mended = next
		}
	}
	return mended
}

// IsGo reports whether a text has no error of Go's syntax.
func IsGo(content string) bool { return goErrorLine(content) == 0 }

// goErrorLine returns the line of the first syntax error, whatever //line directives say, or 0.
func goErrorLine(content string) int {
	_, err := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return 1 + strings.Count(content[:min(list[0].Pos.Offset, len(content))], "\n")
	}
	return 0
}

var declarationStart = regexp.MustCompile(`(?m)^(func|type|var|const|import)\b`)

// SalvageGo is Mend for Go that has never parsed. Of each declaration with an error it leaves out one line, if that is enough,
// and else all. It returns nil if not even the package clause is whole.
func (t *Text) SalvageGo() *Text {
	const clause = "package p\n"
	var starts []int
	for _, match := range declarationStart.FindAllStringIndex(t.content, -1) {
		starts = append(starts, match[0])
	}
	starts = append(starts, len(t.content))
	var kept strings.Builder
	kept.WriteString(t.content[:starts[0]])
	for i, start := range starts[:len(starts)-1] {
		kept.WriteString(strings.TrimPrefix(withoutBrokenLine(clause+t.content[start:starts[i+1]]), clause))
	}
	if !IsGo(kept.String()) {
		return nil
	}
	return New(kept.String())
}

// withoutBrokenLine looks from the error upwards, since the parser notices an open bracket only further on.
func withoutBrokenLine(file string) string {
	errorLine := goErrorLine(file)
	if errorLine == 0 {
		return file
	}
	whole := New(file)
	for line := errorLine; line > max(errorLine-maxAttempts, 1); line-- {
		if rest := whole.Replace(whole.Line(line), "").content; IsGo(rest) {
			return rest
		}
	}
	return ""
}
