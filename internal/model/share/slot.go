package share

import (
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// slotStores adds what an assignment puts into slots: an entry, the entries of a whole map, or an interface value.
func (m *Model) slotStores(a flow.Assignment) {
	last := []flow.Hop{{From: a.Expr, Form: flow.FieldForm, Name: a.QualifiedName()}}
	switch {
	case a.Expr == nil:
	case a.Form == flow.KeyForm && a.Base != nil:
		last[0].Form, last[0].Name = flow.VariableForm, syntax.Quote(a.Base)
		for _, slot := range m.SlotsIn(a.Base, a.Name) {
			m.addIDs(slot, a.Value(), last)
		}
	case a.Form != flow.FieldForm || !a.Field.Exported():
	case types.IsInterface(a.Field.Origin().Type()) && m.Shares(m.Info.TypeOf(a.Expr)):
		m.addIDs(m.SlotIn(a.Field, a.Holder, ""), a.Value(), last)
	case syntax.IsMap(a.Field.Type()) && len(m.ids(a.Value())) > 0:
		for _, key := range value.TakeMarked(a.Value(), value.MapKey).Wholes(value.Text) {
			entry, _ := m.Member(a.Expr, flow.Member{Name: key.Text})
			m.addIDs(m.SlotIn(a.Field, a.Holder, key.Text), entry, last)
		}
	}
}

func (m *Model) contextStores() {
	for _, s := range m.InContexts {
		m.addIDs(s.Slot, m.Eval(s.Expr), []flow.Hop{{From: s.Expr, Form: flow.VariableForm, Name: "the context under " + s.Key}})
	}
}

func (m *Model) addIDs(slot string, v value.Value, last []flow.Hop) {
	if slot != "" {
		m.add(slot, model.StoredIn(m.ids(v), false), last, func(value.Shape) bool { return false })
	}
}

// ids returns the shapes that are a request ID or a fresh ID, or stand for what other packages give.
func (m *Model) ids(v value.Value) value.Value {
	return m.CloseOver(v, nil).Filter(func(s value.Shape) bool {
		return s.Is(model.RequestID) || model.FreshIDs.Takes(s) || s.Is(value.Input) && s[0].IsShared()
	})
}
