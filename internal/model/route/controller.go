package route

import (
	"go/ast"
	"go/types"
	"reflect"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// controllerRoutes returns the routes whose templates stand in the requests of a controller's methods.
// Only the call that binds the controller has their prefix, so they lie there, unless the tag is in the same package.
//
//	type ShowReq struct{ g.Meta `path:"/orders/{id}" method:"get"` }
//	func (Orders) Show(ctx context.Context, req *ShowReq) (*ShowRes, error)
//	group.Bind(Orders{})
func (m *Model) controllerRoutes() []record.Route {
	var routes []record.Route
	for _, c := range m.Calls {
		role, ok := model.RoleOf[catalog.Controllers](c.Callee)
		if !ok {
			continue
		}
		mounts := m.mounts(c.Value(catalog.Receiver), c.Caller)
		for _, arg := range m.elements(c.Args) {
			for _, handler := range handlersOf(m.Info.TypeOf(arg)) {
				if field, template := taggedTemplate(handler, role); template != "" {
					routes = append(routes, record.Route{
						Site: m.Scope.Site(m.siteOfTag(field, arg)), Syntax: role.Syntax, Before: []string{""}, Own: template, Mounts: mounts, Bound: true,
					})
				}
			}
		}
	}
	return routes
}

// handlersOf returns the signature of a function, or those of a value's exported methods.
func handlersOf(typ types.Type) (list []*types.Signature) {
	if typ == nil {
		return nil
	}
	if sig, ok := typ.Underlying().(*types.Signature); ok {
		return []*types.Signature{sig}
	}
	if _, isStruct := typ.Underlying().(*types.Struct); isStruct {
		typ = types.NewPointer(typ) // as gogf does
	}
	for method := range types.NewMethodSet(typ).Methods() {
		if method.Obj().Exported() {
			list = append(list, method.Type().(*types.Signature))
		}
	}
	return list
}

func taggedTemplate(handler *types.Signature, role catalog.Controllers) (*types.Var, string) {
	if handler.Params().Len() == 0 {
		return nil, ""
	}
	request := syntax.StructOf(handler.Params().At(handler.Params().Len() - 1).Type())
	for i := 0; request != nil && i < request.NumFields(); i++ {
		if field := request.Field(i); field.Embedded() && field.Name() == role.Field {
			return field, reflect.StructTag(request.Tag(i)).Get(role.Tag)
		}
	}
	return nil, ""
}

// siteOfTag returns the tag of a field that a checked file of this package declares, or else otherwise.
func (m *Model) siteOfTag(field *types.Var, otherwise ast.Node) ast.Node {
	if file := m.Scope.FileAt(field.Pos()); field.Pkg() != m.Pass.Pkg || file == nil || file.LeftOut != "" {
		return otherwise
	}
	for node := range ast.Preorder(m.DeclarationAt(field.Pos())) {
		if declared, ok := node.(*ast.Field); ok && declared.Tag != nil && syntax.Contains(declared.Type, field.Pos()) {
			return declared.Tag
		}
	}
	return otherwise
}
