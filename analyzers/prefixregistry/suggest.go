package prefixregistry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

// A slip is one edit for each three letters, and at most maxEdits. Nothing longer than maxSpelling is a prefix that someone typed.
const (
	maxEdits    = 2
	maxSpelling = 64
)

// An advisor knows where to register a prefix, and which registered ones lie near it.
type advisor struct {
	place string // the source that declares the most
	live  []policy.Declaration
	// near has, for each text that deleting up to maxEdits letters leaves of a live prefix, the indexes of those prefixes.
	// Two texts that are so many edits apart share one, so no search goes through the whole registry.
	near map[string][]int
}

var advisorOf = policy.Once(func(pol *policy.Policy) *advisor {
	a, counts := &advisor{place: "entities in .idlint.yml", near: map[string][]int{}}, map[string]int{}
	for _, d := range pol.Registry.Declarations {
		if d.Retired {
			continue
		}
		for _, rest := range deletions(d.Prefix, maxEdits) {
			a.near[rest] = append(a.near[rest], len(a.live))
		}
		a.live = append(a.live, d)
		file := fileOf(pol, d)
		if counts[file]++; counts[file] > counts[a.place] {
			a.place = file
		}
	}
	return a
})

// deletions returns a prefix in lower case, and all that deleting up to count of its letters leaves.
func deletions(prefix string, count int) []string {
	if len(prefix) > maxSpelling {
		return nil
	}
	all := []string{strings.ToLower(prefix)}
	for range count {
		for _, text := range all {
			letters := []rune(text)
			for i := range letters {
				all = append(all, string(letters[:i])+string(letters[i+1:]))
			}
		}
		slices.Sort(all)
		all = slices.Compact(all)
	}
	return all
}

// advise says where to add a prefix. It suggests that of the destination's entity, or else
// the nearest that is a slip away and whose entity the prefix abbreviates: "shp" for "ship", but not "pol" for "pod".
func (a *advisor) advise(pol *policy.Policy, use record.PrefixUse) string {
	if entity := pol.Registry.Entity(use.Entity); len(pol.Registry.PrefixesOf(entity)) > 0 {
		return fmt.Sprintf("use %q (%s) or add it to %s", pol.Registry.PrefixesOf(entity)[0], entity.Name, a.place)
	}
	prefix := use.Prefix
	if len(prefix) == 1 { // which is a slip away from too much
		return "add it to " + a.place
	}
	edits := min(max(1, len(prefix)/3), maxEdits)
	best, least := -1, edits+1
	for _, rest := range deletions(prefix, edits) {
		for _, i := range a.near[rest] {
			distance := levenshtein.ComputeDistance(strings.ToLower(prefix), strings.ToLower(a.live[i].Prefix))
			if cmp.Or(cmp.Compare(distance, least), cmp.Compare(i, best)) < 0 && abbreviates(prefix, a.live[i].Entity.Name) {
				best, least = i, distance
			}
		}
	}
	if best < 0 {
		return "add it to " + a.place
	}
	near := a.live[best].Prefix
	return fmt.Sprintf("use %q (%s) or add it to %s", near, pol.Registry.Declared(near)[0].Entity.Name, a.place)
}

// abbreviates reports whether a name begins like a prefix, and has all its letters in order.
func abbreviates(prefix, name string) bool {
	rest := names.Key(name)
	for i, letter := range names.Key(prefix) {
		at := strings.IndexRune(rest, letter)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}
