package publicid

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model/route"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A parameter is a named part of a route template.
type parameter struct {
	name  string
	start int // of its opening brace, colon or star
}

// parameters returns a template's parameters. What constrains one, such as a regular expression, is skipped whole.
func parameters(template string, syntax catalog.Syntax) []parameter {
	var list []parameter
	for i := 0; i < len(template); i++ {
		opensSegment := i == 0 || template[i-1] == '/'
		var name string
		start := i
		switch c := template[i]; {
		case c == '\\':
			i++
		case c == '{' && syntax&catalog.AnyName != 0:
			name, _, _ = strings.Cut(template[i+1:], "}")
			i += len(name)
		case c == '{' && syntax&catalog.Braces != 0:
			name = strings.Trim(leading(strings.TrimLeft(template[i+1:], "* "), "_-."), ".")
			i = closing(template, i, '{', '}')
		case syntax&catalog.Colons != 0 && (c == ':' && syntax&catalog.Braces == 0 || opensSegment && (c == ':' || c == '*')):
			name = leading(template[i+1:], "_-")
			if syntax&catalog.Hyphens != 0 {
				name, _, _ = strings.Cut(name, "-")
			}
			i += len(name)
			if strings.HasPrefix(template[i+1:], "<") {
				i = closing(template, i+1, '<', '>')
			} else if strings.HasPrefix(template[i+1:], "(") {
				i = closing(template, i+1, '(', ')')
			} else if strings.HasPrefix(template[i+1:], ":") && !strings.HasSuffix(name, "-") {
				i += 1 + len(leading(template[i+2:], "")) // a type, as in :id:int
			}
		}
		name = strings.TrimRight(name, "-")
		if name != "" {
			list = append(list, parameter{name, start})
		}
	}
	return list
}

// leading returns the letters, digits and further characters that s starts with.
func leading(s, further string) string {
	end := strings.IndexFunc(s, func(r rune) bool {
		return r < 0x80 && !('a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || strings.ContainsRune(further, r))
	})
	if end < 0 {
		return s
	}
	return s[:end]
}

// closing returns the position of the bracket that closes the one at start, or the last position.
func closing(s string, start int, open, shut byte) int {
	depth := 0
	for i := start; i < len(s); i++ {
		if s[i] == open {
			depth++
		} else if s[i] == shut {
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return len(s) - 1
}

var internalSegments = []string{"admin", "internal", "debug", "webhook", "webhooks", "callback"}

// isInternal reports whether a path, which starts with a slash, may show record IDs.
func isInternal(pol *policy.Policy, path string) bool {
	for segment := range strings.SplitSeq(path, "/") {
		if slices.Contains(internalSegments, strings.ToLower(segment)) {
			return true
		}
	}
	return slices.ContainsFunc(pol.Routes.Internal, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

func isInternalPackage(pass *rule.Pass) bool {
	return pass.Policy.Routes.InternalPackages.Has(pass.Scope.Package)
}

var origin = lazy.Regexp(`^(?:([a-zA-Z][\w+.-]*):)?//([^/?#]*)`)

// isOurPublicURL reports whether the outline of a URL is of a page of ours that is not internal.
// A literal host is someone else's; a variable base is ours.
func isOurPublicURL(pol *policy.Policy, url string) bool {
	if found := origin().FindStringSubmatch(url); found != nil {
		web := found[1] == "" || strings.HasPrefix(strings.ToLower(found[1]), "http")
		if !web || strings.Trim(found[2], value.Hole+":.") != "" {
			return false
		}
		url = url[len(found[0]):]
	}
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		url = url[:end]
	}
	return !isInternal(pol, route.Join("", route.PathOf(strings.ReplaceAll(url, "/"+value.Hole, "/*")), 0))
}
