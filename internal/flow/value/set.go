package value

import "slices"

// FewShapes bounds a value. Branches multiply shapes, so past that many a shape is kept only if it
// brings a part that the value lacks: every constant and origin survives, though not every combination.
const FewShapes = 16

// A Set collects distinct shapes in the order that they came.
type Set struct {
	shapes Value
	parts  map[Part]bool // made once FewShapes is reached
}

// Value returns the shapes so far.
func (set *Set) Value() Value { return set.shapes }

// Add adds a shape, within the bounds.
func (set *Set) Add(shape Shape) {
	if len(set.shapes) < FewShapes {
		if !set.shapes.Contains(shape) {
			set.shapes = append(set.shapes, shape)
		}
		return
	}
	if set.parts == nil {
		set.parts = map[Part]bool{}
		for _, kept := range set.shapes {
			set.note(kept)
		}
	}
	isNew := func(p Part) bool { return !set.parts[p] }
	if slices.ContainsFunc(shape, isNew) {
		set.note(shape)
		set.shapes = append(set.shapes, shape)
	}
}

func (set *Set) note(shape Shape) {
	for _, part := range shape {
		set.parts[part] = true
	}
}

// AddAll adds each shape of a value.
func (set *Set) AddAll(v Value) {
	for _, shape := range v {
		set.Add(shape)
	}
}

// Union returns the value that may be any of the given ones.
func Union(values ...Value) Value {
	var set Set
	for _, v := range values {
		if len(set.shapes) == 0 {
			set.shapes = slices.Clip(v)
		} else {
			set.AddAll(v)
		}
	}
	return set.shapes
}
