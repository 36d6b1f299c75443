package ident

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// prefixMethodUses returns the constants that the Prefix methods of ID types' arguments return.
// Each counts once, in the first package that makes an ID type of it; a retired one also wherever it is minted.
//
//	func (user) Prefix() string { return "usr" }
//	type UserID = ids.TypeID[user]
func (m *Model) prefixMethodUses() (uses []prefixUse) {
	var instances []*ast.Ident
	for id, instance := range m.Info.Instances {
		if obj := syntax.NamedType(instance.Type); obj != nil && (model.RolesOf(obj, "") != nil || m.Owns(obj.Pkg())) {
			if file := m.Scope.FileAt(id.Pos()); file != nil && file.Followed() {
				instances = append(instances, id)
			}
		}
	}
	// Where two ID types share an argument, it is that of the one which it is named for: userPrefix is UserID's.
	borrows := func(id *ast.Ident) int {
		marker := syntax.NamedType(m.Class(m.Info.Instances[id].Type).Marker)
		if marker != nil && names.Related(marker.Name(), m.entityOfIDType(id)) {
			return 0
		}
		return 1
	}
	slices.SortFunc(instances, func(a, b *ast.Ident) int { return cmp.Or(borrows(a)-borrows(b), m.CompareNodes(a, b)) })
	for _, id := range instances {
		method := m.prefixMethod(m.Class(m.Info.Instances[id].Type).Marker)
		if method != nil && !method.Claimed && (method.Summary == nil || !method.Summary.Claimed) {
			method.Claimed = true
			uses = append(uses, m.returnedBy(method, id, record.PrefixUse{Entity: m.entityOfIDType(id), Typed: true})...)
		}
	}
	for _, c := range m.Calls {
		if !model.HasRole[catalog.Mint](c.Callee) {
			continue
		}
		if method := m.prefixMethod(m.Class(c.ResultType(0)).Marker); method != nil {
			uses = append(uses, m.returnedBy(method, c.Expr, record.PrefixUse{Minting: true})...)
		}
	}
	return uses
}

// returnedBy completes a use with each constant that a method returns: at its return, or at entry if that is in an import.
func (m *Model) returnedBy(method *model.Callee, entry ast.Node, use record.PrefixUse) (uses []prefixUse) {
	if method.Body == nil {
		use.Origin = method.Name()
	}
	for _, shape := range m.DeclaredResult(method, 0, entry) {
		prefix, ok := shape.Constant()
		if ok && prefix != "" && (!use.Minting || method.Body != nil || m.Policy.Registry.Retired(prefix)) {
			use.Site, use.Prefix, use.TypeID, use.Const = m.Scope.Site(shape[0].Node), prefix, prefix, m.constantAt(shape[0].Node)
			uses = append(uses, prefixUse{PrefixUse: use})
		}
	}
	return uses
}

// entityOfIDType returns the entity of the type declaration, such as UserID, that holds an instance of an ID type.
func (m *Model) entityOfIDType(instance *ast.Ident) string {
	for node := range ast.Preorder(m.DeclarationAt(instance.Pos())) {
		if spec, ok := node.(*ast.TypeSpec); ok && syntax.Contains(spec, instance.Pos()) && m.Words(spec.Name.Name).IsID() {
			return m.EntityNamed(m.Words(spec.Name.Name))
		}
	}
	return ""
}
