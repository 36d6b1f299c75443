package flow

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/catalog"
)

// findPrefixMethods notes the constants that the Prefix methods of ID types' arguments return.
func (t *tracer) findPrefixMethods() {
	var instances []*ast.Ident
	for id, instance := range t.info.Instances {
		if file := t.scope.FileAt(id.Pos()); file != nil && file.Followed() && t.class(instance.Type).marker != nil {
			instances = append(instances, id)
		}
	}
	slices.SortFunc(instances, func(a, b *ast.Ident) int { return t.compareNodes(a, b) })
	for _, id := range instances {
		class := t.class(t.info.Instances[id].Type)
		method := t.prefixMethod(class.marker)
		if method == nil || t.claimed[method] || method.summary != nil && method.summary.Claimed {
			continue
		}
		t.claimed[method] = true
		for _, shape := range t.declaredResult(method, 0, id) {
			if prefix, ok := shape.Constant(); ok && prefix != "" {
				use := PrefixUse{Node: shape[0].node, Prefix: prefix, Const: t.constantIn(shape[0].node.(ast.Expr))}
				use.Minting = t.isMinted(shape[0].node)
				use.Entity = t.entityOfIDType(id)
				if class.scheme == catalog.TypeID {
					use.TypeID = prefix
				}
				if method.local == nil {
					use.Origin = method.Name()
				}
				t.Prefixes = append(t.Prefixes, use)
			}
		}
	}
}

// isMinted reports whether some call in this package mints an ID with the prefix at a node.
func (t *tracer) isMinted(prefix ast.Node) bool {
	return slices.ContainsFunc(t.callList, func(c *call) bool {
		return c.callee != nil && hasRole[catalog.Mint](c.callee) &&
			slices.ContainsFunc(t.callResult(c, 0), func(s Shape) bool { return len(s) > 0 && s[0].node == prefix })
	})
}

// entityOfIDType returns the entity of the type declaration, such as UserID, that holds an instance of an ID type.
func (t *tracer) entityOfIDType(instance *ast.Ident) string {
	if cur, ok := t.root.FindByPos(instance.Pos(), instance.End()); ok {
		for outer := range cur.Enclosing((*ast.TypeSpec)(nil)) {
			if name := t.name(outer.Node().(*ast.TypeSpec).Name.Name); name.IsID() {
				return t.entityNamed(name)
			}
		}
	}
	return ""
}
