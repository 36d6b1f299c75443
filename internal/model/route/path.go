package route

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/record"
)

var (
	methodAndHost = lazy.Regexp(`^(?:[A-Za-z\x00]*[ \t]+)?(?:[\w\x00-]*(?:\.[\w-]+)+(?::\d+)?(/|$)|[A-Z,]+:(/))?`)
	endingHoles   = lazy.Regexp(`\x00+(/|$)`)
)

// PathOf returns the outline of a pattern without its method and host. An unknown piece counts as empty
// where it could be a whole prefix, and as some text where it must be part of a segment.
func PathOf(pattern string) string {
	if pattern == "" || pattern[0] == '/' && !strings.Contains(pattern, value.Hole) {
		return pattern
	}
	path := endingHoles().ReplaceAllString(methodAndHost().ReplaceAllString(pattern, "$1$2"), "$1")
	return strings.ReplaceAll(strings.TrimLeft(path, value.Hole), value.Hole, "*")
}

// Join returns the path that a router with a syntax makes of a prefix and a path. It starts with a slash.
func Join(prefix, path string, syntax catalog.Syntax) string {
	joined := "/" + prefix + "/" + path
	if syntax&catalog.Glued != 0 {
		joined = "/" + prefix + path
	}
	for strings.Contains(joined, "//") {
		joined = strings.ReplaceAll(joined, "//", "/")
	}
	return joined
}

// Serving returns those of a router's mounts through which a request can come to a path of its own.
// If none lets it through, something out of sight must cut the gate from the request, and so the gate is a prefix.
func Serving(mounts []record.Mount, path string, syntax catalog.Syntax) []record.Mount {
	mounts = slices.DeleteFunc(slices.Clone(mounts), func(m record.Mount) bool { return m.Way.Spare })
	serving := slices.DeleteFunc(slices.Clone(mounts), func(m record.Mount) bool { return !admits(m.Gate, Join(m.Prefix, path, syntax)) })
	if len(serving) > 0 {
		return serving
	}
	for _, m := range mounts {
		m.Prefix = m.Gate + m.Inner
		serving = append(serving, m)
	}
	return serving
}

// admits reports whether requests for a template, or for those of a group, begin with a gate.
func admits(gate, template string) bool {
	own := segments(template)
	for i, want := range segments(gate) {
		if i < len(own) && own[i] != want && !hasParameter(want) {
			return false
		}
	}
	return true
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

var restOfPath = lazy.Regexp(`/?(\*\w*|\{\w*(\.\.\.|:\.[*+]|:\*|:path)\})$`)

// subtree returns the prefix of a pattern that ends in a wildcard for the rest of the path, and whether it does.
func subtree(pattern string) (prefix string, ok bool) {
	prefix = restOfPath().ReplaceAllString(pattern, "")
	return strings.TrimSuffix(prefix, "/"), prefix != pattern || strings.HasSuffix(pattern, "/")
}
