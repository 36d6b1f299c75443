package request

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// IsRandomKey reports whether a field that is named as an ID, and is not its record's own, is filled only from crypto/rand:
//
//	Approval{ApprovalID: rand.Text()}
//
// It goes by this package and the one that declares the field.
func (m *Model) IsRandomKey(field *types.Var) bool {
	if len(m.Words(field.Name())) == 1 {
		return false
	}
	summary := m.ImportSummary(field.Origin())
	filled := summary != nil && len(summary.Results) > 0
	for _, a := range m.storesTo(field) {
		switch from := m.VariableOf(a.Expr); {
		case from != nil && from.Origin() == field.Origin(): // a copy of the record
		case a.Expr != nil && isRandom(m.CloseOver(a.Value(), nil)) && !m.isAlsoOwnID(a):
			filled = true
		default:
			return false
		}
	}
	return filled
}

// ExportRandomKeys tells importers of the package's fields that are random keys. Their summaries have a result.
func (m *Model) ExportRandomKeys() {
	for _, place := range m.Places {
		if field := place.Obj; field.IsField() && field.Exported() && field.Pkg() == m.Pass.Pkg && m.IsRecordID(field) && m.IsRandomKey(field) {
			var summary model.Summary
			m.Pass.ImportObjectFact(field, &summary)
			summary.Results, summary.Repository = []value.Value{model.Unpredictable("crypto/rand")}, m.Scope.Repository
			m.Pass.ExportObjectFact(field, &summary)
		}
	}
}

// storesTo returns the package's assignments to a field, or to the fields and keys of a variable.
func (m *Model) storesTo(v *types.Var) []*flow.Assignment {
	if m.stores == nil {
		m.stores = map[*types.Var][]*flow.Assignment{}
		for i, a := range m.Assignments {
			if a.Form == flow.FieldForm {
				m.stores[a.Field.Origin()] = append(m.stores[a.Field.Origin()], &m.Assignments[i])
			}
			if base := m.VariableOf(a.Base); base != nil && !base.IsField() {
				m.stores[base] = append(m.stores[base], &m.Assignments[i])
			}
		}
	}
	return m.stores[v.Origin()]
}

// isAlsoOwnID reports whether the variable that is assigned also becomes some record's ID, to which the field then refers.
func (m *Model) isAlsoOwnID(a *flow.Assignment) bool {
	v := m.VariableOf(a.Expr)
	return v != nil && slices.ContainsFunc(m.Assignments, func(other flow.Assignment) bool {
		return other.Form == flow.FieldForm && other.Expr != nil && len(m.Words(other.Name)) == 1 && m.Words(other.Name).IsID() &&
			m.VariableOf(other.Expr) == v
	})
}

// isRandom reports whether each shape of a value is empty, or holds data of crypto/rand and nothing else that is known to vary.
func isRandom(v value.Value) bool {
	secure := func(p value.Part) bool { return p.Kind == model.Entropy && !p.Has(model.Guessable) }
	other := func(p value.Part) bool { return !secure(p) && p.Kind != value.Text && p.Kind != value.Unknown }
	return v.Has(model.Entropy) && !slices.ContainsFunc(v, func(s value.Shape) bool {
		return len(s) > 0 && (!slices.ContainsFunc(s, secure) || slices.ContainsFunc(s, other))
	})
}
