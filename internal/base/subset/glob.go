package subset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// Glob reports whether every clean path that inner matches is matched by one of outer.
// The syntax is doublestar's.
func Glob(inner string, outer []string) bool {
	if slices.Contains(outer, inner) {
		return true
	}
	// Within braces, what ** means depends on the alternative taken. Such a glob is compared as text only.
	unclear := func(glob string) bool { return doubleStarInBraces().MatchString(glob) }
	var alternatives []string
	for _, glob := range outer {
		if strings.HasSuffix(glob, "*/**") {
			glob += "/*" // doublestar does not always let such a glob match the directory itself
		}
		if !unclear(glob) {
			alternatives = append(alternatives, globRegexp(glob))
		}
	}
	return len(alternatives) > 0 && !unclear(inner) && Regexp(globRegexp(inner), strings.Join(append(alternatives, unclean), "|"))
}

// unclean matches what is no clean path: nothing, or a path with an empty element.
const unclean = `(?s:|.*//.*|.+/)`

var (
	doubleStarInBraces = lazy.Regexp(`\{.*\*\*.*\}|\*\*\{|\}\*\*|\*[{}]\*`)
	globToken          = lazy.Regexp(`(?s)\\.|\[[!^]?(?:\\.|[^\]\\])+\]|\*+|.`)
)

func globRegexp(glob string) string {
	var re strings.Builder
	tokens, depth := globToken().FindAllString(glob, -1), 0
	for i := 0; i < len(tokens); i++ {
		token, rest := tokens[i], tokens[i+1:]
		element := token == "**" && (i == 0 || tokens[i-1] == "/")
		switch {
		case token == "/" && slices.Equal(rest, []string{"**"}):
			return re.String() + `(?s:/.*)?`
		case element && len(rest) == 0:
			re.WriteString(`(?s:.*)`)
		case element && rest[0] == "/":
			re.WriteString(`(?s:.*/)?`)
			i++
		case token[0] == '*':
			re.WriteString(`[^/]*`)
		case token == "?":
			re.WriteString(`[^/]`)
		case token == "{":
			re.WriteString("(?:")
			depth++
		case token == "," && depth > 0:
			re.WriteString("|")
		case token == "}" && depth > 0:
			re.WriteString(")")
			depth--
		case token[0] == '[' && len(token) > 1:
			re.WriteString(classRegexp(token))
		default:
			re.WriteString(regexp.QuoteMeta(strings.TrimPrefix(token, `\`)))
		}
	}
	return re.String()
}

var classCharacter = lazy.Regexp(`(?s)\\.|[^-]`)

func classRegexp(class string) string {
	body, negation := class[1:len(class)-1], ""
	if body[0] == '!' || body[0] == '^' {
		body, negation = body[1:], "^"
	}
	return "[" + negation + classCharacter().ReplaceAllStringFunc(body, func(c string) string {
		return fmt.Sprintf(`\x{%x}`, []rune(strings.TrimPrefix(c, `\`))[0])
	}) + "]"
}
