// Package lazy puts off work that would otherwise delay the start of every run.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp returns a function that compiles a pattern when it is first called. Compiling all of idlint's would take
// a sixth of a run with nothing changed. In a test it compiles at once, so that a wrong pattern cannot go unnoticed.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
