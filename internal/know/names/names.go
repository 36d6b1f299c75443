// Package names reads meaning from identifiers: their words, and which of them
// name an ID, an entity, a secret or a link.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// A Name is an identifier's words, in lower case.
type Name []string

// Of splits an identifier in any casing into its words.
// "parseHTTPRequestID" gives parse, http, request, id; a plural acronym such as "IDs" stays whole.
func Of(name string) Name {
	var words Name
	runes := []rune(name)
	start := 0
	flush := func(end int) {
		if end > start {
			words = append(words, strings.ToLower(string(runes[start:end])))
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush(i)
			start++
		case i > start && unicode.IsUpper(r) && beginsWord(runes, i):
			flush(i)
		}
	}
	flush(len(runes))
	return words
}

// beginsWord reports whether the capital at i, which is not the first letter, starts a word.
func beginsWord(runes []rune, i int) bool {
	lower := func(j int) bool { return j < len(runes) && unicode.IsLower(runes[j]) }
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	plural := lower(i+1) && runes[i+1] == 's' && !lower(i+2)
	return lower(i+1) && !plural
}

// Key is the form in which entity names compare: without case, spaces or punctuation.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Nearest returns the candidate that name most likely misspells, or "" if none is close.
func Nearest(name string, candidates []string) string {
	best, limit := "", max(2, utf8.RuneCountInString(name)/2)+1
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d < limit {
			best, limit = candidate, d
		}
	}
	return best
}
