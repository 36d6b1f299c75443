package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"sort"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
)

// DeclarationAt names the top-level declaration of a file that holds or follows pos. A method is Type.Name.
func DeclarationAt(file *ast.File, pos token.Pos) string {
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
	if i == len(file.Decls) {
		return ""
	}
	if decl, ok := file.Decls[i].(*ast.GenDecl); ok && len(decl.Specs) > 0 {
		j := sort.Search(len(decl.Specs)-1, func(j int) bool { return decl.Specs[j].End() > pos })
		return declaredName(decl.Specs[j])
	}
	return declaredName(file.Decls[i])
}

// Declared returns a file's functions, and the specs of its other declarations.
func Declared(file *ast.File) (list []ast.Node) {
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				list = append(list, spec)
			}
		} else {
			list = append(list, decl)
		}
	}
	return list
}

// Declarations returns the name of each top-level declaration of a file.
func Declarations(file *ast.File) (list []string) {
	for _, node := range Declared(file) {
		if name := declaredName(node); name != "" {
			list = append(list, name)
		}
	}
	return list
}

func declaredName(node ast.Node) string {
	switch node := node.(type) {
	case *ast.TypeSpec:
		return node.Name.Name
	case *ast.ValueSpec:
		return node.Names[0].Name
	case *ast.FuncDecl:
		if node.Recv != nil && len(node.Recv.List) > 0 {
			for part := range ast.Preorder(node.Recv.List[0].Type) {
				if receiver, ok := part.(*ast.Ident); ok {
					return receiver.Name + "." + node.Name.Name
				}
			}
		}
		return node.Name.Name
	}
	return ""
}

// ImportPath returns the path of an import.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // one that does not parse is empty
	return path
}

// A Span is a range that is no single node.
type Span struct{ From, To token.Pos }

func (s Span) Pos() token.Pos { return s.From }

func (s Span) End() token.Pos { return s.To }

// maxQuoted is the length past which a quoted expression hinders more than it helps.
const maxQuoted = 60

// Quote returns the user's expression, on one line and shortened, for a message.
func Quote(node ast.Node) string {
	expr, ok := node.(ast.Expr)
	if !ok {
		return "this value"
	}
	text := strings.Join(strings.Fields(types.ExprString(expr)), " ")
	if call, ok := expr.(*ast.CallExpr); ok && len(text) > maxQuoted {
		return Quote(call.Fun) + "(…)"
	}
	return display.Head(text, maxQuoted)
}
