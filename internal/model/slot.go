package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow/value"
)

// A slot is a shared place inside something that holds values of many meanings:
//
//	job.Meta["trace"]      // a constant key of an exported map
//	job.Payload.(string)   // an exported interface value, once it is taken for text
//	ctx.Value(TraceKey{})  // a context key
//
// Much that no code shows may be in one, so it is unknown too, and only IDs are followed through it.

// A ContextStore is an expression that is put into the slot of a context key.
type ContextStore struct {
	Slot, Key string
	Expr      ast.Expr
}

// ContextSlot names the slot of a context key.
func ContextSlot(key string) string { return Key("context", key) }

// SlotIn names the slot under a key of an exported map, or for "" that of an exported interface value. Else it returns "".
func (m *Package) SlotIn(v *types.Var, holder types.Type, key string) string {
	if place := m.exportedPlace(v, holder); place != "" {
		return Key("slot", place, key)
	}
	return ""
}

// SlotsIn returns [Package.SlotIn] for each field or variable that an expression is, or is a plain copy of.
func (m *Package) SlotsIn(e ast.Expr, key string) (slots []string) {
	for _, origin := range m.Origins(e, 2) {
		slot := ""
		selector, _ := origin.(*ast.SelectorExpr)
		if v, selection := m.VariableOf(origin), m.Info.Selections[selector]; v != nil && selection != nil {
			slot = m.SlotIn(v, selection.Recv(), key)
		} else if v != nil && v.Kind() == types.PackageVar {
			slot = m.SlotIn(v, nil, key)
		}
		if slot != "" && !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// WithSlots adds to the value of a read the inputs that stand for what other packages put into some slots.
func WithSlots(v value.Value, slots ...string) value.Value {
	for _, slot := range slots {
		v = value.Union(value.OrUnknown(v), value.Of(Shared(slot)))
	}
	return v
}
