package ident

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// StraightInto returns the name of the destination that the expression at cur is put into, looking
// through whatever formats it or joins it to other text: FileKey in f.FileKey = "tmp/" + uuid.New().String().
func (m *Model) StraightInto(cur *syntax.Cursor) string { return m.destinationOf(cur, m.passesOn) }

// HashedInto is StraightInto, but also looks through a hash, which is as easy to guess as what went into it: token := sha1Hex(uuid.NewString()).
func (m *Model) HashedInto(cur *syntax.Cursor) string {
	return m.destinationOf(cur, func(c *model.Call) bool {
		return m.passesOn(c) || len(c.Args) == 1 && c.Callee.Words.Says(names.Hashes)
	})
}

// passesOn reports whether a call is a library's that gives back text or an ID made from its arguments.
func (m *Model) passesOn(c *model.Call) bool {
	return len(c.Callee.Roles) > 0 && m.Class(c.ResultType(0)).Carries
}

func (m *Model) destinationOf(cur *syntax.Cursor, through func(*model.Call) bool) string {
	for {
		e, _ := cur.Node().(ast.Expr)
		switch outer := cur.Parent().Node().(type) {
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.BinaryExpr, *ast.SliceExpr, *ast.UnaryExpr, *ast.StarExpr:
		case *ast.CallExpr:
			if c := m.CallAt(outer); c != nil && c.Callee != nil && !through(c) {
				if at := slices.Index(c.Args, e); at >= 0 {
					return c.Callee.Sig.Params().At(min(at, c.Callee.Sig.Params().Len()-1)).Name()
				}
			}
		case *ast.KeyValueExpr:
			return m.NameOf(outer.Key)
		case *ast.CompositeLit:
			if _, field := m.FieldAround(cur); field != nil {
				return field.Name()
			}
		case *ast.AssignStmt:
			return m.NameOf(outer.Lhs[max(slices.Index(outer.Rhs, e), 0)])
		case *ast.ValueSpec:
			return outer.Names[max(slices.Index(outer.Values, e), 0)].Name
		case *ast.ReturnStmt:
			for fn := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
				if decl, ok := fn.Node().(*ast.FuncDecl); ok {
					return decl.Name.Name
				}
				break
			}
			return ""
		default:
			return ""
		}
		cur = cur.Parent()
	}
}
