package request

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// Effect notes what a call stores in a context or a per-request store, or in place of the client's header.
func (m *Model) Effect(c *model.Call, role catalog.Role) {
	if _, ok := role.(catalog.SetHeader); ok {
		m.NoteCheck(c.Call, c.Expr, flow.Either)
	}
	store, ok := role.(catalog.Store)
	if !ok || c.Arg(store.Value) == nil {
		return
	}
	if key := m.contextKey(c.Arg(store.Key)); key != "" {
		if m.keyed[key] == nil {
			m.keyed[key] = &flow.Place{}
		}
		m.keyed[key].Store(func() value.Value { return c.Value(store.Value) })
		m.InContexts = append(m.InContexts, model.ContextStore{Slot: model.ContextSlot(key), Key: types.ExprString(c.Arg(store.Key)), Expr: c.Arg(store.Value)})
	}
}

// load returns what a context or per-request store holds under a key.
func (m *Model) load(key ast.Expr, role catalog.Load) value.Value {
	if key == nil {
		return value.Opaque
	}
	name, _ := m.ConstantString(key)
	stock := name != "" && name == role.RequestKey
	if obj := m.Referent(key); obj != nil && !stock {
		_, stock = catalog.Find[catalog.RequestIDKey](model.RolesOf(obj, ""))
	}
	if stock {
		return value.Of(value.Part{Kind: model.RequestID, Text: "the context key " + types.ExprString(key)})
	}
	id := m.contextKey(key)
	if id == "" {
		return value.Opaque
	}
	var own value.Value
	if stored := m.keyed[id]; stored != nil {
		own = m.Contents(stored)
	}
	// Of what other packages give, only request IDs count, as in a field that is named for an ID.
	given := value.Union(own.Filter(func(s value.Shape) bool { return s.Is(value.Input) && s[0].IsShared() }), value.Of(model.Shared(model.ContextSlot(id))))
	isCarried := func(s value.Shape) bool { return !s.Has(model.Fresh) || s[0].Has(value.Callable) }
	carried := value.OrUnknown(own.Only(model.RequestID, model.RecordID, model.Fresh).Filter(isCarried))
	// Storing a client's text in a context is reported there, not again wherever it is loaded.
	return value.Union(carried, given.Mark(model.Stored, value.Input)).Mark(value.Checked, model.RequestID, value.Input)
}

// contextKey identifies the key that an expression is, or is "":
// a constant with its type, a value of an empty struct, or a package-level variable.
func (m *Model) contextKey(e ast.Expr) string {
	if e == nil {
		return ""
	}
	tv := m.Info.Types[e]
	switch {
	case tv.Value != nil:
		return types.TypeString(types.Default(tv.Type), nil) + "=" + tv.Value.ExactString()
	case tv.Type == nil:
		return ""
	case syntax.StructOf(tv.Type) != nil && syntax.StructOf(tv.Type).NumFields() == 0:
		return types.TypeString(tv.Type, nil)
	}
	if v := m.VariableOf(e); v != nil && v.Kind() == types.PackageVar {
		return v.Pkg().Path() + "." + v.Name()
	}
	return ""
}
