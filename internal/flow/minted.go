package flow

import (
	"slices"
	"strings"
)

func (v Value) hasFresh() bool {
	return slices.ContainsFunc(v.Parts(Fresh), func(p Part) bool { return !p.Has(Used) })
}

// A Minted is a fresh ID that is all of a value, but for a prefix.
type Minted struct {
	Part
	Prefix   string // if it is constant, without the separator
	Prefixed bool   // something stands before the ID, constant or not
}

// Minted returns the fresh IDs that the value may be.
func (v Value) Minted(separator string) []Minted {
	var list []Minted
	for _, shape := range v {
		if len(shape) == 0 || shape[0].Has(callable) {
			continue
		}
		id := Minted{Part: shape[len(shape)-1], Prefixed: len(shape) > 1}
		if id.Kind != Fresh || id.Has(Used) {
			continue
		}
		if head, ok := shape[:len(shape)-1].Constant(); ok {
			if id.Prefix = strings.TrimSuffix(head, separator); id.Prefix == head { // a library may have its own
				id.Prefix = strings.TrimSuffix(head, "_")
			}
			id.Prefixed = id.Prefix != ""
		}
		list = append(list, id)
	}
	return list
}

// Misfits returns the fresh IDs that the value may be and that fits refuses. Where the analysis cannot tell
// IDs apart, as the results of one call or the contents of one field, one that fits excuses the others.
func (v Value) Misfits(separator string, fits func(Minted) bool) []Minted {
	all := v.Minted(separator)
	return slices.DeleteFunc(slices.Clone(all), func(id Minted) bool {
		return fits(id) || slices.ContainsFunc(all, func(other Minted) bool {
			return (other.node == id.node || other.Has(Merged) && id.Has(Merged)) && fits(other)
		})
	})
}
