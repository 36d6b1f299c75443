package value

import (
	"hash/maphash"
	"slices"
)

// FewShapes bounds a value. Branches multiply shapes, so past that many a shape is kept only if it
// brings a part that the value lacks: every constant and origin survives, though not every combination.
const FewShapes = 16

// A Set collects distinct shapes in the order that they came.
type Set struct {
	shapes Value
	parts  map[uint64]*Part // by hash, or the next number that is free; made once FewShapes is reached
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
		set.parts = make(map[uint64]*Part, 4*FewShapes)
		for _, kept := range set.shapes {
			set.note(kept)
		}
	}
	if set.note(shape) {
		set.shapes = append(set.shapes, shape)
	}
}

// note reports whether a shape has a part that the set lacked.
func (set *Set) note(shape Shape) (isNew bool) {
	for i := range shape {
		part := &shape[i]
		key := part.hash()
		known := set.parts[key]
		for ; known != nil && *known != *part; known = set.parts[key] {
			key++
		}
		if known == nil {
			set.parts[key], isNew = part, true
		}
	}
	return isNew
}

var seed = maphash.MakeSeed()

// hash is several times as fast as a map's own, which goes through each of the strings and interfaces.
func (p *Part) hash() uint64 {
	sum := uint64(p.Kind) ^ uint64(p.Traits)<<8 ^ uint64(p.Owner)<<40 ^ uint64(p.Param)<<32
	if p.Node != nil {
		sum = sum*31 + uint64(p.Node.Pos())<<4
	}
	for _, text := range [...]string{p.Text, p.Variant, p.Label} {
		if text != "" {
			sum = sum*31 + maphash.String(seed, text)
		}
	}
	return sum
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
