package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

// entityOf returns the entity that a constant's name gives, and whether the source takes that constant.
func (s sourceKeys) entityOf(name, typ string) (entity string, chosen bool) {
	if s.Type.given() && typ != s.Type.value[strings.LastIndexByte(s.Type.value, '.')+1:] {
		return "", false
	}
	if s.Match.given() {
		before, after, _ := strings.Cut(s.Match.value, "*")
		rest, begins := strings.CutPrefix(name, before)
		rest, ends := strings.CutSuffix(rest, after)
		return strings.Trim(rest, "_"), begins && ends && names.Key(rest) != ""
	}
	if !s.Type.given() && !strings.Contains(strings.ToLower(name+" "+typ), "prefix") {
		return "", false
	}
	// KindUser and UserKind, of the type Kind, both name the entity User.
	entity = name
	if rest, ok := strings.CutPrefix(name, typ); ok && len(names.Of(name)) > len(names.Of(typ)) && startsWord().MatchString(rest) {
		entity = rest
	} else if name != typ {
		entity = strings.TrimSuffix(name, typ)
	}
	entity = strings.Trim(trailingID().ReplaceAllString(prefixWord().ReplaceAllString(entity, "$1"), "$1"), "_")
	if names.Key(entity) == "" {
		return name, true
	}
	return names.Capital(entity), true
}

var (
	startsWord = lazy.Regexp(`^[\p{Lu}_]`)
	// prefixWord takes with it the word ID just before: UserIDPrefix, idPrefixUser, USER_ID_PREFIX.
	prefixWord = lazy.Regexp(`(?:(?:^|_)(?i:id)|(\P{Lu})I[Dd])?_?(?i:prefix)`)
	trailingID = lazy.Regexp(`(?:_(?i:id)|(\P{Lu})I[Dd])$`)
)

// whyNone gives the likely reason that the source chose none of a file's constants, and the remedy.
func (s sourceKeys) whyNone(constants []*goConstant) string {
	var types []string
	var example string
	for _, c := range constants {
		if c.folded.isString {
			types, example = append(types, typeName(c.folded.typ)), cmp.Or(example, c.name.Name)
		}
	}
	switch {
	case example == "":
		return "it has no string constant; declare the prefixes with const, not var"
	case s.Type.given() && !slices.Contains(types, s.Type.value):
		if near := names.Nearest(s.Type.value, types); near != "" {
			return "no string constant has the type " + s.Type.value + "; did you mean " + near + "?"
		}
		return "no string constant has the type " + s.Type.value + "; check its name"
	case s.Match.given():
		return "no string constant matches " + s.Match.value + "; write match to fit names such as " + example
	}
	return "no string constant has the word prefix in its own or its type's name; choose constants such as " + example + " with match or type"
}
