package index

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/host/program"
)

// A File is one of the repository's, as the first build that has it sees it.
type File struct {
	*program.File
	*types.Info
	Pkg       *types.Package
	Syntax    *ast.File
	Dir       string
	Test      bool // test code, as the rules define that
	Generated bool
	declared  []types.Object // at package level, and its methods
	reflects  bool           // it makes values by reflection
}

// A Place is a node in a file.
type Place struct {
	*File
	*syntax.Cursor
}

// Up returns the place of the node that holds this one.
func (p Place) Up() Place { return Place{p.File, p.Parent()} }

// Declaration returns the top-level declaration that holds the place.
func (p Place) Declaration() Place {
	for p.Parent().Parent() != nil {
		p = p.Up()
	}
	return p
}

// Outside returns the place of the outermost parentheses around an expression, or else its own.
func (p Place) Outside() Place {
	for syntax.Is[*ast.ParenExpr](p.Parent().Node()) {
		p = p.Up()
	}
	return p
}

// whole returns the place of a name with the package or operand before it, if it has one.
func (p Place) whole() Place {
	if selector, ok := p.Parent().Node().(*ast.SelectorExpr); ok && selector.Sel == p.Node() {
		return p.Up()
	}
	return p
}

// VariableOf returns the variable or field that an expression names, or nil.
func (f *File) VariableOf(e ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := f.ObjectOf(id).(*types.Var)
	return v
}

// Signature returns that of the innermost function around a place, or nil.
func (p Place) Signature() *types.Signature {
	for fn := range p.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		named := fn.Node()
		if decl, ok := named.(*ast.FuncDecl); ok {
			named = decl.Name
		}
		sig, _ := p.TypeOf(named.(ast.Expr)).(*types.Signature)
		return sig
	}
	return nil
}

// NamedFunction returns the function that a call calls, or that a name stands for, or nil.
func (p Place) NamedFunction() *types.Func {
	call, ok := p.Node().(*ast.CallExpr)
	if !ok {
		call = &ast.CallExpr{Fun: p.Node().(ast.Expr)}
	}
	fn, _ := typeutil.Callee(p.Info, call).(*types.Func)
	if fn == nil || fn.Pkg() == nil {
		return nil
	}
	return fn
}
