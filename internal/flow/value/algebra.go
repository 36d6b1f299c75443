package value

import (
	"go/ast"
	"slices"
)

// Laws say what a model's own kinds and traits do when strings are built.
type Laws interface {
	// Follow returns next as it is once the expression at has put it right after last.
	Follow(last, next Part, at ast.Node) Part
	// Through returns a part of an argument as it is once the callee has treated it like the input.
	Through(argument, input Part, call ast.Node) Part
}

// An Algebra joins and substitutes values under a model's laws.
type Algebra struct{ Laws Laws }

// maxParts bounds a shape. The middle of a longer one becomes unknown.
const maxParts = 20

// Combine lays values end to end, as the expression at does. Where there are few combinations it
// gives them all. Otherwise, and for the columns of one table, it steps through all operands together:
//
//	for _, r := range []row{{"GET", "/a"}, {"PUT", "/b"}} { use(r.method + " " + r.path) }
func (a Algebra) Combine(at ast.Node, operands []Value) Value {
	count, longest := 1, 1
	for _, v := range operands {
		count = min(count*len(v), FewShapes+1)
		longest = max(longest, len(v))
	}
	together := count > FewShapes || count > longest && areColumns(operands, longest)
	if together {
		count = longest
	}
	set := Set{shapes: make(Value, 0, count)}
	var room [2 * maxParts]Part
	for i := range count {
		shape, rest := Shape(room[:0]), i
		for _, v := range operands {
			shape = a.extend(shape, v[rest%len(v)], at)
			if !together {
				rest /= len(v)
			}
		}
		if len(shape) > maxParts {
			shape = slices.Replace(shape, maxParts/2, len(shape)-maxParts/2+1, Part{})
		}
		set.Add(append(Shape{}, shape...))
	}
	if count == 0 {
		return nil
	}
	return slices.Clip(set.shapes)
}

func areColumns(operands []Value, rows int) bool {
	return !slices.ContainsFunc(operands, func(v Value) bool {
		return len(v) > 1 && (len(v) != rows || len(v[0]) == 0 || !v[0][0].Has(Row))
	})
}

// extend appends parts to a shape. Two unknown parts in a row are one.
func (a Algebra) extend(shape, parts Shape, at ast.Node) Shape {
	for _, part := range parts {
		if len(shape) > 0 {
			last := shape[len(shape)-1]
			if part == (Part{}) && last == part {
				continue
			}
			part = a.Laws.Follow(last, part, at)
		}
		shape = append(shape, part)
	}
	return shape
}

// Substitute replaces the inputs for which argument gives a value, at a call.
// What the callee did to an input, it did to the argument.
func (a Algebra) Substitute(v Value, call ast.Node, argument func(input Part) (Value, bool)) Value {
	var set Set
	changed := false
	for n, shape := range v {
		var operands []Value
		for i, part := range shape {
			if !part.IsInput() {
				continue
			}
			if given, ok := argument(part); ok {
				if operands == nil {
					operands = partsOf(shape)
				}
				operands[i] = a.through(given, part, call)
			}
		}
		if operands != nil && !changed {
			changed, set.shapes = true, slices.Clip(v[:n])
		}
		switch {
		case !changed:
		case operands == nil:
			set.Add(shape)
		case len(operands) == 1:
			set.AddAll(operands[0])
		default:
			set.AddAll(a.Combine(call, operands))
		}
	}
	if !changed {
		return v
	}
	return set.shapes
}

// partsOf returns each part of a shape as a value.
func partsOf(shape Shape) []Value {
	values := make([]Value, len(shape))
	for i := range shape {
		values[i] = Value{shape[i : i+1]}
	}
	return values
}

func (a Algebra) through(argument Value, input Part, call ast.Node) Value {
	if input.Traits&^(Inherited|Imported) == 0 && input.Label == "" {
		return argument
	}
	if input.Has(Doubtful) {
		argument = argument.Doubted()
	}
	if input.Has(Callable) {
		argument = argument.MarkFirst(Callable)
	}
	return argument.Edit(func(p Part) Part { return a.Laws.Through(p, input, call) })
}
