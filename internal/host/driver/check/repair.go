package check

import (
	"go/ast"
	"go/types"
)

// markInvalid gives the invalid type to each expression that an error has left without one, so that no analysis meets a nil.
func markInvalid(files []*ast.File, info *types.Info) {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if e, ok := node.(ast.Expr); ok && info.TypeOf(e) == nil {
				info.Types[e] = types.TypeAndValue{Type: types.Typ[types.Invalid]}
			}
		}
	}
}

// blankRedeclared calls each function _ whose name an earlier one has, until restore is called.
// The type checker would otherwise give it no object, and the analysis would pass it over.
func blankRedeclared(files []*ast.File) (restore func()) {
	declared, renamed := map[string]bool{}, map[*ast.Ident]string{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil {
				if name := fn.Name.Name; declared[name] {
					renamed[fn.Name], fn.Name.Name = name, "_"
				}
				declared[fn.Name.Name] = true
			}
		}
	}
	return func() {
		for id, name := range renamed {
			id.Name = name
		}
	}
}
