package flow

import (
	"go/types"

	"github.com/idlint/idlint/internal/flow/value"
)

// Give notes an argument that code out of sight passes to a function, as a library does to a callback.
func (fn *Function) Give(param int, argument func() value.Value) {
	if fn.given == nil {
		fn.given = map[int][]func() value.Value{}
	}
	fn.given[param] = append(fn.given[param], argument)
}

// CloseOver replaces the inputs of all functions but one, which may be nil, with what this package passes for them.
func (t *Tracer) CloseOver(v value.Value, except *Function) value.Value {
	return t.Substitute(v, nil, func(input value.Part) (value.Value, bool) {
		switch {
		case except.Takes(input) || input.Has(value.Passed):
			return nil, false
		case input.Has(value.Member):
			return nil, true // the field's other shapes have all that it may be
		case input.Kind == value.Formatted || input.Has(value.Keyed):
			return value.Opaque, true
		}
		return t.passed(t.Owner(input), int(input.Param)), true
	})
}

// Takes reports whether an input is the function's. For nil, it reports whether the input is a fact's.
func (fn *Function) Takes(input value.Part) bool {
	return fn == nil && input.Owner == 0 || fn != nil && input.Owner == fn.ID
}

// passed returns all that this package passes for a parameter. If other packages may pass
// something too, that is one more shape: an input with the trait Passed.
func (t *Tracer) passed(fn *Function, param int) value.Value {
	if fn.inputs == nil {
		fn.inputs = make([]Cell, fn.Sig.Params().Len()+1)
	}
	return t.Solve(&fn.inputs[param+1], func() value.Value {
		var set value.Set
		for _, c := range fn.CalledAt {
			set.AddAll(t.CloseOver(c.Passes(param), nil).Mark(value.Passed, value.Text))
		}
		for _, argument := range fn.given[param] {
			set.AddAll(t.CloseOver(argument(), nil))
		}
		if shared := t.model.SharedParameter(fn, param); shared != "" {
			set.Add(value.Shape{{Kind: value.Input, Traits: value.Passed, Param: int32(param), Owner: fn.ID, Text: shared}})
		} else if len(fn.CalledAt) == 0 && fn.given[param] == nil {
			set.AddAll(value.Opaque)
		}
		return thinned(set.Value())
	})
}

// InputOf returns the input that a parameter or receiver is, if nothing else is ever assigned to it.
func (t *Tracer) InputOf(v *types.Var) (value.Part, bool) {
	l := t.locals[v]
	if l == nil || len(l.defs) > 1 || v.Kind() != types.ParamVar && v.Kind() != types.RecvVar {
		return value.Part{}, false
	}
	return t.valueOf(l.defs[0])[0][0], true
}

// Owner returns the function whose input a part is, or nil.
func (t *Tracer) Owner(input value.Part) *Function {
	if input.Owner <= 0 {
		return nil
	}
	return t.owners[input.Owner-1]
}
