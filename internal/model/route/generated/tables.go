package generated

import (
	"go/ast"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/catalog"
)

// assignments visits each assignment of one value.
func (r *reader) assignments(visit func(target, value ast.Expr)) {
	for _, file := range r.files {
		for node := range ast.Preorder(file) {
			if assign, ok := node.(*ast.AssignStmt); ok && len(assign.Lhs) == 1 && len(assign.Rhs) == 1 {
				visit(assign.Lhs[0], assign.Rhs[0])
			}
		}
	}
}

// readOgen reads the leaves of the matcher. That of a webhook has a name in place of a path.
//
//	r.pathPattern = "/pets/{id}"
func readOgen(r *reader, _ *ast.FuncDecl) {
	r.assignments(func(target, value ast.Expr) {
		if lastName(target) == "pathPattern" && strings.HasPrefix(literal(value), "/") {
			r.add(value, "", literal(value), catalog.Braces|catalog.AnyName)
		}
	})
}

// readSwagger reads the table of handlers, whose paths lack the spec's basePath:
//
//	o.handlers["GET"]["/pets/{id}"] = pets.NewGetPet(o.context, o.PetsGetPetHandler)
func readSwagger(r *reader, _ *ast.FuncDecl) {
	r.Embedded = "../embedded_spec.go"
	r.assignments(func(target, _ ast.Expr) {
		byPath, ok := target.(*ast.IndexExpr)
		if !ok {
			return
		}
		if byMethod, ok := byPath.X.(*ast.IndexExpr); ok && lastName(byMethod.X) == "handlers" && literal(byMethod.Index) != "" {
			r.add(byPath.Index, literal(byMethod.Index), "/"+strings.TrimPrefix(literal(byPath.Index), "/"), catalog.Braces|catalog.AnyName)
		}
	})
}

var basePath = lazy.Regexp(`(?m)^ {0,2}"basePath": *"([^"]*)"`)

// BasePath returns the prefix in the text of a server's Embedded file, or "".
func BasePath(embedded string) string {
	if match := basePath().FindStringSubmatch(embedded); match != nil {
		return strings.TrimSuffix(match[1], "/")
	}
	return ""
}
