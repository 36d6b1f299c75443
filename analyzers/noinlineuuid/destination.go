package noinlineuuid

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/suite/rule"
)

// straightInto returns the name of the destination that the expression at cur is put into, looking
// through whatever formats it or joins it to other text: FileKey in f.FileKey = "tmp/" + uuid.New().String().
func straightInto(m *idflow.Package, cur *syntax.Cursor) string {
	return destinationOf(m, cur, passesOn)
}

func destinationOf(m *idflow.Package, cur *syntax.Cursor, through func(*idflow.Package, *model.Call) bool) string {
	for {
		e, _ := cur.Node().(ast.Expr)
		switch outer := cur.Parent().Node().(type) {
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.BinaryExpr, *ast.SliceExpr, *ast.UnaryExpr, *ast.StarExpr:
		case *ast.CallExpr:
			if c := m.CallAt(outer); c != nil && c.Callee != nil && !through(m, c) {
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

// passesOn reports whether a call is a library's that gives back text or an ID made from its arguments.
func passesOn(m *idflow.Package, c *model.Call) bool {
	return len(c.Callee.Roles) > 0 && m.Class(c.ResultType(0)).Carries
}

// isSecret reports whether a mint is for a secret: it is named as one, or reaches a destination that is, directly or as its function's result.
// An ID that a secret only mentions, as a signed token does its user's, is none.
func isSecret(pass *rule.Pass, m ident.Mint) bool {
	flows := pass.Flow
	reaches := func(at ast.Node) bool { return len(flows.Reaches(at, model.SecretSink)) > 0 }
	switch name := destinationOf(flows, m.Cursor, hashes); {
	case flows.Words(name).IsID() && !flows.Words(name).IsBearer():
		return false
	case flows.Words(name).HoldsSecret() && !flows.IDs.GuardsNothing(name, bodyOf(m.Within)):
		return true
	}
	return reaches(m.Cursor.Node()) || m.Returned && slices.ContainsFunc(m.Within.Body.CalledAt, func(c *flow.Call) bool { return reaches(c.Expr) })
}

// hashes is passesOn, but also looks through a hash, which is as easy to guess as what went into it: token := sha1Hex(uuid.NewString()).
func hashes(m *idflow.Package, c *model.Call) bool {
	return passesOn(m, c) || len(c.Args) == 1 && c.Callee.Words.Says(names.Hashes)
}

func bodyOf(fn *model.Callee) *flow.Function {
	if fn == nil {
		return nil
	}
	return fn.Body
}
