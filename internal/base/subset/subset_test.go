package subset

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"
)

func TestRegexp(t *testing.T) {
	for _, c := range []struct {
		inner, outer string
		want         bool
	}{
		{`[a-z]{2,5}`, `[a-z]{2,8}`, true},
		{`[a-z]{2,8}`, `[a-z]{2,5}`, false},
		{`usr|org`, `^[a-z]+$`, true},
		{`(?i)usr`, `[a-zA-Z]+`, false}, // the long s folds to s
		{`[a-z_]+`, `\w+`, true},
		{`.`, `[^é]`, false},
		{`(`, `.*`, false},
		{`[ab]*a[ab]{40}`, `[ab]*a[ab]{40}|c`, false}, // true, but too costly to show
	} {
		if got := Regexp(c.inner, c.outer); got != c.want {
			t.Errorf("Regexp(%q, %q) = %t", c.inner, c.outer, got)
		}
	}
}

// words returns every string of up to n letters.
func words(letters string, n int) []string {
	list := []string{""}
	for i := 0; len(list[i]) < n; i++ {
		for _, letter := range letters {
			list = append(list, list[i]+string(letter))
		}
	}
	return list
}

func joined(parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(list []string) string { return strings.Join(list, "") })
}

// The expressions are so small that any difference shows in a short string.
func TestRegexpAgreesWithMatching(t *testing.T) {
	expr, all := joined("a", "b", "a?", "[ab]", ".", "b*", ".*", "|", "(a|b-)", `\b`, "$"), words("ab-c", 6)
	rapid.Check(t, func(t *rapid.T) {
		inner, outer := expr.Draw(t, "inner"), expr.Draw(t, "outer")
		in, out, want := regexp.MustCompile("^(?:"+inner+")$"), regexp.MustCompile("^(?:"+outer+")$"), true
		for _, word := range all {
			want = want && (!in.MatchString(word) || out.MatchString(word))
		}
		if got := Regexp(inner, outer); got != want {
			t.Fatalf("got %t", got)
		}
	})
}

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		inner, outer string
		want         bool
	}{
		{"tools/seed/**", "tools/**", true},
		{"tools/**", "tools/*", false},
		{"db/*.sql", "**/*.sql", true},
		{"{a,b}/x", "a/* b/*", true},
		{"{a,c}/x", "a/* b/*", false},
		{"*TempName", "*Name", true},
		{"/ops/jobs/**", "/ops/**", true},
		{"a", "", false},
	} {
		if got := Glob(c.inner, strings.Fields(c.outer)); got != c.want {
			t.Errorf("Glob(%q, %q) = %t", c.inner, c.outer, got)
		}
	}
}

func TestGlobIsNeverWrongToSayYes(t *testing.T) {
	element := rapid.OneOf(rapid.Just("**"), joined("a", "b", "a*", "*b", "?", "[ab]", "[!a]", "{a,b}", "{a,b/a}", `\a`), rapid.Just("*"))
	glob := rapid.Map(rapid.SliceOfN(element, 1, 3), func(list []string) string { return strings.Join(list, "/") })
	all := words("ab/c", 6)
	rapid.Check(t, func(t *rapid.T) {
		inner, outer := glob.Draw(t, "inner"), glob.Draw(t, "outer")
		if !Glob(inner, []string{outer}) {
			return
		}
		for _, name := range all {
			if name == path.Clean(name) && name[0] != '/' && doublestar.MatchUnvalidated(inner, name) && !doublestar.MatchUnvalidated(outer, name) {
				t.Fatalf("only the inner matches %q", name)
			}
		}
	})
}
