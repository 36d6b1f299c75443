package model

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// idIn returns the field of a struct that makes it an ID, and the one that has its prefix. Either may be nil.
// Beside those, only a struct that is named as an ID may have more, and nothing that could be an ID too.
func (m *Package) idIn(obj *types.TypeName, fields *types.Struct) (held, head *types.Var) {
	const mostFields = 4
	name := m.Words(obj.Name())
	if fields.NumFields() == 1 {
		only := fields.Field(0)
		if class := m.Class(only.Type()); class.ID.Scheme != "" && (only.Embedded() || !only.Exported()) || class.Carries && name.IsID() {
			return only, nil
		}
	}
	if fields.NumFields() > mostFields || !name.IsID() && !name.Has("identifier") {
		return nil, nil
	}
	var ids, texts []*types.Var
	for field := range fields.Fields() {
		switch class := m.Class(field.Type()); {
		case class.ID.Scheme != "":
			ids = append(ids, field)
		case class.IsString && (m.Words(field.Name()).Has("prefix") || syntax.NamedType(field.Type()) != nil && syntax.NamedType(field.Type()).Name() == "Prefix"):
			head = field.Origin()
		case class.IsString:
			texts = append(texts, field)
		}
	}
	if len(ids) == 0 || slices.ContainsFunc(texts, (*types.Var).Exported) { // that is a compound key
		ids = append(ids, texts...)
	}
	if len(ids) != 1 {
		return nil, nil
	}
	return ids[0], head
}
