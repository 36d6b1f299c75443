package source

import (
	"cmp"
	"go/token"
	"path"
)

// A Site is a span of a file. Lines and columns count from 1, columns in bytes, and the end is exclusive.
type Site struct {
	File                             string // relative to the policy's root
	Line, Column, EndLine, EndColumn int
	// Declaration is the top-level declaration that holds the span; outside Go, the file's base name.
	Declaration string
}

// SiteIn returns a span within one line of a file that is not Go.
func SiteIn(file string, line, column, endColumn int) Site {
	return Site{file, line, column, line, endColumn, path.Base(file)}
}

// Compare orders sites by file and position.
func (s Site) Compare(t Site) int {
	return cmp.Or(cmp.Compare(s.File, t.File), cmp.Compare(s.Line, t.Line), cmp.Compare(s.Column, t.Column))
}

// Locator returns a function that gives the line and column of an offset in a text.
func Locator(text []byte) func(offset int) (line, column int) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	file.SetLinesForContent(text)
	return func(offset int) (line, column int) {
		at := file.Position(file.Pos(offset))
		return at.Line, at.Column
	}
}
