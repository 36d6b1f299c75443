package ident

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// StoredAsUUID reports whether values of a type reach the database as a UUID's text, whatever their scheme and prefix:
//
//	func (user) StoreAsUUID() {}
//	type UserID = ids.TypeID[user]
func StoredAsUUID(m *model.Package, typ types.Type) bool {
	class := m.Class(typ)
	if class.Marker == nil || !slices.Contains([]catalog.Scheme{catalog.TypeID, catalog.ULID, catalog.UUID}, class.ID.Scheme) {
		return false
	}
	return types.NewMethodSet(class.Marker).Lookup(nil, catalog.StoreAsUUID) != nil
}

// UUIDEntities returns the entities, such as User, for which the package declares a type that is [StoredAsUUID].
// Where the type's own name gives none, as for users.ID, the name of its marker does.
func UUIDEntities(m *model.Package) (entities []string) {
	scope := m.Pass.Pkg.Scope()
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || !StoredAsUUID(m, declared.Type()) {
			continue
		}
		entity := m.EntityNamed(m.Words(name))
		if marker := syntax.NamedType(m.Class(declared.Type()).Marker); entity == "" && marker != nil {
			entity = m.EntityNamed(m.Words(marker.Name()))
		}
		if entity != "" && !slices.Contains(entities, entity) {
			entities = append(entities, entity)
		}
	}
	return entities
}
