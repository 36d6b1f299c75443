package value

import "slices"

// Filter returns the shapes that keep accepts.
func (v Value) Filter(keep func(Shape) bool) Value {
	first := slices.IndexFunc(v, func(s Shape) bool { return !keep(s) })
	if first < 0 {
		return v
	}
	kept := slices.Clone(v[:first])
	for _, shape := range v[first+1:] {
		if keep(shape) {
			kept = append(kept, shape)
		}
	}
	return kept
}

// Only returns the shapes that have a part of one of the kinds, and stands Unknown in for the others.
func (v Value) Only(kinds ...Kind) Value {
	kept := v.Filter(func(s Shape) bool { return s.Has(kinds...) })
	if len(kept) == len(v) {
		return v
	}
	return Union(kept, Opaque)
}

// Edit returns the value with change applied to each part. It copies nothing if no part changes.
func (v Value) Edit(change func(Part) Part) Value {
	edited, changed := v.edit(change)
	if !changed {
		return v
	}
	distinct := Set{shapes: edited[:0]}
	distinct.AddAll(edited)
	return distinct.shapes
}

// Map is Edit for a change that makes no two shapes equal, which saves comparing them.
func (v Value) Map(change func(Part) Part) Value {
	edited, _ := v.edit(change)
	return edited
}

func (v Value) edit(change func(Part) Part) (edited Value, changed bool) {
	edited = v
	for i, shape := range v {
		copied := false
		for j, part := range shape {
			now := change(part)
			if now == part {
				continue
			}
			if !changed {
				edited, changed = slices.Clone(v), true
			}
			if !copied {
				edited[i], copied = slices.Clone(shape), true
			}
			edited[i][j] = now
		}
	}
	return edited, changed
}

// Mark gives traits to the parts of the given kinds.
func (v Value) Mark(traits Traits, kinds ...Kind) Value {
	return v.Edit(func(p Part) Part {
		if slices.Contains(kinds, p.Kind) {
			p.Traits |= traits
		}
		return p
	})
}

// Doubted returns the value with its constants unknown, also those that callers will put in for its inputs.
func (v Value) Doubted() Value {
	doubted := v.Filter(func(s Shape) bool { return len(s) > 0 }).Edit(func(p Part) Part {
		if p.Kind == Text {
			return Part{}
		}
		return p
	})
	return OrUnknown(doubted.Mark(Doubtful, Input))
}

// MarkFirst gives a trait to the first part of each shape.
func (v Value) MarkFirst(trait Traits) Value {
	var marked Value
	for _, shape := range v {
		if len(shape) > 0 {
			shape = slices.Clone(shape)
			shape[0].Traits |= trait
			marked = append(marked, shape)
		}
	}
	return marked
}

// TakeMarked returns the shapes that [Value.MarkFirst] marked, without the mark.
func TakeMarked(v Value, trait Traits) Value {
	return v.Filter(func(s Shape) bool { return len(s) > 0 && s[0].Has(trait) }).Edit(func(p Part) Part {
		p.Traits &^= trait
		return p
	})
}
