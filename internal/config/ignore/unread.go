package ignore

import (
	"path"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

var anyComment = lazy.Regexp(`(?i)(?://|#|/\*|<!--)\s*(idlint:.*?)\s*(?:\*/|-->|$)`)

// InUnread returns the directives of a file whose language is not read. Wherever
// they stand, they cover its first line, which is where such a file is reported.
func InUnread(file, text string) []Directive {
	var all []Directive
	for i, line := range strings.Split(text, "\n") {
		match := anyComment().FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		if d, ok := Parse(line[match[2]:match[3]]); ok {
			d.File, d.Declaration, d.From, d.To = file, path.Base(file), 1, 1
			d.Line, d.Column, d.EndColumn = i+1, match[0]+1, match[1]+1
			all = append(all, d)
		}
	}
	return all
}
