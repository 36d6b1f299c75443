package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

var (
	versionPrefix = lazy.Regexp(`^[vb]?(\d+(?:[._-]\d+)*)(?:[._-]|$)`)
	firstScript   = lazy.Regexp(`^(init|initial|base|baseline)([._-]|$)`)
	digitsOrNot   = lazy.Regexp(`\d+|\D+`)
	digits        = lazy.Regexp(`\d+`)
)

func isVersionFolder(dir string) bool { return versionPrefix().MatchString(fold(path.Base(dir))) }

// isSnapshot reports whether a file's name says that it holds the whole present schema.
func isSnapshot(file string) bool { return strings.HasPrefix(fold(path.Base(file)), "latest") }

// isNumbered reports whether a file, or a folder that holds it, is named for a version.
func isNumbered(file string) bool {
	return Version(path.Base(file)) != nil || isVersionFolder(path.Dir(file))
}

// Version returns the numbers of the version that a name starts with, or nil.
func Version(name string) []string {
	if match := versionPrefix().FindStringSubmatch(fold(name)); match != nil {
		return digits().FindAllString(match[1], -1)
	}
	return nil
}

// CompareVersions compares number by number.
func CompareVersions(a, b []string) int { return slices.CompareFunc(a, b, compareParts) }

// CompareNames compares names with the numbers in them as numbers.
func CompareNames(a, b string) int {
	return CompareVersions(digitsOrNot().FindAllString(a, -1), digitsOrNot().FindAllString(b, -1))
}

// inOrder sorts paths name by name. Versions compare number by number, so V1 precedes V1.1 and 2 precedes 10.
// A name without one, such as LATEST.sql or R__views.sql, comes after them, unless it says that it is the start.
// Of each path, only what part returns counts.
func inOrder(files []string, part func(string) string) []string {
	keys := map[string][]string{}
	for _, file := range files {
		for name := range strings.SplitSeq(fold(part(file)), "/") {
			rank, version := "2", Version(name)
			if version != nil {
				rank = "1"
			} else if firstScript().MatchString(name) {
				rank = "0"
			}
			keys[file] = slices.Concat(keys[file], []string{rank}, version, []string{""}, digitsOrNot().FindAllString(name, -1), []string{""})
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(slices.CompareFunc(keys[a], keys[b], compareParts), cmp.Compare(a, b))
	})
	return files
}

// compareParts compares two runs of digits as numbers of any length, and anything else as text.
func compareParts(a, b string) int {
	if isNumber := func(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }; !isNumber(a) || !isNumber(b) {
		return cmp.Compare(a, b)
	}
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
