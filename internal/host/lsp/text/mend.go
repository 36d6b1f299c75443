package text

import (
	"errors"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// These bound how many variants of a text are parsed to mend it.
const (
	maxAttempts = 24
	fewChanges  = 4
)

// MendGo returns Go that parses, given an earlier text that did: that one, with as many of the changes since as keep it so.
// Of lines that were added together, as by pasting, it may leave out one.
func (t *Text) MendGo(earlier *Text) *Text {
	mended, changes := earlier, hunks(earlier.content, t.content)
	for _, hunk := range slices.Backward(changes[:min(len(changes), maxAttempts)]) {
		next := mended.Replace(Span{hunk.Start, hunk.End}, hunk.New)
		if hunk.Start == hunk.End && len(changes) <= fewChanges {
			next = withoutBrokenLine(next, next.LineOf(hunk.Start), next.LineOf(hunk.Start+len(hunk.New)-1))
		}
		if next != nil && IsGo(next.content) {
			mended = next
		}
	}
	return mended
}

// IsGo reports whether a text has no error of Go's syntax, nor in its build constraint.
func IsGo(content string) bool { return goErrorLine(content) == 0 }

// goErrorLine returns the line of the first syntax error, whatever //line directives say, or 0.
func goErrorLine(content string) int {
	file, err := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return 1 + strings.Count(content[:min(list[0].Pos.Offset, len(content))], "\n")
	}
	for i, line := range strings.Split(content[:file.Package-file.FileStart], "\n") {
		line = strings.TrimSpace(line)
		if constraint.IsGoBuild(line) {
			if _, err := constraint.Parse(line); err != nil {
				return i + 1
			}
		}
	}
	return 0
}

// BareClause returns the package name of a Go file that declares and imports nothing, or "".
func (t *Text) BareClause() string {
	if declarationStart().MatchString(t.content) {
		return ""
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", t.content, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) > 0 {
		return ""
	}
	return file.Name.Name
}

var declarationStart = lazy.Regexp(`(?m)^(func|type|var|const|import)\b`)

// SalvageGo is MendGo for Go that has never parsed. Of each declaration with an error it leaves out one line, if that is enough,
// and else all. It returns nil if not even the package clause is whole.
func (t *Text) SalvageGo() *Text {
	const clause = "package p\n"
	var starts []int
	for _, match := range declarationStart().FindAllStringIndex(t.content, -1) {
		starts = append(starts, match[0])
	}
	starts = append(starts, len(t.content))
	var kept strings.Builder
	kept.WriteString(t.content[:starts[0]])
	for i, start := range starts[:len(starts)-1] {
		if rest := withoutBrokenLine(New(clause+t.content[start:starts[i+1]]), 2, math.MaxInt); rest != nil {
			kept.WriteString(strings.TrimPrefix(rest.content, clause))
		}
	}
	if !IsGo(kept.String()) {
		return nil
	}
	return New(kept.String())
}

// withoutBrokenLine returns a text that parses, for which it may empty one of the lines from first to last; or nil.
// It looks from the error upwards, since the parser notices an open bracket only further on.
func withoutBrokenLine(t *Text, first, last int) *Text {
	errorLine := goErrorLine(t.content)
	if errorLine == 0 {
		return t
	}
	last = min(last, errorLine)
	for line := last; line >= max(first, last-maxAttempts); line-- {
		if rest := t.Replace(t.Line(line), ""); IsGo(rest.content) {
			return rest
		}
	}
	return nil
}
