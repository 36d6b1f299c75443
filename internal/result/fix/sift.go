package fix

import (
	"slices"

	"github.com/idlint/idlint/internal/base/source"
)

// A Refusal says why a file's change is not made.
type Refusal struct {
	Path  string
	Cause source.Problem // an error that the change would cause
}

// Texts returns the new text of each file.
func Texts(changes []Change) map[string][]byte {
	texts := map[string][]byte{}
	for _, change := range changes {
		texts[change.Path] = change.New
	}
	return texts
}

// Sift parts changes, each of which can be made alone, into those that verify finds no fault with, together, and the others.
// An error need not lie in the file that causes it, so a set that fails is halved until the cause is alone.
func Sift(changes []Change, verify func(map[string][]byte) ([]source.Problem, error)) (sound []Change, refused []Refusal, err error) {
	for pending := [][]Change{changes}; len(pending) > 0; pending = pending[1:] {
		set := pending[0]
		faults, err := verify(Texts(slices.Concat(sound, set)))
		switch {
		case err != nil:
			return nil, nil, err
		case len(faults) == 0:
			sound = append(sound, set...)
		case len(set) == 1:
			refused = append(refused, Refusal{set[0].Path, faults[0]})
		default:
			pending = slices.Insert(pending, 1, set[:len(set)/2], set[len(set)/2:])
		}
	}
	return sound, refused, nil
}
