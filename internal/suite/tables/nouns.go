package tables

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

// pluralEndings pairs the end of a plural with that of its singular. Several may fit one word.
var pluralEndings = [][2]string{
	{"s", ""}, {"ies", "y"}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"zzes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"oes", "o"},
	{"lves", "lf"}, {"aves", "af"}, {"ives", "ife"}, {"ses", "sis"}, {"ices", "ex"}, {"ices", "ix"},
	{"people", "person"}, {"children", "child"}, {"men", "man"}, {"criteria", "criterion"}, {"media", "medium"},
}

// singulars returns a table's name without its schema, as a [names.Key], and then each word that it may be the plural of.
func singulars(table string) []string {
	if strings.Contains(table, "{") {
		table = withoutPlaceholders(table)
	}
	key := names.Key(table[strings.LastIndexByte(table, '.')+1:])
	forms := []string{key}
	if strings.HasSuffix(key, "news") || strings.HasSuffix(key, "ss") {
		return forms
	}
	for _, ending := range pluralEndings {
		if stem, ok := strings.CutSuffix(key, ending[0]); ok {
			forms = append(forms, stem+ending[1])
		}
	}
	return forms
}

var (
	// templateName matches an action that gives a table's name: {{ scoped "users" }}, or pocketbase's {{users}}.
	templateName = lazy.Regexp(`^\{\{(?:[^"'}]*["']([\w.]+)["'][^"'}]*|(\w+))\}\}$`)
	placeholder  = lazy.Regexp(`\{\{[^}]*\}\}|\$\{[^}]*\}`)
)

// withoutPlaceholders returns what is known of a name that a tool completes: users for ${prefix}users.
func withoutPlaceholders(table string) string {
	if match := templateName().FindStringSubmatch(table); match != nil {
		return match[1] + match[2]
	}
	if rest := placeholder().ReplaceAllString(table, ""); names.Key(rest) != "" {
		return rest
	}
	return table
}

// SameTable reports whether two names are the same but for schema, case and number.
func SameTable(a, b string) bool {
	first, second := singulars(a), singulars(b)
	return slices.Contains(first, second[0]) || slices.Contains(second, first[0])
}

// A nounIndex finds values by the name of a table, singular or plural.
type nounIndex[V comparable] map[string]nounEntry[V]

type nounEntry[V any] struct {
	value V
	exact bool
}

// add lets a name itself win over a singular of another, and otherwise the first.
func (index nounIndex[V]) add(table string, value V) {
	for i, form := range singulars(table) {
		if old, taken := index[form]; !taken || i == 0 && !old.exact {
			index[form] = nounEntry[V]{value, i == 0}
		}
	}
}

func (index nounIndex[V]) find(table string) (value V) {
	for i, form := range singulars(table) {
		if entry, ok := index[form]; ok && (i == 0 || entry.exact) {
			return entry.value
		}
	}
	return value
}
