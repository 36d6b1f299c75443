package flow

import (
	"go/ast"
	"slices"
	"strings"
)

// The bounds on a value. Branches multiply shapes, so past freeShapes a shape is kept only if it
// brings a part that the value lacks: every origin survives, though not every combination.
// Past manyShapes that part must be one that a rule could report by itself.
const (
	freeShapes = 16
	manyShapes = 32
	maxParts   = 20
)

// A shapeSet collects distinct shapes in the order that they came.
type shapeSet struct {
	shapes Value
	parts  map[Part]bool // made once freeShapes is reached
}

func (set *shapeSet) add(shape Shape) {
	if len(set.shapes) < freeShapes {
		if !slices.ContainsFunc(set.shapes, func(s Shape) bool { return slices.Equal(s, shape) }) {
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
	isNew := func(p Part) bool { return (len(set.shapes) < manyShapes || p.isNotable()) && !set.parts[p] }
	if slices.ContainsFunc(shape, isNew) {
		set.note(shape)
		set.shapes = append(set.shapes, shape)
	}
}

func (set *shapeSet) note(shape Shape) {
	for _, part := range shape {
		set.parts[part] = true
	}
}

// isNotable reports whether a part is more than unknown or glue: a table's row, a route's parameter, any other kind.
func (p Part) isNotable() bool {
	return p.Kind > Text || p.Kind == Text && (p.Has(Row|Passed) || p.hasParameter())
}

func (set *shapeSet) addAll(v Value) {
	for _, shape := range v {
		set.add(shape)
	}
}

func union(values ...Value) Value {
	var set shapeSet
	for _, v := range values {
		if len(set.shapes) == 0 {
			set.shapes = slices.Clip(v)
		} else {
			set.addAll(v)
		}
	}
	return set.shapes
}

// concat joins values into one string, which the expression at builds.
func concat(at ast.Node, operands ...Value) Value {
	return combine(at, operands).edit(func(p Part) Part {
		if p.Kind == Entropy {
			p.Traits |= Spelt
			p.node = at
		}
		return p
	})
}

// combine lays values end to end. Where there are few combinations it gives them all. Otherwise,
// and for the columns of one table, it steps through all operands together.
func combine(at ast.Node, operands []Value) Value {
	count, longest := 1, 1
	for _, v := range operands {
		count = min(count*len(v), freeShapes+1)
		longest = max(longest, len(v))
	}
	together := count > freeShapes || count > longest && areColumns(operands, longest)
	if together {
		count = longest
	}
	var set shapeSet
	for i := range count {
		shape := make(Shape, 0, len(operands))
		rest := i
		for _, v := range operands {
			shape = extend(shape, v[rest%len(v)], at)
			if !together {
				rest /= len(v)
			}
		}
		if len(shape) > maxParts {
			shape = slices.Concat(shape[:maxParts/2], unknown[0], shape[len(shape)-maxParts/2+1:])
		}
		set.add(shape)
	}
	return set.shapes
}

func areColumns(operands []Value, rows int) bool {
	return !slices.ContainsFunc(operands, func(v Value) bool {
		return len(v) > 1 && (len(v) != rows || len(v[0]) == 0 || !v[0][0].Has(Row))
	})
}

// extend appends parts to a shape, noting where an ID is put into a URL.
func extend(shape, parts Shape, at ast.Node) Shape {
	for _, part := range parts {
		if len(shape) > 0 {
			last := shape[len(shape)-1]
			if part == (Part{}) && last == part {
				continue
			}
			opens := last.Kind == Text && (strings.HasSuffix(last.Text, "/") || strings.HasSuffix(last.Text, "="))
			if opens && (part.Kind == RecordID || part.Kind == Input) && !part.Has(InURL) {
				part.Traits |= InURL
				part.node = at
			}
		}
		shape = append(shape, part)
	}
	return shape
}

// substitute replaces the inputs for which argument gives a value. What the callee
// did to an input, it did to the argument.
func (v Value) substitute(at ast.Node, argument func(Part) (Value, bool)) Value {
	if !v.has(Input, Formatted) {
		return v
	}
	var set shapeSet
	for _, shape := range v {
		operands := make([]Value, len(shape))
		for i, part := range shape {
			operands[i] = Value{shape[i : i+1]}
			if !part.isInput() {
				continue
			}
			if given, ok := argument(part); ok {
				operands[i] = given.through(part, at)
			}
		}
		if len(operands) == 1 {
			set.addAll(operands[0])
		} else {
			set.addAll(combine(at, operands))
		}
	}
	return set.shapes
}

// through gives an argument's parts the history of the input that they stand in for.
func (v Value) through(input Part, call ast.Node) Value {
	if input.Traits&^(Inherited|Imported) == 0 && input.Entity == "" {
		return v
	}
	return v.edit(func(p Part) Part {
		switch p.Kind {
		case RecordID, Input:
			if input.Has(InURL) && !p.Has(InURL) {
				p.Traits |= InURL
				if p.node = input.node; input.Has(Imported) {
					p.node = call
				}
			}
		case Text:
			if input.Has(lowered) {
				p.Text = strings.ToLower(p.Text)
			}
		}
		if p.Kind == Unknown || p.Kind == Input || p.Kind == URLValue {
			p.Traits |= input.Traits & (lowered | hyphenated)
		}
		if p.Kind == Input || p.Kind == Fresh || p.Kind == RequestID {
			p.Traits |= input.Traits & (Checked | Stored | AsID | AsSecret)
			if input.Entity != "" && p.Kind != RequestID {
				p.Entity = input.Entity
			}
		}
		return p
	})
}
