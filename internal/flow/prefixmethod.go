package flow

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// findPrefixMethods notes the constants that the Prefix methods of ID types' arguments return.
// Each counts once, in the first package that makes an ID type of it; a retired one also wherever it is minted.
func (t *tracer) findPrefixMethods() {
	var instances []*ast.Ident
	for id, instance := range t.info.Instances {
		if obj := NamedType(instance.Type); obj != nil && (rolesOf(obj, "") != nil || t.Owns(obj.Pkg())) {
			if file := t.scope.FileAt(id.Pos()); file != nil && file.Followed() {
				instances = append(instances, id)
			}
		}
	}
	slices.SortFunc(instances, func(a, b *ast.Ident) int { return t.compareNodes(a, b) })
	for _, id := range instances {
		method := t.prefixMethod(t.class(t.info.Instances[id].Type).marker)
		if method != nil && !t.claimed[method] && (method.summary == nil || !method.summary.Claimed) {
			t.claimed[method] = true
			t.notePrefixMethod(method, id, PrefixUse{Entity: t.entityOfIDType(id)})
		}
	}
	for _, c := range t.callList {
		if c.callee == nil || !hasRole[catalog.Mint](c.callee) {
			continue
		}
		if method := t.prefixMethod(t.class(t.resultType(c, 0)).marker); method != nil {
			t.notePrefixMethod(method, c.expr, PrefixUse{Minting: true})
		}
	}
}

// notePrefixMethod completes a use with each constant that a method returns: at its return, or at entry if that is in an import.
func (t *tracer) notePrefixMethod(method *Callee, entry ast.Node, use PrefixUse) {
	if method.local == nil {
		use.Origin = method.Name()
	}
	for _, shape := range t.declaredResult(method, 0, entry) {
		prefix, ok := shape.Constant()
		if ok && prefix != "" && (!use.Minting || method.local != nil || t.policy.Registry.Retired(prefix)) {
			use.Node, use.Prefix, use.TypeID, use.Const = shape[0].node, prefix, prefix, t.constantIn(shape[0].node.(ast.Expr))
			t.Prefixes = append(t.Prefixes, use)
		}
	}
}

// entityOfIDType returns the entity of the type declaration, such as UserID, that holds an instance of an ID type.
func (t *tracer) entityOfIDType(instance *ast.Ident) string {
	for node := range ast.Preorder(t.declarationAt(instance.Pos())) {
		if spec, ok := node.(*ast.TypeSpec); ok && contains(spec, instance.Pos()) && t.name(spec.Name.Name).IsID() {
			return t.entityNamed(t.name(spec.Name.Name))
		}
	}
	return ""
}
